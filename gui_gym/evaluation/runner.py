"""An evaluation in its folder: start or resume it, and run what is left."""

import contextlib
import platform
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gui_gym.core.env import gui_env
from gui_gym.core.errors import SetupError, UsageError
from gui_gym.core.registry import get_task
from gui_gym.core.trajectory import Run
from gui_gym.core.workers import run_jobs
from gui_gym.envs.browser.fonts import font_versions
from gui_gym.evaluation.agents import ORACLE, find_agent
from gui_gym.evaluation.limits import Limits
from gui_gym.evaluation.play import Job, Player, make_env
from gui_gym.evaluation.settings import MAX_EPISODES, Settings

_OUR_FILES = ("episodes.jsonl", "report.html", "summary.json")


class Evaluation:
    """Checks all that it can before it writes anything, so that a mistyped command leaves no run behind.

    `access` are the agent's options that are not stored, and that may differ when the run resumes.
    """

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        agent_timeout: float,
        access: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> None:
        self.planned = len(settings.tasks) * len(settings.seeds)
        if self.planned > MAX_EPISODES:
            raise UsageError(f"A run holds at most {MAX_EPISODES:,} episodes, not {self.planned:,}.")
        for task in map(get_task, settings.tasks):
            if missing := task.unmet_needs():
                raise SetupError(f"Task {task.id!r} needs {', '.join(missing)}, which this machine lacks.")
        options = {**(settings.agent_options or {}), **(access or {})}
        if settings.agent == ORACLE and options:
            raise UsageError(f"The oracle does not take --{next(iter(options)).replace('_', '-')}.")
        factory = None if settings.agent == ORACLE else find_agent(settings.agent, options)
        self.versions = _versions(settings)
        self.run = _open_run(settings, folder, self.versions)
        self.limits = Limits(max_tokens)
        self._settings, self._player = settings, Player(settings, folder, factory, agent_timeout, self.limits)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Two evaluations in one folder would play the same episodes. A kill frees the lock."""
        lock = FileLock(self.run.folder / ".eval.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"Another evaluation is running in {self.run.folder}.") from None
        try:
            yield
        finally:
            lock.release()

    def pending(self) -> list[Job]:
        """Seed by seed, so that a run that is cut short has tried every task.

        Those that the endpoint failed most often come last, so that they cannot hold up the others.
        """
        ended = [((e.task, e.seed), e.endpoint_failed) for e in self.run if e.outcome]
        attempts, scored = Counter(job for job, _ in ended), {job for job, failed in ended if not failed}
        jobs = ((task, seed) for seed in self._settings.seeds for task in self._settings.tasks)
        return sorted((job for job in jobs if job not in scored), key=attempts.__getitem__)

    def discard_if_empty(self) -> bool:
        """A run that could not begin, as with a wrong model's name, must not hold its folder."""
        if next(iter(self.run), None):
            return False
        (self.run.folder / "run.json").unlink()
        for name in _OUR_FILES:
            (self.run.folder / name).unlink(missing_ok=True)
        return True

    def play(self, jobs: list[Job], workers: int) -> Generator[tuple[Job, str], None, None]:
        """Yield each job with its outcome, once it is on disk."""
        return run_jobs(jobs, self._player, workers)


def _open_run(settings: Settings, folder: Path, versions: dict[str, str]) -> Run:
    taken = [name for name in _OUR_FILES if (folder / name).exists()]
    if taken and not (folder / "run.json").exists():
        raise UsageError(f"{folder} is not a run, but holds a {taken[0]}. Give another --out.")
    run = Run.create(folder, settings=settings.to_json(), versions=versions)
    if "settings" not in run.header:
        raise UsageError(f"{folder} holds recorded episodes, not an evaluation. Give another --out.")
    if differences := settings.differences(run.header["settings"]):
        raise UsageError(
            f"{folder} holds a run with other settings: {'; '.join(differences)}. "
            "Repeat its settings to resume it, or give another --out."
        )
    return run


def _versions(settings: Settings) -> dict[str, str]:
    versions = {name: version(name) for name in ("gui-gym", "gymnasium")}
    versions |= {"python": platform.python_version(), "system": platform.platform(), "fonts": font_versions()}
    tasks = list(map(get_task, settings.tasks))
    for name in sorted({task.platform for task in tasks}):
        own = [task for task in tasks if task.platform == name]
        with make_env(settings, own[0]) as env:
            for task in own:
                versions |= gui_env(env).backend.versions(task)
    return versions
