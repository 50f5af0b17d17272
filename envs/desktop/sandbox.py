"""Where programs and commands run: one home, one set of limits, and one process that starts them all."""

import contextlib
import os
import select
import socket
import struct
import tempfile
import time
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from gui_gym.core.errors import BackendError, UsageError
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH, USER_ID, Confined, owner_outside

HOME = "/home/user"
HOME_SIGN = "^~(?=/|$)"
PYTHON = "/usr/bin/python3"

MEMORY = 2 << 30
PROCESSES = 512
FILE_SIZE = 64 << 20
FOLDER_SIZE = 256 << 20  # for each of the home, /tmp and /dev/shm
OUTPUT_SIZE = 16 << 20
OUTPUT_KEPT = 4000  # bytes from each end

_START_SECONDS = 30
_INIT = Path(__file__).with_name("init.py")
_ACCOUNTS = {
    "/etc/passwd": f"root:x:0:0::/root:/bin/sh\nuser:x:{USER_ID}:{USER_ID}::{HOME}:/bin/bash\n",
    "/etc/group": f"root:x:0:\nuser:x:{USER_ID}:\n",
    "/etc/hosts": "127.0.0.1 localhost desktop\n",
    "/etc/machine-id": "1" * 32 + "\n",
}


@dataclass(frozen=True)
class Stamped:
    """A file with other permissions than the usual, or a date of its own."""

    content: bytes
    mode: int = 0o644
    modified: float | None = None


# A file, the target of a link, or None for a folder.
Entry = bytes | Stamped | PurePosixPath | None


@dataclass(frozen=True)
class Access:
    """What the user lets in. `mounts` maps paths of this machine to where they appear, read-only.

    `room` multiplies the limits on memory, processes, and the sizes of files and folders.
    """

    sandbox: bool = True
    mounts: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    room: int = 1


@dataclass(frozen=True)
class Result:
    """`status` is None if the command was stopped at a limit, which `limit` then names."""

    output: str
    status: int | None
    limit: str = ""


class Sandbox:
    """The home is in memory and inside the sandbox, so nothing of it can outlast the episode.

    `hidden` has files of the system that cannot be opened there.
    """

    def __init__(self, access: Access, shared: Mapping[str, str] = {}, hidden: Sequence[str] = ()) -> None:
        scratch = "" if access.sandbox else tempfile.mkdtemp(prefix="gui-gym-")
        self.home = HOME if access.sandbox else f"{scratch}/user"
        self.variables = {"HOME": self.home, "PATH": SYSTEM_PATH, "USER": "user", "SHELL": "/bin/bash"}
        self.pid = 0
        places = [PurePosixPath(target) for target in access.mounts.values() if access.sandbox]
        self._mounted = [place.relative_to(HOME) for place in places if place.is_relative_to(HOME)]
        above = {folder for place in self._mounted for folder in place.parents}
        self._folders = {PurePosixPath(), *(folder for folder in above if not self._mount_over(folder))}
        self._is_sandboxed, self._home = access.sandbox, -1
        arguments = [self.home, *(str(most * access.room) for most in (MEMORY, PROCESSES, FILE_SIZE))]
        if access.sandbox:
            files = {"/run/init": _INIT.read_bytes(), **{k: text.encode() for k, text in _ACCOUNTS.items()}}
            command = [PYTHON, "-I", "-S", "/run/init", *arguments]
            layout = _layout({**shared, **access.mounts}, hidden, FOLDER_SIZE * access.room)
            self._process = Confined(command, layout, files=files, reads_any_file=bool(access.mounts))
        else:
            Path(self.home).mkdir()
            Path(scratch, "tmp").mkdir()
            self.variables["TMPDIR"] = f"{scratch}/tmp"
            self._process = Confined([PYTHON, "-I", "-S", str(_INIT), *arguments], None, scratch=scratch)

    @property
    def home_descriptor(self) -> int:
        """It names the home whatever is later renamed or linked in its place."""
        if self._home < 0:
            lifeline, passed = self._process.lifeline, {}
            lifeline.settimeout(_START_SECONDS)
            with contextlib.suppress(OSError):
                passed = {
                    kind: data for _, kind, data in lifeline.recvmsg(1, 256, socket.MSG_CMSG_CLOEXEC)[1]
                }
            if socket.SCM_RIGHTS not in passed:
                raise BackendError(f"The sandbox did not start: {self._process.last_words()}")
            self._home = struct.unpack("i", passed[socket.SCM_RIGHTS])[0]
            self._close_home = weakref.finalize(self, os.close, self._home)
            self.pid = struct.unpack("iII", passed[socket.SCM_CREDENTIALS])[0]
            for folder in self._folders:
                self._own(self._path(str(folder)), 0o755)
        return self._home

    def write(
        self, entries: Mapping[str, Entry], modified: float | None = None, times: Mapping[str, float] = {}
    ) -> None:
        """Fill the home. It follows links, so it is only for a sandbox in which no policy has acted."""
        folders = {str(parent): None for name in entries for parent in PurePosixPath(name).parents}
        everything = sorted({**folders, **entries}.items())
        for name, content in everything:
            if mount := self._mount_over(PurePosixPath(name)):
                raise UsageError(f"The desktop needs ~/{name} for its own files: mount ~/{mount} elsewhere.")
            path = self._path(name)
            if isinstance(content, PurePosixPath):
                path.symlink_to(content)
            elif content is None:
                path.mkdir(exist_ok=True)
                self._own(path, 0o755)
            else:
                file = content if isinstance(content, Stamped) else Stamped(content)
                path.write_bytes(file.content)
                self._own(path, file.mode)
        for name, content in everything:
            if moment := (isinstance(content, Stamped) and content.modified) or times.get(name, modified):
                os.utime(self._path(name), (moment, moment), follow_symlinks=False)

    def start(
        self, command: Sequence[str], source: int | None = None, sink: int | None = None
    ) -> socket.socket:
        """Returns the status socket, which gives the exit status. Closing it leaves the command running."""
        self.home_descriptor  # noqa: B018 - waits for the start
        status, theirs = socket.socketpair()
        words = [*(f"{name}={value}" for name, value in self.variables.items()), "", *command]
        with theirs, Path(os.devnull).open("r+b") as nothing:
            ends = [nothing.fileno() if end is None else end for end in (source, sink, theirs.fileno())]
            try:
                socket.send_fds(self._process.lifeline, ["\0".join(words).encode()], ends)
            except OSError:
                status.close()
                raise BackendError("The sandbox has ended.") from None
        return status

    def run(self, command: Sequence[str], seconds: float, source: int | None = None) -> Result:
        """Wait for a command, but not for what it leaves in the background."""
        reader, writer = os.pipe()
        os.fchmod(writer, 0o666)  # so that /dev/stderr opens for the sandbox's user
        with os.fdopen(reader, "rb", 0) as pipe:
            try:
                status = self.start(command, source, writer)
            finally:
                os.close(writer)
            with status:
                result, is_open = _collect(pipe.fileno(), status, seconds)
            if is_open:  # a background job would be killed by its next line
                self.start(["/bin/cat"], source=pipe.fileno()).close()
        return result

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def was_killed(self) -> bool:
        return self._process.was_killed()

    def close(self) -> None:
        if self._home >= 0:
            self._close_home()
        self._process.close()

    def _mount_over(self, path: PurePosixPath) -> PurePosixPath | None:
        return next((place for place in self._mounted if path.is_relative_to(place)), None)

    def _path(self, name: str) -> Path:
        return Path(f"/proc/self/fd/{self.home_descriptor}", name)

    def _own(self, path: Path, mode: int) -> None:
        if self._is_sandboxed and os.geteuid() == 0:
            os.chown(path, owner_outside(), owner_outside())
        path.chmod(mode)


def exit_status(status: socket.socket) -> int | None:
    """As a shell gives it, or None while the command runs."""
    try:
        said = status.recv(16, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return None
    if not said:
        raise BackendError("The sandbox has ended.")
    return int(said) if int(said) >= 0 else 128 - int(said)


def _layout(mounts: Mapping[str, str], hidden: Sequence[str], folder_size: int) -> list[str]:
    options = ["--dir", "/home"]
    for path in hidden:
        options += ["--ro-bind", os.devnull, path]
    for folder in (HOME, "/tmp", "/dev/shm"):
        options += ["--perms", "1777", "--size", str(folder_size), "--tmpfs", folder]
    for source, target in sorted(mounts.items(), key=lambda mount: mount[1]):
        options += ["--dir", str(PurePosixPath(target).parent), "--ro-bind", source, target]
    return options


def _collect(pipe: int, status: socket.socket, seconds: float) -> tuple[Result, bool]:
    """The result, and whether anything still holds the pipe."""
    poller, deadline = select.poll(), time.monotonic() + seconds
    poller.register(pipe, select.POLLIN)
    poller.register(status, select.POLLIN)
    head, tail, size, limit, is_open, code = b"", b"", 0, "", True, None
    while not limit:
        left = deadline - time.monotonic()
        ready = dict(poller.poll(max(left, 0) * 1000))
        if pipe in ready:  # one read empties a pipe, so an ended command's output is whole
            piece = os.read(pipe, 1 << 20)
            room = OUTPUT_KEPT - len(head)
            head, tail, size = head + piece[:room], (tail + piece[room:])[-OUTPUT_KEPT:], size + len(piece)
            if not (is_open := bool(piece)):
                poller.unregister(pipe)
        if code is not None:
            break
        if status.fileno() in ready:
            code = exit_status(status)
        elif left <= 0 or size > OUTPUT_SIZE:
            limit = f"the time limit of {seconds:g} s" if left <= 0 else f"{OUTPUT_SIZE >> 20} MB of output"
            with contextlib.suppress(OSError):
                status.send(b"!")
    gap = f"\n[{size - len(head) - len(tail)} bytes left out]\n" if size > len(head) + len(tail) else ""
    return Result((head + gap.encode() + tail).decode(errors="replace"), code, limit), is_open
