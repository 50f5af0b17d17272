"""Zoop, short videos that are swiped through. A video is a still frame."""

from gui_gym.apps import App
from gui_gym.tasks.apps.video.content import populate

VIDEO = App(
    "video",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "phone", "skills", "tasks", "hard"],
)
