"""Wayfinch, a city map with routes and rides."""

from gui_gym.apps import App
from gui_gym.tasks.apps.rides.content import populate

RIDES = App(
    "rides",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "hard", "phone", "skills", "tasks"],
)
