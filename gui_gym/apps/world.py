"""The state of all apps in an episode."""

import copy
import datetime
import pickle
import zlib
from collections.abc import Container, Mapping
from types import SimpleNamespace
from typing import Any, TypeVar

from gui_gym.core.locale import Locale

Record = TypeVar("Record")


class World(SimpleNamespace):
    """The state of all apps in an episode, each under its name, with the language and the time."""

    t: Locale
    now: datetime.datetime

    def __deepcopy__(self, memo: Any) -> "World":
        copied: World = pickle.loads(pickle.dumps(self))  # several times as fast as copy's own walk
        return copied


class Draft(World):
    """A world to try a change on. It copies an app's state when that is first asked for."""

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, copy.deepcopy(World(part=getattr(self.original, name))).part)
        return getattr(self, name)

    def finished(self) -> World:
        """As a plain world. What is unchanged is shared, so that later comparisons of it take no time."""
        old = vars(self.original)
        return World(
            **old | {name: new for name, new in vars(self).items() if name in old and new != old[name]}
        )


def added(before: Mapping[str, Record], after: Mapping[str, Record]) -> list[Record]:
    """The records of a collection that are in `after` and were not in `before`."""
    return [record for key, record in after.items() if key not in before]


def new_id(taken: Container[str], *content: object) -> str:
    """An id for a new record, from its `content`, that is not yet `taken`.

    It tells nothing about a record's age, and typing a deleted record in again restores its id.
    """
    number = zlib.crc32(repr(content).encode())
    while f"{number:08x}" in taken:
        number += 1
    return f"{number:08x}"
