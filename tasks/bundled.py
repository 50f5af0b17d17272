"""The tasks of the installed apps, and the frozen suites."""

import json
from functools import cache
from pathlib import Path

from gui_gym.apps import App, get_app
from gui_gym.apps.app import held_by, modules_in
from gui_gym.apps.devices import get_installed, installed
from gui_gym.apps.tasks import installed_form
from gui_gym.core import plugins
from gui_gym.core.task import Suite, TaskSpec

PROVENANCE = "gui-gym"


def android() -> list[TaskSpec | Suite]:
    return [*(task for task in _on_bundled_apps() if task.platform == "android"), *suites("android")]


def web() -> list[TaskSpec | Suite]:
    return [*(task for task in _on_bundled_apps() if task.platform == "web"), *suites("web")]


def of_other_apps() -> list[TaskSpec]:
    """Those of the apps that other packages install. One that is broken only warns."""
    tasks = []
    for name, entry in installed().items():
        with plugins.skipped_if_broken(entry):
            if not plugins.is_bundled(entry) and isinstance(get_installed(name), App):
                tasks += [installed_form(task) for task in get_app(name).contents("tasks", TaskSpec)]
    return tasks


def suites(platform: str) -> list[Suite]:
    frozen = Path(__file__).parent.glob(f"suites/{platform}-*.json")
    return [Suite(path.stem, **json.loads(path.read_bytes())) for path in frozen]


@cache
def _on_bundled_apps() -> list[TaskSpec]:
    ours = (get_installed(name) for name, entry in installed().items() if plugins.is_bundled(entry))
    own = [task for app in ours if isinstance(app, App) for task in app.contents("tasks", TaskSpec)]
    across = held_by(modules_in("gui_gym.tasks.cross_app"), TaskSpec)
    return [installed_form(task, PROVENANCE) for task in sorted({*own, *across}, key=lambda task: task.id)]
