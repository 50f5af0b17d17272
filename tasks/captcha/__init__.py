"""The CAPTCHA types. Each subfolder is a family, and each module in it holds one `TASK`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from gui_gym.core.task import TaskSpec


@cache
def load() -> list[TaskSpec]:
    files = sorted(Path(__file__).parent.glob("[a-z]*/[a-z]*.py"))
    return [import_module(f"{__name__}.{file.parent.name}.{file.stem}").TASK for file in files]
