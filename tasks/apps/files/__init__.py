"""The files under /sdcard, photos among them."""

from gui_gym.apps import App
from gui_gym.tasks.apps.files.content import populate

FILES = App("files", version=1, populate=populate, parts=["functions", "phone", "skills", "tasks", "hard"])
