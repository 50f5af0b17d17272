"""Tasks on real programs that are installed only on request.

Each package here holds `TASKS`, whose ids have the package's name as their app.
"""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from gui_gym.core.sources import NotInstalled
from gui_gym.core.task import TaskSpec
from gui_gym.envs.desktop.program import all_programs
from gui_gym.envs.desktop.requirements import missing
from gui_gym.tasks.real_apps.kit import WebApp


@cache
def load() -> list[TaskSpec | NotInstalled]:
    """The tasks whose programs are here. For the others, the command that installs them."""
    absent = {app.program: app.name for app in web_apps() if missing(app.parts)}
    absent |= {p.command[0]: p.name for p in all_programs() if p.is_on_request and missing(p.parts)}
    found: list[TaskSpec | NotInstalled] = []
    for task in (task for package in _packages() for task in getattr(package, "TASKS", ())):
        names = ",".join(absent[need] for need in map(str, task.needs) if need in absent)
        found.append(NotInstalled(task.id, f"Run `gui-gym setup --apps {names}`.") if names else task)
    return found


def web_apps() -> list[WebApp]:
    return [package.APP for package in _packages() if hasattr(package, "APP")]


def _packages() -> list[ModuleType]:
    return [import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__) if each.ispkg]
