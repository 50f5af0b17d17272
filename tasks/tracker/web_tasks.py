"""Tasks on Tasklane."""

from gui_gym.tasks.tracker import tasks_issues

TASKS = [*tasks_issues.TASKS]
