"""Where each task comes from: the bundled ones, and those of all installed apps. None is imported here."""

import json
import pkgutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType

from gui_gym.apps.app import App, held_by, modules_in
from gui_gym.apps.devices import (
    DEFAULT_DEVICES,
    FACES,
    get_device,
    get_installed,
    installed,
    installed_form,
    published_tasks,
)
from gui_gym.core import plugins
from gui_gym.core.sources import NotInstalled, TaskSource
from gui_gym.core.task import Suite, TaskSpec

PROVENANCE = "gui-gym"

_HERE = Path(__file__).parent


def contents() -> list[TaskSource | Suite]:
    """What our `gui_gym.tasks` entry point gives."""
    ours = {name for name, entry in installed().items() if plugins.is_bundled(entry)}
    usual = {app for device in DEFAULT_DEVICES.values() for app in get_device(device).apps}
    return [
        *(
            TaskSource(partial(_of_bundled_app, name), list(FACES), [name], is_default=name in usual)
            for name in sorted(ours | _across_apps())
        ),
        *(
            TaskSource(partial(_of_package, platform), [platform], is_default=True)
            for platform in ("adb", "captcha", "desktop", "grounding", "multi")
        ),
        TaskSource(partial(_of_package, "grounding.basic"), ["grounding"], ["basic"]),
        TaskSource(partial(_of_package, "safety"), list(FACES), ["safety"]),
        *(TaskSource(partial(_hard_templates, name), [name], ["hard"]) for name in _modules_of("hard")),
        TaskSource(partial(_of_package, "benchmarks.miniwob"), ["web"], ["miniwob"]),
        TaskSource(partial(_of_package, "real_apps"), ["desktop", "web"], _modules_of("real_apps")),
        *(
            TaskSource(partial(_of_other_app, name), list(FACES), [name], plugin=f"{name!r} ({entry.value})")
            for name, entry in installed().items()
            if name not in ours
        ),
        *(Suite(path.stem, **json.loads(path.read_bytes())) for path in _HERE.glob("suites/*.json")),
    ]


def _of_package(name: str) -> list[TaskSpec | NotInstalled]:
    return list(pkgutil.resolve_name(f"gui_gym.tasks.{name}:load")())


def _hard_templates(platform: str) -> list[TaskSpec]:
    """Each module is a family, whose name is a tag of those of its templates that name no other."""
    tasks = [
        task
        if any(tag.startswith("family:") for tag in task.tags)
        else replace(task, tags=(*task.tags, f"family:{module.__name__.rpartition('.')[2]}"))
        for module in modules_in(f"gui_gym.tasks.hard.{platform}")
        for task in held_by([module], TaskSpec)
    ]
    return [installed_form(task, PROVENANCE) if platform in FACES else task for task in tasks]


def _of_other_app(name: str) -> list[TaskSpec]:
    return published_tasks(name, _task_modules(name))


def _of_bundled_app(name: str) -> list[TaskSpec]:
    """Its own, and those that are named after it and need other apps too."""
    own = _task_modules(name) if name in installed() else []
    across = modules_in(f"gui_gym.tasks.cross_app.{name}") if name in _across_apps() else []
    return sorted(published_tasks(name, [*own, *across], PROVENANCE), key=lambda task: task.id)


def _task_modules(name: str) -> list[ModuleType]:
    """Those of an installed app. The entry point of a device has none."""
    found = get_installed(name)
    return found.holders("tasks", TaskSpec) if isinstance(found, App) else []


def _across_apps() -> set[str]:
    return {*_modules_of("cross_app")} - {"stories"}


def _modules_of(folder: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(_HERE / folder)])]
