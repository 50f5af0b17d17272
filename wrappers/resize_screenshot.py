"""Scale screenshots for a policy, leaving the screen's own layout as it is."""

from collections.abc import Sequence
from typing import Any

import gymnasium as gym

from gui_gym.core.letterbox import checked_size, resized
from gui_gym.core.spaces import Info, Observation, screenshot_space
from gui_gym.wrappers.base import GuiWrapper


class ResizeScreenshot(GuiWrapper):
    """Stretch each screenshot to `size`, its width and height.

    Points are fractions, so they mean what they did.
    """

    def __init__(self, env: gym.Env[Any, Any], size: Sequence[int]) -> None:
        super().__init__(env, size=size)
        self.size = checked_size(size)
        self.set_observation_part("screenshot", screenshot_space(self.size))

    def observe(self, observation: Observation, info: Info) -> Observation:
        return {**observation, "screenshot": resized(observation["screenshot"], self.size)}
