"""Make `TaskSpec`s of task files."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from gui_gym.benchmarks import Outside, literal, task_id
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import UsageError
from gui_gym.core.task import TaskSpec
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.desktop.requirements import require_desktop
from gui_gym.tasks.benchmarks.osworld_format import needs, phases
from gui_gym.tasks.benchmarks.osworld_format.backend import Job, Machine
from gui_gym.tasks.benchmarks.osworld_format.files import Files
from gui_gym.tasks.benchmarks.osworld_format.interpreter import Interpreter
from gui_gym.tasks.benchmarks.osworld_format.judge import Evaluators, Judge
from gui_gym.tasks.benchmarks.osworld_format.metrics import MetricsJob
from gui_gym.tasks.benchmarks.osworld_format.task_files import SIZE, TaskFile

Place = str | os.PathLike[str]


def specs_with_metrics(
    benchmark: str,
    data: Path,
    tasks: Sequence[TaskFile],
    tags_of: Callable[[TaskFile], list[str]],
    max_steps: int,
    python: Place | None,
    cache: Place | None,
    download: bool,
) -> list[TaskSpec]:
    """For a checkout whose tasks are judged by its `desktop_env`."""
    check_choice("download", download, (True, False))
    folder = data / "cache" if cache is None else Path(cache).expanduser().resolve()
    if cache is not None and not (folder.is_dir() or download):
        raise UsageError(f"cache names {folder}, which is not a folder.")
    require_desktop()
    bubblewrap.require()
    interpreter = Interpreter.find(python, secrets=[data, folder])
    evaluators = Evaluators.find(interpreter, data)
    files = [Files(task, data, folder / task.id) for task in tasks]
    with (
        tempfile.TemporaryDirectory(prefix="gui-gym-") as scratch,
        contextlib.closing(Judge(evaluators, Path(scratch), Path(scratch, "socket"))) as judge,
    ):
        obstacles = zip(needs.obstacles(files, interpreter, download), judge.obstacles(tasks), strict=True)
    machine = Machine(interpreter, evaluators)
    return [
        spec_of(benchmark, MetricsJob(each), machine, first or second, tags_of(each.task), max_steps)
        for each, (first, second) in zip(files, obstacles, strict=True)
    ]


def spec_of(
    benchmark: str, job: Job, machine: Machine, obstacle: str, tags: Sequence[str], max_steps: int
) -> TaskSpec:
    task = job.files.task
    return TaskSpec(
        task_id("desktop", benchmark, task.domain, task.name),
        literal(task.instruction),
        outside=Outside(referee=job, backend=machine, obstacle=partial(str, obstacle)),
        feasible=task.is_feasible,
        channels=("screen", "user") if task.phases else ("screen",),
        user=phases.reply if task.phases else None,
        max_steps=max_steps,
        size=SIZE,
        tags=tags,
        split="test",
        version=task.version,
        provenance=f"{benchmark}: {task.domain}/{task.name}",
    )
