"""Notes and checklists."""

from gui_gym.apps import App
from gui_gym.tasks.apps.notes.content import populate

NOTES = App("notes", version=1, populate=populate, parts=["functions", "phone", "skills", "tasks", "hard"])
