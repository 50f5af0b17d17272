"""The process that runs the benchmark's getters and metrics.

They parse a policy's files, and some evaluate its output or import its code. So they run under bubblewrap,
with no network, none of the user's variables, and nothing of the user's but the interpreter and the package.
"""

import json
import math
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gui_gym.benchmarks import Ruling
from gui_gym.core.errors import BackendError, SetupError
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.outside.bridge import Bridge, host
from gui_gym.tasks.benchmarks.osworld_format import driver
from gui_gym.tasks.benchmarks.osworld_format.interpreter import Interpreter
from gui_gym.tasks.benchmarks.osworld_format.libraries import PACKAGE
from gui_gym.tasks.benchmarks.osworld_format.task_files import Json, TaskFile

SECONDS = 600
_MEMORY_KB = 8 << 20
_VARIABLES = {"HOME": "/tmp", "LANG": "C.UTF-8", "PATH": bubblewrap.SYSTEM_PATH, "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Evaluators:
    """The benchmark's package, and the interpreter that has its libraries."""

    python: Interpreter
    package: str

    @classmethod
    def find(cls, python: Interpreter, data: Path) -> "Evaluators":
        """The checkout's own, or else the one that is installed."""
        if not (places := python.modules([PACKAGE], first=[data]).get(PACKAGE)):
            raise SetupError(
                f"Neither {data} nor {python.path} has the package {PACKAGE}. Use a whole checkout, or name "
                "an interpreter that has desktop-env installed with --python."
            )
        return cls(python, places[0])


class Judge:
    """It can write to `cache` alone, and reaches the desktop through a socket at `guest`."""

    def __init__(self, evaluators: Evaluators, cache: Path, guest: Path) -> None:
        python, files = evaluators.python, [Path(module.__file__ or "") for module in (host, driver)]
        options = [*bubblewrap.common_options(), "--die-with-parent", "--new-session", "--clearenv"]
        options += ["--size", str(1 << 30), "--tmpfs", "/tmp", "--tmpfs", "/dev/shm", "--chdir", "/tmp"]
        options += [word for variable in _VARIABLES.items() for word in ("--setenv", *variable)]
        for folder in (*python.folders, evaluators.package, *(str(file.parent) for file in files)):
            options += ["--ro-bind", folder, folder]
        options += ["--bind", str(cache), driver.CACHE]
        options += ["--ro-bind", str(guest.parent), str(Path(driver.GUEST).parent)]
        command = shlex.join(["bwrap", *options, "--", python.path])
        with tempfile.TemporaryDirectory(prefix="gui-gym-") as scratch:
            confined = Path(scratch, "python")
            confined.write_text(f'#!/bin/sh\nulimit -d {_MEMORY_KB}\nexec {command} "$@"\n', encoding="utf-8")
            confined.chmod(0o700)
            try:
                self._bridge = Bridge(
                    confined, files[1], paths=[Path(evaluators.package).parent], close_seconds=1
                )
            except SetupError as error:
                raise SetupError(str(error).replace(str(confined), python.path)) from None

    @property
    def is_alive(self) -> bool:
        return self._bridge.is_alive

    def obstacles(self, tasks: Sequence[TaskFile]) -> list[str]:
        """For each task, why its metrics and getters cannot be called, or ""."""
        getters = [[f"get_{getter['type']}" for getter in task.getters] for task in tasks]
        lacks = self._bridge.call(
            "survey",
            metrics=sorted({name for task in tasks for name in task.metrics}),
            getters=sorted({name for names in getters for name in names}),
        )
        return [
            _obstacle({name: lacks[name] for name in (*task.metrics, *names)}) if task.is_feasible else ""
            for task, names in zip(tasks, getters, strict=True)
        ]

    def rule(self, task: TaskFile, screen: Json) -> Ruling:
        content = {**task.content, "id": task.id, "instruction": task.instruction}
        said = self._bridge.call_within(SECONDS + 60, "verdict", task=content, screen=screen, seconds=SECONDS)
        found = json.loads(said)
        if "fault" in found:
            raise BackendError(found["fault"])
        if "error" in found:
            return failure(f"the evaluator could read the result ({found['error']:.200})")
        return replace(ruling_of(found["score"]), checks=tuple(map(tuple, found["checks"])))

    def close(self) -> None:
        self._bridge.close()


def ruling_of(score: float) -> Ruling:
    """Anything short of 1 is partial credit. A sum of parts may miss 1 by rounding."""
    credit = 0.0 if math.isnan(score) else min(max(score, 0.0), 1.0)
    return Ruling(True, 1.0) if math.isclose(credit, 1) else Ruling(False, credit)


def failure(check: str) -> Ruling:
    return Ruling(False, checks=((check, False),))


def _obstacle(lacks: dict[str, list[str] | None]) -> str:
    if unknown := [name for name, libraries in lacks.items() if libraries is None]:
        return f"Its evaluator calls {', '.join(unknown)}, which this version of {PACKAGE} does not have."
    if missing := sorted({name for libraries in lacks.values() for name in libraries or ()}):
        return (
            f"Its evaluator needs {', '.join(missing)}. Install that for the interpreter named by --python."
        )
    return "" if lacks else "Its evaluator names no metric."
