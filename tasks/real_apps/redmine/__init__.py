"""Redmine, the project tracker, with a small company's projects. The policy is their manager."""

from gui_gym.tasks.real_apps.redmine import (
    tasks_issues,
    tasks_planning,
    tasks_project,
    tasks_questions,
    tasks_time,
)
from gui_gym.tasks.real_apps.redmine.install import APP

__all__ = ["APP", "TASKS"]

TASKS = [
    *tasks_issues.TASKS,
    *tasks_planning.TASKS,
    *tasks_time.TASKS,
    *tasks_questions.TASKS,
    *tasks_project.TASKS,
]
