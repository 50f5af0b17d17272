"""Packages that only some features need."""

from importlib import import_module
from typing import Any

from gui_gym.core.errors import SetupError


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise SetupError(
            f"{error.name} is not installed. It comes with the `{extra}` extra: in gui-gym's folder, "
            f"run pip install '.[{extra}]'"
        ) from None
