"""Truncate an episode that runs out of steps."""

from typing import Any

import gymnasium as gym

from gui_gym.core.checks import checked_budget
from gui_gym.core.spaces import StepResult
from gui_gym.wrappers.base import GuiWrapper


class StepBudget(GuiWrapper):
    """Truncate an episode after its budget of steps.

    Running out is failure, unless an outside benchmark's verifier says otherwise.

    `max_steps` replaces the env's own budget, which defaults to the task's.
    """

    def __init__(self, env: gym.Env[Any, Any], max_steps: int | None = None) -> None:
        super().__init__(env, max_steps=max_steps)
        self.gui.max_steps = checked_budget(max_steps) or self.gui.max_steps

    def step(self, action: Any) -> StepResult:
        observation, reward, terminated, truncated, info = super().step(action)
        episode = self.gui.episode
        # `truncated` with no outcome is gymnasium's own `max_episode_steps`.
        if not episode.outcome and (truncated or episode.steps >= self.gui.budget):
            self.gui.run_out()
            truncated, info = True, {**info, **episode.info()}
        return observation, reward, terminated, truncated, info
