"""The machine behind a display, as tasks see it and CLI reaches it."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from typing import IO, Any

from gui_gym.core.errors import SetupError, TaskError
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.sandbox import OUTPUT_KEPT, OUTPUT_SIZE, Result

_LOOK_AGAIN = 0.05


@dataclass(frozen=True)
class Machine:
    """A task's `setup` gets it, and its checkpoints have it as `evidence.state`."""

    display: str
    shell: tuple[str, ...] = field(repr=False)
    seconds: float = field(repr=False)

    def run(self, command: str) -> Result:
        """The command is one more word after `shell`, so no shell of this machine reads it on the way."""
        if not self.shell:
            raise TaskError(f"Display {self.display} has no shell to run a command in. Give the env shell=.")
        # A pipe would end a program in the background with its next line, once nobody reads.
        with tempfile.TemporaryFile("a+b") as log:
            try:
                process = subprocess.Popen(
                    [*self.shell, command],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env={**os.environ, "DISPLAY": self.display},
                    start_new_session=True,
                )
            except OSError as error:
                raise SetupError(f"The shell of display {self.display} did not start: {error}") from None
            try:
                limit = self._wait(process, log)
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait()
            status = process.returncode if process.returncode >= 0 else 128 - process.returncode
            return Result(_both_ends(log), None if limit else status, limit)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and hasattr(Home(), name):
            raise TaskError(f"The task uses `{name}` of the sandbox's home, and display= has no such home.")
        raise AttributeError(name)

    def _wait(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> str:
        """Returns the limit that it has reached, if any."""
        deadline = time.monotonic() + self.seconds
        while time.monotonic() < deadline:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_LOOK_AGAIN)
                return ""
            if os.fstat(log.fileno()).st_size > OUTPUT_SIZE:
                return f"{OUTPUT_SIZE >> 20} MB of output"
        return f"the time limit of {self.seconds:g} s"


def _both_ends(log: IO[bytes]) -> str:
    descriptor = log.fileno()
    if (left_out := os.fstat(descriptor).st_size - 2 * OUTPUT_KEPT) <= 0:
        return os.pread(descriptor, 2 * OUTPUT_KEPT, 0).decode(errors="replace")
    head, tail = (os.pread(descriptor, OUTPUT_KEPT, start) for start in (0, OUTPUT_KEPT + left_out))
    return (head + b"\n[%d bytes left out]\n" % left_out + tail).decode(errors="replace")
