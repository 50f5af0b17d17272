"""A real Android device, over adb. See docs/real-android.md."""

from gui_gym.envs.adb.needs import Needs

__all__ = ["Needs"]
