"""Find what the apps' folders hold, so that a new app needs no entry in any list."""

import json
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from gui_gym.core.task import Suite, TaskSpec

# Corrections to the rules that all tasks on the bundled apps share. A task's `version=` counts only its
# own, and the two are added, so that raising either gives a new version.
APP_CORRECTIONS = 1

_FOLDER = Path(__file__).parent


def exports(module: str, name: str) -> list[Any]:
    apps = sorted(path.parent.name for path in _FOLDER.glob(f"*/{module}.py"))
    return [getattr(import_module(f"{__package__}.{app}.{module}"), name) for app in apps]


def tasks_and_suites(platform: str, apps: list[Any]) -> list[TaskSpec | Suite]:
    listed = exports(f"{platform}_tasks", "TASKS")
    return [*(on_apps(task, apps) for each in listed for task in each), *suites(platform)]


def on_apps(task: TaskSpec, apps: list[Any]) -> TaskSpec:
    return replace(task, apps=apps, provenance="gui-gym", version=task.version + APP_CORRECTIONS)


def suites(platform: str) -> list[Suite]:
    frozen = _FOLDER.glob(f"suites/{platform}-*.json")
    return [Suite(path.stem, **json.loads(path.read_bytes())) for path in frozen]
