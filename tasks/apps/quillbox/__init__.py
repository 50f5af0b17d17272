"""Quillbox: a folder that all devices share, and its site."""

from gui_gym.apps import App
from gui_gym.tasks.apps.quillbox.state import populate

QUILLBOX = App(
    "quillbox", version=1, populate=populate, parts=["functions", "site"], requires=["messages", "files"]
)
