"""What an oracle asks of the planner: to make a call, or to reach a screen, with clues to the way there."""

import datetime
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, Protocol
from urllib.parse import parse_qsl, unquote

from gui_gym.apps.authoring import Moves
from gui_gym.apps.world import World
from gui_gym.core.task import Evidence
from gui_gym.core.verifier import Verdict

# What using a control calls: each function's API name, with its arguments.
Calls = Sequence[tuple[str, Mapping[str, Any]]]

_TITLES = ("title", "name", "subject", "label")
_LONGEST_CLUE = 100  # characters; an address or a choice holds nothing longer


@dataclass(frozen=True)
class Aim:
    """With `accepts`, to use a control whose calls it accepts. Otherwise, to reach a screen.

    Args:
        app: Where to search.
        description: For the message if no way is found.
        fields: What fields of these names are to hold.
        about: Other values that lead there, such as ids and records.
        searches: What to try in a search field.
        address: The path, as a glob, and the query that the screen has.
        texts: What the screen holds.
        is_for_the_system: The phone's quick settings may have the control.
        most_screens: How many the search may draw before it gives up.
    """

    app: str
    description: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    about: Sequence[Any] = ()
    searches: Sequence[str] = ()
    accepts: Callable[[Calls], bool] | None = None
    address: str = ""
    texts: Sequence[str] = ()
    is_for_the_system: bool = False
    most_screens: int = 600

    @classmethod
    def at(cls, place: str) -> "Aim":
        """To reach an "app:/path?query"."""
        app, _, address = place.partition(":")
        path, query = _split(address)
        return cls(app, place, query, re.split("[/,]", ",".join([path, *query.values()])), address=address)

    @cached_property
    def strong_clues(self) -> frozenset[str]:
        """What it names outright, as an address would spell it."""
        return frozenset(word for value in (*self.fields.values(), *self.about) for word in words_of(value))

    @cached_property
    def selections(self) -> list[frozenset[str]]:
        """Its fields that hold several things, such as the files to move."""
        several = (value for value in self.fields.values() if isinstance(value, list | tuple | set))
        return [frozenset(words_of(value)) for value in several]

    @cached_property
    def details(self) -> dict[str, list[Any]]:
        """The fields of its records, by name. A record's folder or day often leads to it."""
        found: dict[str, list[Any]] = {}
        for record in self.about:
            for name, value in _fields_of(record):
                found.setdefault(name, []).append(value)
        return found

    @cached_property
    def weak_clues(self) -> frozenset[str]:
        values = (value for listed in self.details.values() for value in listed)
        return frozenset(word for value in values for word in words_of(value)) - self.strong_clues

    @cached_property
    def days(self) -> list[datetime.date]:
        values = (
            *self.fields.values(),
            *self.about,
            *(v for listed in self.details.values() for v in listed),
        )
        return [day for value in values if (day := day_of(value))]


class PlanningScreen(Protocol):
    """What the screen of a platform with apps gives an oracle."""

    def pursue(self, aim: Aim) -> Moves: ...

    def evidence(self) -> Evidence: ...

    def verdict(self) -> Verdict: ...


def is_at(address: str, wanted: str) -> bool:
    """Whether an address has a path that fits the wanted one, and all of its query. No path fits any."""
    (path, query), (glob, own) = map(_split, (address, wanted))
    return (not glob or fnmatchcase(path, glob)) and own.items() <= query.items()


def _split(address: str) -> tuple[str, dict[str, str]]:
    path, _, query = address.partition("?")
    return unquote(path), dict(parse_qsl(query))


def words_of(value: Any) -> Iterator[str]:
    """A value as the texts that stand for it in an address or a list."""
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from words_of(item)
    elif is_dataclass(value):
        yield from words_of(getattr(value, "id", None))
    elif isinstance(value, datetime.datetime):
        yield from (str(value), str(value.date()), str(value.time()))
    elif (
        value not in (None, "") and not isinstance(value, bool | Mapping) and len(str(value)) <= _LONGEST_CLUE
    ):
        yield str(value)


def day_of(value: Any) -> datetime.date | None:
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    try:
        return datetime.date.fromisoformat(value) if isinstance(value, str) and len(value) == 10 else None
    except ValueError:
        return None


def records_named(world: World, apps: Sequence[str], words: frozenset[str]) -> list[Any]:
    """These apps' records whose ids are among the words, with those that they are in or refer to."""
    index = {key: chain for app in apps for key, chain in _indexed(getattr(world, app, None), ())}
    found = {id(record): record for word in sorted(words & index.keys()) for record in index[word]}
    waiting = list(found.values())
    for record in waiting:
        for _, value in _fields_of(record):
            for other in index.get(value, ()) if isinstance(value, str) else ():
                waiting += [other] * (id(other) not in found)
                found.setdefault(id(other), other)
    return waiting


def titles_of(records: Sequence[Any]) -> list[str]:
    titles = (next(filter(None, (getattr(r, name, "") for name in _TITLES)), "") for r in records)
    return [title for title in titles if title and isinstance(title, str)]


def _indexed(state: Any, outer: tuple[Any, ...]) -> Iterator[tuple[str, tuple[Any, ...]]]:
    for _, value in _fields_of(state):
        for key, record in value.items() if isinstance(value, dict) else ():
            if is_dataclass(record):
                yield str(key), (record, *outer)
                yield from _indexed(record, (record, *outer))


def _fields_of(record: Any) -> Iterator[tuple[str, Any]]:
    return iter(vars(record).items() if is_dataclass(record) and hasattr(record, "__dict__") else ())
