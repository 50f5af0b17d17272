"""Record the labelled set of `gui-gym judge --calibrate`, or go on with it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import gymnasium as gym

from gui_gym.authoring.proofs.plays import Player
from gui_gym.authoring.proofs.spoiled import scripts
from gui_gym.core.errors import UsageError
from gui_gym.core.platforms import env_id_of
from gui_gym.core.task import TaskSpec
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.core.workers import Worker, run_jobs
from gui_gym.evaluation.report.agreement import SPOILED
from gui_gym.rollouts.envs import Recorder

_BUDGET = 1000  # so that no spoiled episode fails merely by its length


def record_set(
    folder: Path, tasks: Sequence[TaskSpec], seeds: int, locale: str, advance: Callable[[], None]
) -> Run:
    """An episode is kept only if the verifier says of it what was meant."""

    def record(worker: Worker, job: tuple[TaskSpec, int]) -> list[Trajectory]:
        (task, seed), kept = job, []
        env_id = env_id_of(task.platform)
        env = worker.keep(env_id, lambda: gym.make(env_id, task=task, locale=locale, max_steps=_BUDGET))
        for name, script in list(scripts(Player(env, task, seed))):
            recorder = Recorder(env, folder, keep_unfinished=False)
            play = Player(recorder, task, seed).play(script.copy, finish=False)
            if (episode := recorder.finished) and play.info["success"] == (not name):
                episode.tags += [SPOILED + name] * bool(name)
                kept.append(episode)
        return kept

    settings = {"tasks": {task.id: task.version for task in tasks}, "locale": locale}
    run = Run.create(folder, calibration=settings)
    if run.header.get("calibration") != settings:
        raise UsageError(f"{folder} holds another run, or a set of other tasks. Name another folder.")
    done = {(episode.task, episode.seed) for episode in run if episode.success}
    jobs = [(task, seed) for seed in range(seeds) for task in tasks if (task.id, seed) not in done]
    for _ in range(seeds * len(tasks) - len(jobs)):
        advance()
    for _, episodes in run_jobs(jobs, record, 2):
        for episode in reversed(episodes):  # the oracle's comes last, and so says that all are there
            run.append(episode)
        advance()
    return run
