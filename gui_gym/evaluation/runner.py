"""An evaluation in its folder: start or resume it, and run what is left."""

import contextlib
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gui_gym.core.errors import UsageError
from gui_gym.core.trajectory import Run
from gui_gym.evaluation.settings import MAX_EPISODES, Settings
from gui_gym.rollouts import Rollouts
from gui_gym.rollouts.agents import ORACLE, find_agent
from gui_gym.rollouts.limits import Limits
from gui_gym.wrappers import FollowWorkflow

Job = tuple[str, int]  # a task's id and a seed

_OUR_FILES = ("episodes.jsonl", "report.html", "summary.json")


class Evaluation:
    """Checks all that it can before it writes anything, so that a mistyped command leaves no run behind.

    `access` are the agent's options that are not stored, and `engine` those of `Rollouts`. Both may differ
    when the run resumes.
    """

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        engine: Mapping[str, Any],
        access: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
    ) -> None:
        self.planned = len(settings.tasks) * len(settings.seeds)
        if self.planned > MAX_EPISODES:
            raise UsageError(f"A run holds at most {MAX_EPISODES:,} episodes, not {self.planned:,}.")
        options = {**(settings.agent_options or {}), **(access or {})}
        if settings.agent == ORACLE and options:
            raise UsageError(f"The oracle does not take --{next(iter(options)).replace('_', '-')}.")
        if settings.agent == ORACLE and settings.workflows:
            raise UsageError("The oracle does not take --demo: it plays the task's own solution.")
        self._agent = ORACLE if settings.agent == ORACLE else find_agent(settings.agent, options)
        self._settings, self.limits = settings, Limits(max_tokens, asks_model="model" in options)
        arguments = {name: getattr(settings, name) for name in ("locale", "size", "max_steps", "difficulty")}
        guides = [partial(FollowWorkflow, demo=settings.workflows)] if settings.workflows else []
        self._rollouts = Rollouts(folder=folder, wrappers=guides, **engine, **arguments)
        self._rollouts._envs = replace(self._rollouts._envs, is_evaluation=True)
        try:
            self.versions = self._rollouts._envs.versions(settings.tasks)
            self.run = _open_run(settings, folder, self.versions)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._rollouts.close()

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

    def play(self, jobs: list[Job]) -> Generator[str, None, None]:
        """Yield each episode's outcome, once it is on disk."""
        affordable = takewhile(lambda _: not self.limits.is_spent, jobs)
        with contextlib.closing(self._rollouts._play(self._agent, affordable, False, self.limits)) as played:
            yield from (rollout.outcome for _, rollout in played)


def _open_run(settings: Settings, folder: Path, versions: dict[str, str]) -> Run:
    taken = [name for name in _OUR_FILES if (folder / name).exists()]
    if taken and not (folder / "run.json").exists():
        raise UsageError(f"{folder} is not a run, but holds a {taken[0]}. Give another --out.")
    # The files may be edited later, and the run must still say what guided it.
    copies = {"workflows": [each.to_json() for each in settings.workflows]} if settings.workflows else {}
    run = Run.create(folder, settings=settings.to_json(), versions=versions, **copies)
    if "settings" not in run.header:
        raise UsageError(f"{folder} holds recorded episodes, not an evaluation. Give another --out.")
    if correction := settings.correction(run.settings):
        raise UsageError(
            f"{folder} holds a run that cannot be resumed: {correction}. Scores from before and after a "
            "change of tasks do not mix, so give another --out. `gui-gym report` still reads this one."
        )
    if differences := settings.differences(run.settings):
        raise UsageError(
            f"{folder} holds a run with other settings: {'; '.join(differences)}. "
            "Repeat its settings to resume it, or give another --out."
        )
    return run
