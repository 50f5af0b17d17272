"""Tasks in Messages."""

from gui_gym import TaskSpec

TASKS: list[TaskSpec] = []
