"""The bundled web tasks. A folder with a `site.py` is a site, and its `web_tasks.py` holds `TASKS`."""

import json
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gui_gym.core.task import Suite, TaskSpec

_FOLDER = Path(__file__).parent


def _exports(module: str, name: str) -> list[Any]:
    apps = sorted(path.parent.name for path in _FOLDER.glob(f"*/{module}.py"))
    return [getattr(import_module(f"{__package__}.{app}.{module}"), name) for app in apps]


@cache
def load() -> list[TaskSpec | Suite]:
    sites = _exports("site", "SITE")
    tasks = [
        replace(task, apps=sites, provenance="gui-gym")
        for listed in _exports("web_tasks", "TASKS")
        for task in listed
    ]
    suites = [Suite(path.stem, **json.loads(path.read_bytes())) for path in _FOLDER.glob("suites/web-*.json")]
    return [*tasks, *suites]
