"""Show a policy its last few screenshots."""

from collections import deque
from typing import Any

import gymnasium as gym
import numpy as np

from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import Frame, Info, Observation, screenshot_space
from gui_gym.wrappers.base import GuiWrapper

MAX_FRAMES = 64


class FrameHistory(GuiWrapper):
    """Add `history`: the last `frames` screenshots, oldest first and ending with the current one.

    The first frame after a reset or a restore fills the places before it.
    """

    def __init__(self, env: gym.Env[Any, Any], frames: int = 4) -> None:
        if not 1 <= frames <= MAX_FRAMES:
            raise UsageError(f"frames goes from 1 to {MAX_FRAMES}, not {frames}.")
        super().__init__(env, frames=frames)
        parts: Any = env.observation_space
        height, width, _ = parts["screenshot"].shape
        self.set_observation_part("history", screenshot_space((width, height), frames))
        self._length = frames
        self._frames: deque[Frame] = deque(maxlen=frames)
        self._episode: object = None

    def observe(self, observation: Observation, info: Info) -> Observation:
        is_new = self._episode is not self.gui.episode
        self._episode = self.gui.episode
        self._frames.extend([observation["screenshot"].copy()] * (self._length if is_new else 1))
        return {**observation, "history": np.stack(self._frames)}
