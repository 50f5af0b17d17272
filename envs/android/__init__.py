"""GUI/Android-v0: a simulated phone. All of its state is in Python, and a browser only draws it."""

from gui_gym.envs.android.app import Notice, PhoneApp, Stored
from gui_gym.envs.android.env import AndroidEnv
from gui_gym.envs.android.screen import PhoneScreen
from gui_gym.envs.android.system import SYSTEM
from gui_gym.envs.apps.views import View

__all__ = ["SYSTEM", "AndroidEnv", "Notice", "PhoneApp", "PhoneScreen", "Stored", "View"]
