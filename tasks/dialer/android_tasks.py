"""Tasks in Phone."""

from gui_gym import TaskSpec

TASKS: list[TaskSpec] = []
