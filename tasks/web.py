"""The bundled web tasks. A folder with a `site.py` is a site, and its `web_tasks.py` holds `TASKS`."""

from functools import cache

from gui_gym.core.task import Suite, TaskSpec
from gui_gym.tasks.bundled import exports, tasks_and_suites


@cache
def load() -> list[TaskSpec | Suite]:
    return tasks_and_suites("web", exports("site", "SITE"))
