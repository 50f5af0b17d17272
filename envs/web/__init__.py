"""GUI/Web-v0: Chromium showing any page, a task author's service, or the bundled sites."""

from gui_gym.envs.web.env import WebEnv

__all__ = ["WebEnv"]
