"""What an adapter for a published benchmark declares."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from gui_gym.core.errors import UsageError
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.tables import Result, Table, success_rate


def no_tables(results: Sequence[Result]) -> list[Table]:
    return []


@dataclass(frozen=True)
class Benchmark:
    """The target of a `gui_gym.benchmarks` entry point, whose name is the benchmark's.

    `load(data, *, OPTION=DEFAULT, ...)` gives the tasks, and starts nothing that outlives the call. `data` is
    a path that exists, or None where `needs_data` is false. With no option it gives the published set.
    `score` is the official figure, and `tables` are those of its paper. `seeds` is how many episodes of each
    task a published score has. `is_checked` says whether `gui-gym benchmarks check` should start each task,
    which it should not on other people's sites. The five texts are for `gui-gym benchmarks list`, and the
    report repeats `comparability`. It and `is_checked` may be functions of the options. `access` names the
    options that only say how to reach a device or a server. A run stores that they were given, and no more.
    """

    title: str
    load: Callable[..., Sequence[TaskSpec]]
    _: KW_ONLY
    tasks: str
    needs: str
    licence: str
    comparability: str | Callable[[Mapping[str, Any]], str]
    has_run: str
    score: Callable[[Sequence[Result]], float | None] = success_rate
    tables: Callable[[Sequence[Result]], Sequence[Table]] = no_tables
    seeds: int = 1
    needs_data: bool = True
    is_checked: bool | Callable[[Mapping[str, Any]], bool] = True
    access: Sequence[str] = ()

    def is_checked_with(self, options: Mapping[str, Any]) -> bool:
        return self.is_checked(options) if callable(self.is_checked) else self.is_checked

    def comparability_with(self, options: Mapping[str, Any]) -> str:
        return self.comparability(options) if callable(self.comparability) else self.comparability


def task_id(platform: str, benchmark: str, *parts: object) -> str:
    """`web/webarena-infinity/gmail.task_e1`, with a dash for what an id cannot hold."""
    return f"{platform}/{benchmark}/" + ".".join(re.sub(r"[^\w.-]+", "-", str(part)) for part in parts)


def literal(text: str) -> str:
    """An instruction whose braces are not places for parameters."""
    return text.replace("{", "{{").replace("}", "}}")


def version_of(*contents: str | bytes) -> int:
    """A task's version from what defines it, so that a run does not resume over a task that has changed."""
    digest = hashlib.sha256()
    for content in contents:
        digest.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return int.from_bytes(digest.digest()[:4], "big")


def inside(data: Path, name: str, what: str) -> Path:
    """A file or folder that the benchmark's checkout must have. `what` says what `data` should be."""
    if not (path := data / name).exists():
        raise UsageError(f"{data} has no {name}. The benchmark's data is {what}.")
    return path
