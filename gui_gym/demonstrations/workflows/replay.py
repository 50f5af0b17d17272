"""Play an episode again, for what a trajectory does not store: names of elements and of checkpoints."""

from dataclasses import dataclass

import gymnasium as gym

from gui_gym.core.backend import Element
from gui_gym.core.env import gui_env
from gui_gym.core.errors import GuiGymError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.letterbox import size_of
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task
from gui_gym.core.trajectory import Run, Trajectory, difficulty_of


class NoReplay(Exception):
    """The episode cannot be replayed. The message says why."""


@dataclass(frozen=True)
class Replayed:
    """What was on screen before a step, and the checkpoints that held after it."""

    elements: list[Element]
    held: list[str]


def replay(run: Run, episode: Trajectory) -> tuple[list[str], list[Replayed]]:
    """The checkpoints that held at the start, and each step. It names no device, so it drives no real one."""
    if is_free_play(episode.task):
        raise NoReplay("It has no task to start from.")
    if episode.earlier_steps:
        raise NoReplay("It began at a snapshot.")
    try:
        if get_task(episode.task).version != episode.task_version:
            raise NoReplay("Its task has another version now.")
        return _play(run, episode)
    except GuiGymError as error:
        raise NoReplay(str(error)) from None


def _play(run: Run, episode: Trajectory) -> tuple[list[str], list[Replayed]]:
    platform, settings = episode.task.partition("/")[0], run.header.get("cleaned", run.header).get("settings")
    size = size_of(run.frame(episode.first_frame))
    arguments = {"locale": episode.locale, "size": size, "max_steps": len(episode.steps) + 1}
    arguments |= difficulty_of(episode, settings or {})
    with gym.make(env_id_of(platform), task=episode.task, **arguments) as env:  # type: ignore[arg-type]
        gui, steps = gui_env(env), list[Replayed]()

        def held() -> list[str]:
            return [name for name, holds in gui.episode.verdict.checkpoints if holds]

        instruction, at_start = env.reset(seed=episode.seed)[0]["instruction"], held()
        for step in episode.steps:
            if gui.episode.outcome or gui.episode.env_error or instruction != episode.instruction:
                break
            elements = gui.elements()
            env.step(step.to_action())
            steps.append(Replayed(elements, held()))
        is_same = len(steps) == len(episode.steps) and abs(gui.episode.progress - episode.progress) < 1e-6
        if gui.episode.env_error or not is_same:
            raise NoReplay(gui.episode.env_error or "The same seed and actions gave another result.")
    return at_start, steps
