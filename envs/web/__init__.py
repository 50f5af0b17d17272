"""GUI/Web-v0: Chromium showing any page, a task author's service, or the bundled sites."""

from gui_gym.envs.web.env import WebEnv
from gui_gym.envs.web.site import Site, View

__all__ = ["Site", "View", "WebEnv"]
