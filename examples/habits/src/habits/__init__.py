"""A habit tracker."""

from gui_gym.apps import App
from habits.state import populate

HABITS = App("habits", version=1, populate=populate, parts=["functions", "phone", "site", "skills", "tasks"])
