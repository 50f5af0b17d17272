"""Juniper, the online shop."""

from gui_gym.apps import App
from gui_gym.tasks.apps.shop.content import populate

SHOP = App(
    "shop",
    version=1,
    populate=populate,
    parts=["functions", "phone", "site", "skills", "tasks", "hard"],
    requires=["mail"],
)
