"""Define an app once: typed state, and typed functions that are both its handlers and its API."""

from gui_gym.core.apps import App, Refused, World, require
from gui_gym.text.dates import Day

__all__ = ["App", "Day", "Refused", "World", "require"]
