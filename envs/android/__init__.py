"""GUI/Android-v0: a simulated phone. All of its state is in Python, and a browser only draws it."""

from gui_gym.envs.android.env import AndroidEnv
from gui_gym.envs.android.screen import PhoneScreen

__all__ = ["AndroidEnv", "PhoneScreen"]
