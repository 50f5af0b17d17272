"""Tasklane, the project tracker."""

from gui_gym.apps import App
from gui_gym.tasks.apps.tracker.content import populate

TRACKER = App("tracker", version=1, populate=populate, parts=["functions", "site", "skills", "tasks", "hard"])
