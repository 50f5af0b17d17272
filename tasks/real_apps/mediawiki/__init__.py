"""MediaWiki, with an encyclopedia of some islands. The policy is one of its administrators."""

from gui_gym.tasks.real_apps.mediawiki import tasks_editing, tasks_reading, tasks_upkeep
from gui_gym.tasks.real_apps.mediawiki.install import APP

__all__ = ["APP", "TASKS"]

TASKS = [*tasks_editing.TASKS, *tasks_upkeep.TASKS, *tasks_reading.TASKS]
