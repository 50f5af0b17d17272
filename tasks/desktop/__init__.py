"""The bundled desktop tasks. Each module here that holds `TASKS` adds them."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module

from gui_gym.core.task import TaskSpec

# Corrections to the rules that all of these tasks share. They are added to each task's own `version=`.
_CORRECTIONS = 1


@cache
def load() -> list[TaskSpec]:
    modules = [import_module(module.name) for module in pkgutil.walk_packages(__path__, f"{__name__}.")]
    tasks = [task for module in modules for task in getattr(module, "TASKS", ())]
    return [replace(task, version=task.version + _CORRECTIONS) for task in tasks]
