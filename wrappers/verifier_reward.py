"""Pay the verifier's verdict as the reward."""

from typing import Any

import gymnasium as gym

from gui_gym.core.checks import check_choice
from gui_gym.core.spaces import StepResult
from gui_gym.wrappers.base import GuiWrapper


class VerifierReward(GuiWrapper):
    """Pay the verifier's verdict as the reward.

    The `mode` "success" pays 1 on verified success, and "progress" the change in progress. It defaults to the
    env's `reward` argument.
    """

    def __init__(self, env: gym.Env[Any, Any], mode: str | None = None) -> None:
        check_choice("mode", mode, ("success", "progress", None))
        super().__init__(env, mode=mode)
        self.mode = mode or self.gui.reward_mode

    def step(self, action: Any) -> StepResult:
        before = self.gui.episode.progress
        observation, reward, terminated, truncated, info = super().step(action)
        if self.mode == "success":
            reward = float(info["success"])
        elif self.mode == "progress":
            reward = info["progress"] - before
        return observation, reward, terminated, truncated, info
