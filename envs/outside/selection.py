"""The tasks of a benchmark that a command is to run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from gui_gym.core.errors import SetupError, TaskError
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.benchmark import Benchmark
from gui_gym.envs.outside.registry import get_benchmark, load_benchmark

_CAUSES_SHOWN = 5


@dataclass(frozen=True)
class Selection:
    """Of `loaded` tasks, those that were asked for: `tasks` can run here, and `obstacles` has the others."""

    name: str
    benchmark: Benchmark
    options: Mapping[str, Any]
    loaded: int
    tasks: Sequence[TaskSpec]
    obstacles: Mapping[str, str]

    def causes(self) -> dict[str, int]:
        return dict(Counter(self.obstacles.values()).most_common())

    def require_some(self) -> None:
        if not self.tasks:
            causes = [f"{count} × {cause}" for cause, count in self.causes().items()][:_CAUSES_SHOWN]
            raise SetupError("\n  ".join([f"No task of {self.name} can run here.", *causes]))

    def stored_options(self) -> dict[str, Any]:
        """The options as a run records them.

        An address may hold a password, and may change before a run resumes.
        """
        access = self.benchmark.access
        return {
            name: "given" if name in access else value
            for name, value in sorted(self.options.items())
            if name != "python"
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "options": self.stored_options(),
            "tasks": self.loaded,
            "cannot_run": self.causes(),
        }


def select(
    name: str, data: str | Path | None, options: Mapping[str, Any], patterns: Sequence[str] = ()
) -> Selection:
    """Load a benchmark as `load_benchmark` does, and sort out the tasks that `patterns` name.

    A pattern is an id or a glob, with or without its `platform/benchmark/`.
    """
    loaded = load_benchmark(name, data, **options)
    chosen: set[TaskSpec] = set() if patterns else set(loaded)
    for pattern in patterns:
        if not (matching := [task for task in loaded if _matches(task.id, pattern)]):
            raise TaskError(f"No task of {name} matches {pattern!r}. Its first is {loaded[0].id!r}.")
        chosen.update(matching)
    obstacles = {task: task.obstacle() for task in loaded if task in chosen}
    tasks = [task for task, obstacle in obstacles.items() if not obstacle]
    reasons = {task.id: obstacle for task, obstacle in obstacles.items() if obstacle}
    return Selection(name, get_benchmark(name), options, len(loaded), tasks, reasons)


def _matches(task_id: str, pattern: str) -> bool:
    return fnmatchcase(task_id, pattern) or fnmatchcase(task_id.rpartition("/")[2], pattern)
