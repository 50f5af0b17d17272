"""Kestrel Rail, which sells train tickets. The whole app is held out of training."""

from gui_gym.apps import App
from gui_gym.tasks.apps.trains.content import populate

TRAINS = App(
    "trains",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "hard", "phone", "skills", "tasks"],
)
