"""Larkline, a music player. All of its tasks are held out of training."""

from gui_gym.apps import App
from gui_gym.tasks.apps.music.content import populate

MUSIC = App(
    "music",
    version=1,
    populate=populate,
    device="phone-v1",
    parts=["functions", "phone", "skills", "tasks", "hard"],
)
