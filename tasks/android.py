"""The bundled phone tasks. A folder's `android.py` is an app, and its `android_tasks.py` holds `TASKS`."""

from functools import cache

from gui_gym.core.task import Suite, TaskSpec
from gui_gym.tasks.bundled import exports, tasks_and_suites


@cache
def load() -> list[TaskSpec | Suite]:
    return tasks_and_suites("android", exports("android", "ANDROID"))
