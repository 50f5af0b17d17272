"""Options that several commands take."""

import contextlib
import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from gui_gym import UsageError
from gui_gym.core.difficulty import level_of


def optional(help: str, default: object = None, **limits: Any) -> Any:
    """An option that defaults to None, so that a command can tell whether it was given."""
    return typer.Option(help=help, show_default=False if default is None else str(default), **limits)


def refuse(options: Mapping[str, object], subject: str) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise UsageError(f"{subject} does not go with --{given[0]}.")


Difficulty = Annotated[str | None, optional("medium or hard. For CAPTCHAs also easy, or 0 to 1.", "medium")]
Ray = Annotated[str | None, optional("Run the envs on Ray: its address, auto, or local to start one.")]
Server = Annotated[
    list[str] | None, optional("Run the envs on `gui-gym serve`: its URL. Repeat it for more.")
]


def read_difficulty(text: str | None) -> float | None:
    if text is None:
        return None
    level: str | float = text
    with contextlib.suppress(ValueError, TypeError):
        level = float(text)
    return level_of(level)


def read_size(text: object) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"(\d{1,6})\s*[xX×,]\s*(\d{1,6})", str(text).strip("[] "))):
        raise UsageError(f"--size is a width and a height, such as 1280x720, not {text!r}.")
    return int(sides[1]), int(sides[2])


Platform = Annotated[str, typer.Option(help="android or web.")]


def read_platform(text: str) -> str:
    if (platform := text.strip().lower()) not in ("android", "web"):
        raise UsageError(f"--platform is android or web, whose apps have functions, not {text!r}.")
    return platform
