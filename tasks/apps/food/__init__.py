"""Munchlane, which delivers meals."""

from gui_gym.apps import App
from gui_gym.tasks.apps.food.content import populate

FOOD = App(
    "food",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "hard", "phone", "skills", "tasks"],
)
