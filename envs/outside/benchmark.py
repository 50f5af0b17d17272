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
    """A published benchmark: the target of a `gui_gym.benchmarks` entry point, which gives its name.

    Args:
        title: Its name as its makers write it.
        load: `load(data, *, OPTION=DEFAULT, ...)` gives the tasks, and with no option the published set.
            `data` is a path that exists, or None where `needs_data` is false. It starts nothing that outlives
            the call.
        tasks: What it holds. This text and the next four are for `gui-gym benchmarks list`.
        needs: What a user must have to run it.
        licence: The terms of its data.
        comparability: How far our score compares with the published ones, or a function of the options that
            says so. The report repeats it.
        has_run: What has been run with this adapter.
        score: Gives the official figure from the results.
        tables: Gives the tables of its paper.
        seeds: How many episodes of each task a published score has.
        needs_data: False if it runs with no `--data`.
        is_checked: Whether `gui-gym benchmarks check` should start each task, which it should not on other
            people's sites. It may be a function of the options.
        access: The options that only say how to reach a device or a server. A run stores that they were
            given, and no more.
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
    """An id such as `web/webarena-infinity/gmail.task_e1`.

    Dots join the `parts`, and a dash stands for what an id cannot hold.
    """
    return f"{platform}/{benchmark}/" + ".".join(re.sub(r"[^\w.-]+", "-", str(part)) for part in parts)


def literal(text: str) -> str:
    """The text as an instruction whose braces are not places for parameters."""
    return text.replace("{", "{{").replace("}", "}}")


def version_of(*contents: str | bytes) -> int:
    """A task's version from what defines it, so that a run does not resume over a task that has changed."""
    digest = hashlib.sha256()
    for content in contents:
        digest.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return int.from_bytes(digest.digest()[:4], "big")


def inside(data: Path, name: str, what: str) -> Path:
    """The file or folder `name` in the checkout `data`.

    If it lacks one, the error says `what` `data` should be.
    """
    if not (path := data / name).exists():
        raise UsageError(f"{data} has no {name}. The benchmark's data is {what}.")
    return path
