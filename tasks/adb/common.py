"""What the tasks for stock Android share."""

import shlex
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from gui_gym import TaskSpec, actions
from gui_gym.core.action import ActionDict

Row = TypeVar("Row")


def stock(
    name: str, instruction: str | Mapping[str, str], split: str, rating: str, **fields: Any
) -> TaskSpec:
    """Screens differ from version to version, so there is no oracle. A `shortcut` solves it in the shell."""
    steps = {"easy": 15, "medium": 25, "hard": 35}[rating]
    tags = [rating, *fields.pop("tags", ())]
    return TaskSpec(f"adb/{name}", instruction, split=split, tags=tags, max_steps=steps, clock=None, **fields)


def shell(*commands: Sequence[str]) -> ActionDict:
    return actions.cli(" && ".join(map(shlex.join, commands)))


def same_words(one: str, other: str) -> bool:
    """Keyboards capitalise and add spaces by themselves, and apps join the parts of a name as they like."""
    return _folded(one) == _folded(other)


def added(before: Mapping[int, Row], after: Mapping[int, Row]) -> list[Row]:
    return [row for key, row in after.items() if key not in before]


def sql_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def sql_is_named(column: str, name: str) -> str:
    """Case and spaces do not count, as for the checkpoints."""
    return f"lower(replace({column},' ',''))={sql_text(name.lower().replace(' ', ''))}"


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
