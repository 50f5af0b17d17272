"""Farwing, the app for booking flights and hotels."""

from gui_gym.apps import App
from gui_gym.tasks.apps.travel.content import populate

TRAVEL = App(
    "travel",
    version=1,
    populate=populate,
    parts=["functions", "phone", "site", "skills", "tasks", "hard"],
    requires=["mail"],
)
