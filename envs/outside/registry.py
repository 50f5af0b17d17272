"""Benchmarks by name."""

import inspect
from os import PathLike
from pathlib import Path
from typing import Any

from gui_gym.core import plugins
from gui_gym.core.errors import TaskError, UsageError, describe, suggest
from gui_gym.core.registry import know_by_id
from gui_gym.core.task import TaskSpec
from gui_gym.envs.outside.benchmark import Benchmark

GROUP = "gui_gym.benchmarks"


def list_benchmarks() -> dict[str, Benchmark]:
    """Every benchmark by its name, ours and those of plugins."""
    found: dict[str, Benchmark] = {}
    for entry in plugins.find(GROUP):
        with plugins.skipped_if_broken(entry):
            found.setdefault(entry.name, _checked(entry.load()))
    return found


def get_benchmark(name: str) -> Benchmark:
    """The benchmark of this name. Only its own adapter is imported."""
    entries = plugins.find(GROUP)
    if not (entry := next((each for each in entries if each.name == name), None)):
        hint = suggest(name.lower(), [each.name for each in entries])
        raise UsageError(f"Unknown benchmark {name!r}.{hint or ' `gui-gym benchmarks list` shows them.'}")
    try:
        return _checked(entry.load())
    except Exception as error:
        raise TaskError(f"The benchmark {name!r} ({entry.value}) does not load: {describe(error)}") from error


def options_of(benchmark: Benchmark) -> list[str]:
    return list(inspect.signature(benchmark.load).parameters)[1:]


def load_benchmark(name: str, data: str | PathLike[str] | None = None, **options: Any) -> list[TaskSpec]:
    """A published benchmark's tasks, for `gym.make(..., task=)`. They are then known by their ids too.

    Args:
        name: As `gui-gym benchmarks list` shows it.
        data: The user's own checkout or file.
        options: The benchmark's own, which docs/benchmarks.md lists.
    """
    benchmark = get_benchmark(name)
    known = options_of(benchmark)
    for option in options.keys() - known:
        hint = suggest(option, known) or f" It takes {', '.join(known) or 'none'}."
        raise UsageError(f"{name} has no option {option!r}.{hint}")
    path = None if data is None else Path(data).expanduser().resolve()
    if path is None and benchmark.needs_data:
        raise UsageError(f"{name} needs the path of its data, as --data. {benchmark.needs}")
    if path and not path.exists():
        raise UsageError(f"The data of {name} is not at {path}, which does not exist.")
    if not (tasks := list(benchmark.load(path, **options))):
        raise UsageError(f"{name} has no task in {path or 'its package'} with these options.")
    know_by_id(tasks, name)
    return tasks


def _checked(target: object) -> Benchmark:
    if not isinstance(target, Benchmark):
        raise TaskError(f"Its entry point names {target!r:.80}, which is not a Benchmark.")
    return target
