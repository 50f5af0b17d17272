"""The Settings app."""

from gui_gym.apps import App
from gui_gym.tasks.apps.settings.content import populate

SETTINGS = App(
    "settings", version=1, populate=populate, parts=["functions", "phone", "skills", "tasks", "hard"]
)
