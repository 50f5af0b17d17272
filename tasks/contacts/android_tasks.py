"""Tasks in Contacts."""

from gui_gym import TaskSpec

TASKS: list[TaskSpec] = []
