"""Posy, a social feed of picture posts."""

from gui_gym.apps import App
from gui_gym.tasks.apps.feed.content import populate

FEED = App(
    "feed",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "phone", "skills", "tasks", "hard"],
)
