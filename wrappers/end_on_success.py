"""End an episode as soon as its goal is reached."""

from typing import Any

import gymnasium as gym

from gui_gym.wrappers.base import GuiWrapper


class EndOnSuccess(GuiWrapper):
    """End the episode as soon as its task is done, for policies that never say DONE.

    Questions still need a DONE, so that answers cannot be probed.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        # The env ends the episode, so that the reward and recording wrappers below this one see the end.
        self.gui.end_on_success = True
