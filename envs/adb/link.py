"""Commands on one device. adbutils carries them, and we add a deadline and a limit of size."""

import contextlib
import re
import shlex
import struct
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from subprocess import SubprocessError
from typing import Any

from gui_gym.core.errors import ActionError
from gui_gym.envs.adb.faults import DEVICE, DeviceFault, NoServer, Unreachable

Command = Sequence[str]

MAX_LINE = 4000  # bytes. A line longer than an old device's payload aborts the adb server.
MAX_REPLY = 128 * 2**20  # bytes: a raw frame of 8K fits
TIME_LIMIT, SIZE_LIMIT = "the time limit", "the output limit"

_HEADER = struct.Struct("<BI")
_STDIN, _STDOUT, _STDERR, _EXIT, _CLOSE_STDIN = range(5)
_STDIN_PACKET = 4000  # old devices take no more
_NETWORK = re.compile(r"(.+):\d+")
_OWNERS_FIXES = {
    "not found": "adb does not see it. Check the cable, and the serial in `gui-gym devices`.",
    "unauthorized": "it is unauthorised. Accept the prompt for USB debugging on its screen.",
    "insufficient permissions": "adb may not open it. Install the udev rules, which come with adb's package.",
}


@dataclass(frozen=True)
class CommandResult:
    """`limit` says what stopped the command, if it did not end by itself."""

    stdout: bytes
    stderr: bytes
    status: int = 0
    limit: str = ""

    @property
    def text(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def said(self) -> str:
        """Both streams, since many tools report a failure on either, and exit with 0."""
        return self.text + self.stderr.decode(errors="replace")

    @property
    def brief(self) -> str:
        return " ".join(self.said[:2000].split())[:300] or f"exit status {self.status}"


@dataclass(frozen=True)
class Listed:
    serial: str
    state: str
    model: str = ""
    transport: int | None = None


def parse_devices(text: str) -> list[Listed]:
    """Of `adb devices -l`. A serial may hold spaces, and so does the state "no permissions"."""
    states = "device|offline|unauthorized|authorizing|connecting|no permissions|recovery|sideload|bootloader"
    listed = []
    for line in re.finditer(rf"^(.+?)\s+({states}|rescue|host|unknown)(?: (.*))?$", text, re.M):
        tags = dict(re.findall(r"(\w+):(\S+)", line[3] or ""))
        transport = int(number) if (number := tags.get("transport_id", "")).isdecimal() else None
        listed.append(Listed(line[1], line[2], tags.get("model", ""), transport))
    return listed


def list_devices(timeout: float) -> list[Listed]:
    """What the adb server sees. It sends nothing to a device."""
    with _translated("The adb server"), _client(timeout).make_connection() as connection:
        connection.send_command("host:devices-l")
        connection.check_okay()
        return parse_devices(connection.read_string_block())


class Link:
    def __init__(self, serial: str, timeout: float) -> None:
        self.serial, self.timeout = serial, timeout

    @property
    def is_wireless(self) -> bool:
        address = _NETWORK.fullmatch(self.serial)
        is_remote = address and not re.fullmatch(r"localhost|127\.[\d.]+|\[::1\]", address[1])
        return bool(is_remote) or "._tcp" in self.serial

    def fault(self, what: str, part: str = DEVICE) -> DeviceFault:
        return DeviceFault(f"{self.serial}: {what}", part)

    def check(self) -> None:
        """That adb reaches the device. The server forgets an address that was down for long."""
        try:
            features = self._features()
        except Unreachable as error:
            if _OWNERS_FIXES["not found"] not in str(error) or not _NETWORK.fullmatch(self.serial):
                raise
            with _translated(self.serial):
                _client(self.timeout).connect(self.serial, self.timeout)
            features = self._features()
        if "shell_v2" not in features:
            raise Unreachable(f"{self.serial}: it has no shell_v2, so it is older than Android 7.")

    def run(self, *commands: Command) -> CommandResult:
        """One after the other, until one fails. Each word reaches its program as it is."""
        return self._ended(" && ".join(map(shlex.join, commands)))

    def read(self, *commands: Command, part: str = DEVICE) -> str:
        """What commands that must succeed print."""
        if (reply := self.run(*commands)).status:
            raise self.fault(f"`{' '.join(commands[0][:2])}` failed: {reply.brief}", part)
        return reply.text

    def write(self, path: str, data: bytes, part: str = DEVICE) -> None:
        if (reply := self._ended(f"cat > {shlex.quote(path)}", data)).status:
            raise self.fault(f"{path} cannot be written: {reply.brief}", part)

    def run_line(self, line: str, most: int = MAX_REPLY, stdin: bytes | None = None) -> CommandResult:
        """The device's shell parses the line. adbutils' own `shell2` would read a drip for ever."""
        if "\0" in line:
            raise ActionError("A command cannot hold a NUL character.")
        if len(line.encode()) > MAX_LINE:
            raise ActionError(f"A command for a device has at most {MAX_LINE:,} bytes.")
        with _translated(self.serial), self._device().open_transport(timeout=self.timeout) as connection:
            connection.send_command(f"shell,v2:{line}")
            connection.check_okay()
            if stdin is not None:
                for start in range(0, len(stdin), _STDIN_PACKET):
                    piece = stdin[start : start + _STDIN_PACKET]
                    connection.conn.sendall(_HEADER.pack(_STDIN, len(piece)) + piece)
                connection.conn.sendall(_HEADER.pack(_CLOSE_STDIN, 0))
            return _received(connection.conn, time.monotonic() + self.timeout, most)

    def _ended(self, line: str, stdin: bytes | None = None) -> CommandResult:
        reply, name = self.run_line(line, stdin=stdin), line.partition(" ")[0]
        if reply.limit == TIME_LIMIT:
            raise self.fault(f"it hangs. `{name}` did not end within {self.timeout:g} s.")
        if reply.limit:
            raise self.fault(f"`{name}` printed more than {MAX_REPLY:,} bytes.")
        return reply

    def _device(self) -> Any:
        return _client(self.timeout).device(self.serial)

    def _features(self) -> list[str]:
        with _translated(self.serial), self._device().open_transport("features", self.timeout) as connection:
            return str(connection.read_string_block()).split(",")


def _received(socket: Any, deadline: float, most: int) -> CommandResult:
    streams, pending = {_STDOUT: bytearray(), _STDERR: bytearray()}, bytearray()

    def reply(status: int = 0, limit: str = "") -> CommandResult:
        return CommandResult(bytes(streams[_STDOUT]), bytes(streams[_STDERR]), status, limit)

    while sum(map(len, (*streams.values(), pending))) <= most:
        if (left := deadline - time.monotonic()) <= 0:
            return reply(limit=TIME_LIMIT)
        socket.settimeout(left)
        try:
            if not (chunk := socket.recv(2**20)):
                raise EOFError
        except TimeoutError:
            return reply(limit=TIME_LIMIT)
        pending += chunk
        while len(pending) >= _HEADER.size:
            kind, length = _HEADER.unpack_from(pending)
            if len(pending) < (end := _HEADER.size + length):
                break
            if kind == _EXIT and length:
                return reply(pending[_HEADER.size])
            streams.get(kind, bytearray()).extend(pending[_HEADER.size : end])
            del pending[:end]
    return reply(limit=SIZE_LIMIT)


def _client(timeout: float) -> Any:
    import adbutils  # type: ignore[import-untyped]  # here, since listing the tasks imports this module

    return adbutils.AdbClient(socket_timeout=timeout)


@contextlib.contextmanager
def _translated(subject: str) -> Iterator[None]:
    from adbutils import AdbError, AdbTimeout

    try:
        yield
    except (AdbTimeout, TimeoutError) as error:
        raise DeviceFault(f"{subject}: it hangs, and did not answer in time.") from error
    except (AdbError, SubprocessError) as error:
        said = str(error).partition("\n")[0]
        if "adb server" in said or "No adb exe" in said or isinstance(error, SubprocessError):
            raise NoServer(f"No adb server answers. Run `adb start-server`. ({said})") from error
        if fix := next((fix for words, fix in _OWNERS_FIXES.items() if words in said), None):
            raise Unreachable(f"{subject}: {fix}") from error
        cause = "it is offline. Wait, or connect it again." if "offline" in said else f"adb says: {said}"
        raise DeviceFault(f"{subject}: {cause}") from error
    except (EOFError, OSError) as error:
        raise DeviceFault(f"{subject}: the link was lost during a command.") from error
