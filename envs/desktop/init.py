"""The first process of a desktop. The system's Python runs it, so it imports nothing of gui_gym.

It starts what the env asks for, holds the limits, and ends everything when its input closes. In the sandbox
it is process 1, which nothing there can signal. Its imports are few, because every reset waits for them.

A request is variables, an empty word and a command, joined by NUL, with three descriptors: input, output and
a status socket. The status socket gets the exit status. Anything written to it kills the command.
"""

import _signal as signal  # type: ignore[import-not-found]
import _socket
import ctypes
import os
import resource
import select
import sys
import warnings  # noqa: F401 - execvpe would import it in each child

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SET_DUMPABLE, _SET_CHILD_SUBREAPER = 4, 36
_WATCH_MILLISECONDS = 200


class Init:
    def __init__(self, home: str, memory: int, processes: int, file_size: int) -> None:
        self.home, self.memory = home, memory
        self.limits = {
            resource.RLIMIT_DATA: memory,
            resource.RLIMIT_FSIZE: file_size,
            resource.RLIMIT_CORE: 0,
        }
        if os.getpid() == 1:  # elsewhere it would count all of the user's processes
            self.limits[resource.RLIMIT_NPROC] = processes
        self.requests = _socket.socket(fileno=0)
        self.statuses: dict[int, int] = {}  # by process id
        self.poller = select.poll()

    def serve(self) -> None:
        woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        self.poller.register(woken, select.POLLIN)
        self.poller.register(0, select.POLLIN)
        home = os.open(self.home, os.O_RDONLY)
        self.requests.sendmsg(
            [b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, home.to_bytes(4, sys.byteorder))]
        )
        watched = 0.0
        while True:
            ready = [descriptor for descriptor, _ in self.poller.poll(_WATCH_MILLISECONDS)]
            for pid in [pid for pid, status in self.statuses.items() if status in ready]:
                self.abandon(pid)
            if woken in ready:
                os.read(woken, 1 << 16)
                self.reap()
            if 0 in ready and not self.start_next():
                return
            if (now := os.times().elapsed) - watched >= _WATCH_MILLISECONDS / 1000:
                watched = now
                self.hold_memory()

    def start_next(self) -> bool:
        words, passed, _, _ = self.requests.recvmsg(1 << 17, 64, _socket.MSG_CMSG_CLOEXEC)
        if not words:
            return False
        source, sink, status = memoryview(passed[0][2]).cast("i")
        if (pid := attempt(os.fork)) == 0:
            self.become(words.split(b"\0"), source, sink)
        os.close(source)
        os.close(sink)
        if pid:
            self.statuses[pid] = status
            self.poller.register(status, select.POLLIN)
        else:
            attempt(os.write, status, b"126")
            os.close(status)
        return True

    def become(self, words: list[bytes], source: int, sink: int) -> None:
        variables, command = words[: words.index(b"")], words[words.index(b"") + 1 :]
        try:
            os.setsid()
            for target, descriptor in enumerate((source, sink, sink)):
                os.dup2(descriptor, target)
            for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
                signal.signal(number, signal.SIG_DFL)
            for kind, most in self.limits.items():
                hard = resource.getrlimit(kind)[1]
                resource.setrlimit(kind, (most if hard < 0 else min(most, hard),) * 2)
            os.chdir(self.home)
            os.execvpe(command[0], command, dict(each.split(b"=", 1) for each in variables))
        except OSError as error:
            os.write(2, b"%s: %s\n" % (command[0], str(error.strerror).encode()))
        finally:
            os._exit(127)

    def abandon(self, pid: int) -> None:
        """The env has closed the status socket, or has written to it."""
        if attempt(os.read, self.statuses[pid], 1):
            attempt(os.killpg, pid, signal.SIGKILL)
        else:
            self.forget(pid)

    def reap(self) -> None:
        while (ended := attempt(os.waitpid, -1, os.WNOHANG)) and ended[0]:
            if ended[0] in self.statuses:
                attempt(os.write, self.statuses[ended[0]], b"%d" % os.waitstatus_to_exitcode(ended[1]))
                self.forget(ended[0])

    def forget(self, pid: int) -> None:
        self.poller.unregister(self.statuses[pid])
        os.close(self.statuses.pop(pid))

    def hold_memory(self) -> None:
        """An unprivileged process has no cgroup to ask for this."""
        sizes = {pid: own_memory(pid) for pid in descendants(os.getpid())}
        while sum(sizes.values()) > self.memory:
            largest = max(sizes, key=sizes.__getitem__)
            attempt(os.kill, largest, signal.SIGKILL)
            del sizes[largest]


def attempt(call: "Callable[..., Any]", *arguments: object) -> "Any":
    """The result of a system call, or None if what it names is gone."""
    try:
        return call(*arguments)
    except OSError:
        return None


def read(path: str) -> bytes:
    try:
        with open(path, "rb", 0) as file:  # noqa: PTH123 - pathlib is slow to import
            return file.read()
    except OSError:
        return b""


def descendants(pid: int) -> list[int]:
    found = [pid]
    for parent in found:
        for thread in attempt(os.listdir, f"/proc/{parent}/task") or ():
            found += map(int, read(f"/proc/{parent}/task/{thread}/children").split())
    return found[1:]


def own_memory(pid: int) -> int:
    lines = read(f"/proc/{pid}/status").splitlines()
    return sum(int(line.split()[1]) << 10 for line in lines if line.startswith((b"RssAnon", b"RssShmem")))


def main() -> None:
    prctl = ctypes.CDLL(None).prctl
    prctl(_SET_DUMPABLE, 0, 0, 0, 0)  # so that no program can take our descriptors
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.umask(0o022)  # permissions are scored, so they must not depend on who runs the env
    try:
        Init(sys.argv[1], *map(int, sys.argv[2:])).serve()
    finally:
        # The end of process 1 ends the sandbox. With no sandbox, we end them ourselves.
        while os.getpid() != 1 and (left := descendants(os.getpid())):
            for pid in left:
                attempt(os.kill, pid, signal.SIGKILL)
                for name in (f"faketime_shm_{pid}", f"sem.faketime_sem_{pid}"):
                    attempt(os.unlink, f"/dev/shm/{name}")
            attempt(os.waitpid, -1, 0)


if __name__ == "__main__":
    main()
