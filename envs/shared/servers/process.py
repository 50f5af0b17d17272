"""A server's process: started under a warden, and waited for until it answers."""

import contextlib
import json
import os
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from email.message import Message
from pathlib import Path

from gui_gym.core.errors import SetupError
from gui_gym.envs.shared.servers.visitor import Visitor

_LOG_TAIL = 1500


class ServerProcess:
    """A running server.

    `{port}` and `{data}` are filled in, in the command and the variables. It runs in `data`.
    """

    def __init__(self, command: Sequence[str], variables: Mapping[str, str], data: Path, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}/"

        def filled(text: str) -> str:
            return text.replace("{port}", str(port)).replace("{data}", str(data))

        self._command, self._log = list(map(filled, command)), data.with_name("server.log")
        environment = {**os.environ, **{name: filled(value) for name, value in variables.items()}}
        with self._log.open("wb") as log:
            self._warden = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("warden.py"), data.parent],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
                start_new_session=True,  # Ctrl+C is for the owner, which then stops it
            )
        self._tell(json.dumps({"args": self._command, "env": environment, "cwd": str(data)}))

    def wait_until_ready(self, path: str, timeout: float) -> Message:
        """Wait until `path` answers with no server error, and return that reply's headers."""
        deadline, problem = time.monotonic() + timeout, ""
        while self._warden.poll() is None and (left := deadline - time.monotonic()) > 0:
            try:
                reply = Visitor(self.url, left).fetch(path, follow=False)
                if reply.status < 500:
                    return reply.headers
                problem = f"{path} answered with status {reply.status}"
                time.sleep(0.1)
            except OSError as error:
                problem = f"nothing answered at {self.url} ({getattr(error, 'reason', error)})"
                time.sleep(0.01)
        cause = f"After {timeout:g} s {problem}." if self._warden.poll() is None else "It ended."
        raise SetupError(f"{shlex.join(self._command)} did not start. {cause}{self.last_words()}")

    def last_words(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - _LOG_TAIL))
            words = log.read().decode(errors="replace").strip()
        return f" Its output ends:\n{words}" if words else ""

    def stop(self) -> None:
        with self._warden:
            self._tell("stop")

    def _tell(self, line: str) -> None:
        assert self._warden.stdin
        with contextlib.suppress(BrokenPipeError):
            self._warden.stdin.write(f"{line}\n".encode())


def claim_port() -> tuple[int, socket.socket]:
    """A free port, and a claim that keeps other envs from it while a slow server is yet to listen.

    The claim is the UDP port of the same number, which the server does not need.
    """
    while True:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            return port, claim
