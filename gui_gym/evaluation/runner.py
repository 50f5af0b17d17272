"""An evaluation in its folder: start or resume it, and run what is left."""

import contextlib
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gui_gym.core.errors import UsageError
from gui_gym.core.platforms import env_id_of, is_for_another_env
from gui_gym.core.trajectory import Run
from gui_gym.dialects.fitting import WATCHED, DialectWatch
from gui_gym.evaluation.identity import changes, identity_of
from gui_gym.evaluation.report.scores import is_played_again
from gui_gym.evaluation.settings import MAX_EPISODES, RunSettings
from gui_gym.rollouts import Rollouts
from gui_gym.rollouts.agents import ORACLE, agent_path, find_agent, load_named, module_of
from gui_gym.rollouts.limits import Limits
from gui_gym.wrappers import FollowWorkflow

Job = tuple[str, int]  # a task's id and a seed

_OUR_FILES = ("episodes.jsonl", "report.html", "summary.json")
VENDORS = ("anthropic", "openai")


class Evaluation:
    """One run of `gui-gym eval`.

    It checks all that it can before it writes anything, so that a mistyped command leaves no run behind.
    """

    def __init__(
        self,
        settings: RunSettings,
        folder: Path | None,
        engine: Mapping[str, Any],
        access: Mapping[str, Any] | None = None,
        max_tokens: int | None = None,
        is_same_agent: bool = False,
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
        wrappers = [load_named(name, "wrapper") for name in settings.wrappers]
        paths = [*settings.wrappers, *([] if settings.agent == ORACLE else [agent_path(settings.agent)])]
        identity = identity_of(list(map(module_of, paths)), options, is_local=settings.agent == "hf")
        settings = replace(settings, identity=identity)
        folder = folder or settings.default_folder()
        asks_server = "base_url" in options or settings.agent in VENDORS
        self._settings, self.limits = settings, Limits(max_tokens, asks_server)
        _check_env_arguments(settings)
        wrappers += [partial(FollowWorkflow, demo=settings.workflows)] * bool(settings.workflows)
        self._rollouts = Rollouts(folder=folder, wrappers=wrappers, **engine, **settings.arguments())
        self._rollouts._envs = replace(self._rollouts._envs, is_evaluation=True)
        try:
            self.versions = self._rollouts._envs.versions(settings.tasks)
            self.run = _open_run(settings, folder, self.versions, is_same_agent)
        except BaseException as error:
            self.close()
            if isinstance(error, TypeError) and (settings.env or settings.wrappers):
                cause = str(error).partition(" was raised from")[0]
                raise UsageError(f"The env cannot be made with this --env or --wrapper: {cause}") from error
            raise

    def close(self) -> None:
        self._rollouts.close()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the folder's lock.

        Two evaluations in one folder would play the same episodes. A kill frees the lock.
        """
        lock = FileLock(self.run.folder / ".eval.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UsageError(f"Another evaluation is running in {self.run.folder}.") from None
        try:
            if self.is_empty():  # an earlier agent that crashed at once has no claim on it
                self.discard()
                self.run = _open_run(self._settings, self.run.folder, self.versions, is_same_agent=True)
            yield
        finally:
            lock.release()

    def pending(self) -> list[Job]:
        """The episodes still to play, seed by seed, so that a run that is cut short has tried every task."""
        ended = [((e.task, e.seed), is_played_again(self.run, e)) for e in self.run if e.outcome]
        attempts, scored = Counter(job for job, _ in ended), {job for job, failed in ended if not failed}
        jobs = ((task, seed) for seed in self._settings.seeds for task in self._settings.tasks)
        return sorted((job for job in jobs if job not in scored), key=attempts.__getitem__)

    def watch_dialect(self) -> None:
        if sum(len(episode.decisions) for episode in islice(self.run, WATCHED)) < WATCHED:
            self.limits.watch = DialectWatch()

    def is_empty(self) -> bool:
        return not next(iter(self.run), None)

    def discard(self) -> None:
        """Remove a run that could not begin, as with a wrong model's name or dialect, to free its folder."""
        for name in ("run.json", *_OUR_FILES):
            (self.run.folder / name).unlink(missing_ok=True)

    def play(self, jobs: list[Job]) -> Generator[str, None, None]:
        """Yield each episode's outcome, once it is on disk."""
        affordable = takewhile(lambda _: not self.limits.is_spent, jobs)
        with contextlib.closing(self._rollouts._play(self._agent, affordable, False, self.limits)) as played:
            yield from (rollout.outcome for _, rollout in played)


def _open_run(settings: RunSettings, folder: Path, versions: dict[str, str], is_same_agent: bool) -> Run:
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
    changed = changes(run.settings.get("identity", {}), settings.identity or {})
    if changed and not is_same_agent and next(iter(run), None):
        raise UsageError(
            f"{folder} holds a run that may be another agent's: {'; '.join(changed)}. Give another --out. "
            "If the agent still decides as it did, --same-agent resumes this run."
        )
    return run


def _check_env_arguments(settings: RunSettings) -> None:
    """Refuse an argument that only other platforms take, which would be recorded and do nothing."""
    env_ids = sorted({env_id_of(task.partition("/")[0]) for task in settings.tasks})
    for name in settings.env or {}:
        if all(is_for_another_env(name, env_id) for env_id in env_ids):
            raise UsageError(f"--env {name} is not an argument of {' or '.join(env_ids)}.")
