"""The parent's side of the bridge: a driver in a child process, under another interpreter."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gui_gym.core.errors import ActionError, BackendError, Breakage, SetupError, UsageError, describe
from gui_gym.envs.outside.bridge import host
from gui_gym.envs.shared.servers import warden

AnyPath = str | os.PathLike[str]

_GREETING_SECONDS = 60
_LOG_TAIL, _LOG_LIMIT = 1500, 2**22
_ERRORS = {kind.__name__: kind for kind in (ActionError, Breakage, SetupError, UsageError)}


class DriverHung(BackendError):
    """A call ran past its time limit, so the child was ended."""


class DriverTraceback(Exception):
    """The cause of a driver's error, with the child's traceback as its text."""


def find_python(python: AnyPath | None) -> str:
    """The interpreter that a path, a command or a virtual environment's folder names. None is this one."""
    path = Path(python or sys.executable).expanduser()
    # Links stay as they are, since a virtual environment's interpreter is one.
    if found := shutil.which(path / "bin" / "python" if path.is_dir() else path):
        return str(Path(found).absolute())
    raise SetupError(f"There is no Python at {python}. Name the one that has the benchmark installed.")


class Bridge:
    """Starts `python`, which makes `Driver(**arguments)` of the class in the file `driver`.

    `paths` go first on the child's `sys.path`, and `variables` are added to its environment. It runs in
    `cwd`, or else in a temporary folder. `seconds` limits a call, and `start_seconds` the making of
    the driver. Its `close` has `close_seconds`, also when this process is killed, and then the child and all
    its descendants are ended. The driver gets those of `offered` that it names. If it names `parent`, then
    `parent(name, **arguments)` runs one of the `callbacks` here, during a call and outside its time limit.
    """

    def __init__(
        self,
        python: AnyPath | None,
        driver: AnyPath,
        arguments: Mapping[str, Any] | None = None,
        *,
        cwd: AnyPath | None = None,
        paths: Sequence[AnyPath] = (),
        variables: Mapping[str, str] | None = None,
        offered: Mapping[str, Any] | None = None,
        callbacks: Mapping[str, Callable[..., Any]] | None = None,
        seconds: float = 120,
        start_seconds: float = 600,
        close_seconds: float = 10,
    ) -> None:
        self.python = find_python(python)
        if not Path(driver).is_file():
            raise SetupError(f"There is no driver at {driver}.")
        for folder in filter(None, (cwd, *paths)):
            if not Path(folder).is_dir():
                raise SetupError(f"There is no folder {folder}.")
        self._callbacks, self._seconds = callbacks or {}, seconds
        self._is_closed = False
        self._start(cwd, variables or {}, close_seconds)
        try:
            self._await_greeting()
            order = {
                "file": Path(driver).absolute(),
                "paths": [Path(path).absolute() for path in paths],
                "arguments": dict(arguments or {}),
                "offered": dict(offered or {}),
            }
            self.methods = frozenset(self.call_within(start_seconds, "__init__", **order))
        except BaseException:
            self.close()
            raise

    @property
    def is_alive(self) -> bool:
        return not self._is_closed and self._warden.poll() is None

    def call(self, method: str, /, **arguments: Any) -> Any:
        """Run a method of the driver, and return its result."""
        return self.call_within(self._seconds, method, **arguments)

    def call_within(self, seconds: float, method: str, /, **arguments: Any) -> Any:
        if self._is_closed:
            raise BackendError("The benchmark's process has ended.")
        request = host.Channel.pack({"method": method, "arguments": arguments})
        if os.fstat(self._log.fileno()).st_size > _LOG_LIMIT:
            self._log.truncate(0)
        try:
            reply = self._exchange(request, seconds)
        except TimeoutError:
            words = self._last_words()
            self.close()
            raise DriverHung(
                f"The benchmark did not finish `{method}` within {seconds:g} s.{words}"
            ) from None
        except (EOFError, OSError):
            words = self._last_words()
            self.close()
            raise BackendError(f"The benchmark's process ended during `{method}`.{words}") from None
        except BaseException:  # such as Ctrl+C, after which the reply would be taken for the next call's
            self.close()
            raise
        if "error" in reply:
            raise self._error(method, *reply["error"]) from DriverTraceback(reply["traceback"])
        return reply["result"]

    def close(self) -> None:
        """Let the driver close, and end the child and all that it started."""
        if self._is_closed:
            return
        self._is_closed = True
        with self._warden, self._log, self._channel.connection:
            self._tell_warden("stop")
        shutil.rmtree(self._folder, ignore_errors=True)

    def __enter__(self) -> "Bridge":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _start(self, cwd: AnyPath | None, variables: Mapping[str, str], close_seconds: float) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="gui-gym-"))
        self._log = (self._folder / "output.log").open("a+b", buffering=0)
        ours, theirs = socket.socketpair()
        self._channel = host.Channel(ours, lambda data, shape: np.frombuffer(data, np.uint8).reshape(shape))
        programs, searched = str(Path(self.python).parent), os.get_exec_path()
        environment = {
            # Those two describe this interpreter, and would put our packages before the suite's.
            **{name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")},
            "PATH": os.pathsep.join([programs] * (programs not in searched) + searched),
            "TMPDIR": str(self._folder),  # so that a killed browser leaves no profile behind
            "PYTHONUNBUFFERED": "1",
            **variables,
        }
        with theirs:
            self._warden = subprocess.Popen(
                [sys.executable, "-I", "-S", warden.__file__, self._folder, str(close_seconds)],
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                bufsize=0,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl+C is for the owner, which then stops it
            )
            order = {
                "args": [self.python, host.__file__, str(theirs.fileno()), str(close_seconds)],
                "env": environment,
                "cwd": os.fspath(cwd or self._folder),
                "pass_fds": [theirs.fileno()],
            }
        self._tell_warden(json.dumps(order))

    def _await_greeting(self) -> None:
        try:
            self._exchange([], _GREETING_SECONDS)
        except (EOFError, OSError):
            words = self._last_words()
            raise SetupError(f"{self.python} is not a working Python 3.8 or later.{words}") from None

    def _exchange(self, request: list[bytes], seconds: float) -> Any:
        channel = self._channel
        channel.deadline = time.monotonic() + seconds
        channel.send(request)
        while "callback" in (reply := channel.receive()):
            began = time.monotonic()
            try:
                answer = channel.pack({"result": self._callbacks[reply["callback"]](**reply["arguments"])})
            except Exception as error:
                answer = channel.pack({"error": describe(error)})
            channel.deadline += time.monotonic() - began
            channel.send(answer)
        return reply

    def _error(self, method: str, kind: str, message: str) -> Exception:
        if kind == "missing":
            return SetupError(
                f"{self.python} has no module {message!r}. Install the benchmark for that interpreter, or "
                "name another with --python."
            )
        if kind == "import":
            return SetupError(f"The benchmark does not load in {self.python}: {message}")
        if kind in _ERRORS:
            return _ERRORS[kind](message)
        return BackendError(f"The benchmark failed in `{method}`: {message}")

    def _last_words(self) -> str:
        if self._is_closed:
            return ""
        size = os.fstat(self._log.fileno()).st_size
        tail = os.pread(self._log.fileno(), _LOG_TAIL, max(0, size - _LOG_TAIL))
        words = tail.decode(errors="replace").strip()
        return f" Its output ends:\n{words}" if words else ""

    def _tell_warden(self, line: str) -> None:
        assert self._warden.stdin
        with contextlib.suppress(BrokenPipeError):
            self._warden.stdin.write(f"{line}\n".encode())
