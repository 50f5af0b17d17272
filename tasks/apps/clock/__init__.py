"""Alarms, a world clock, timers and a stopwatch."""

from gui_gym.apps import App
from gui_gym.tasks.apps.clock.content import populate

CLOCK = App("clock", version=1, populate=populate, parts=["functions", "phone", "skills", "tasks", "hard"])
