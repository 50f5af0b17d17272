"""Runs a server, and ends it when whoever asked for it has gone, even by `kill -9`.

This is a script, `warden.py FOLDER [SECONDS]`, that imports nothing of the package. Its input has one line of
JSON with the command, its variables and its folder. A second line asks it to end the server and keep FOLDER.
With SECONDS, the server first gets SIGTERM and that long to end by itself.
"""

import contextlib
import ctypes
import json
import os
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36
_LOOK_SECONDS = 0.1


def main() -> int:
    owner, order = os.getppid(), json.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":  # so that what leaves the server's group, as a daemon does, comes to us
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        server = subprocess.Popen(**order, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"{error}. The command runs in the copy of `data`, and with no shell.", flush=True)
        return 1
    for descriptor in order.get("pass_fds", ()):
        os.close(descriptor)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    is_orphan = False
    try:
        while not _all_have_ended(server):
            # A fork of the owner holds our input open, so its closing is not the only sign.
            if select.select([sys.stdin], [], [], _LOOK_SECONDS)[0] or os.getppid() != owner:
                is_orphan = os.getppid() != owner or not sys.stdin.buffer.readline()
                break
        if sys.argv[2:]:
            server.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.wait(float(sys.argv[2]))
    finally:
        _end_all(server)
    if is_orphan:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
    return server.returncode or 0


def _all_have_ended(server: "subprocess.Popen[bytes]") -> bool:
    """A command that succeeds may have left a daemon to do the serving."""
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == server.pid:
                server.returncode = os.waitstatus_to_exitcode(ended[1])
    except ChildProcessError:
        return True
    return bool(server.returncode)


def _end_all(server: "subprocess.Popen[bytes]") -> None:
    """Its data is a copy, so nothing needs to shut down in order."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(server.pid, signal.SIGKILL)
    server.wait()
    while children := _children():
        for child in children:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _children() -> list[int]:
    children = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if int((process / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                children.append(int(process.name))
    return children


if __name__ == "__main__":
    sys.exit(main())
