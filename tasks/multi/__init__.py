"""The bundled tasks for several devices. Each module here that holds `TASKS` adds them."""

import pkgutil
from functools import cache
from importlib import import_module

from gui_gym.core.task import Suite, TaskSpec
from gui_gym.tasks.bundled import suites


@cache
def load() -> list[TaskSpec | Suite]:
    modules = [import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return [*(task for module in modules for task in getattr(module, "TASKS", ())), *suites("multi")]
