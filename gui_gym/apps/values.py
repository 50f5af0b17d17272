"""What a step names: a record, a text, an option, a date. Each can be drawn, read from a file, and said.

A function given here takes by name what it needs of `world`, `t`, `rng` and the step's earlier values.
"""

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, Protocol

from pydantic import TypeAdapter, ValidationError

from gui_gym.apps.world import World
from gui_gym.core.locale import Locale
from gui_gym.core.task import DEFAULT_CLOCK, call_with
from gui_gym.core.translations import Text, _

Known = Mapping[str, Any]
Group = tuple[str, Sequence[Any]]  # what an instruction calls them, and all the records that this means

NOTHING: Mapping[str, Any] = MappingProxyType({})

_LISTED = 12
# Up to which hour each is said. Some languages have more of them than English has.
_PARTS_OF_THE_DAY = (
    (5, _("{time} AM", "night")),
    (12, _("{time} AM")),
    (13, _("{time} PM", "noon")),
    (18, _("{time} PM")),
    (24, _("{time} PM", "evening")),
)


class Value(Protocol):
    def draw(self, rng: Random, world: World, known: Known) -> Any:
        """As a file holds it, or None if there is none. Both languages must use `rng` alike."""

    def read(self, raw: Any, world: World, known: Known) -> Any:
        """Raises `ValueError`, with a message for the file's author."""

    def spell(self, value: Any, t: Locale) -> str: ...

    def described(self) -> str:
        """For the catalog."""


def given(function: Callable[..., Any], world: World, known: Known, **more: Any) -> Any:
    return call_with(function, **{"world": world, "t": world.t, **more, **known})


def entry_for(text: str, table: Mapping[Any, Any], t: Locale) -> Any:
    """What a table with marked texts as its keys has for a `text` in the language `t`, or None."""
    found = next((entry for key, entry in table.items() if t(key) == text), None)
    return t(found) if isinstance(found, Text) else found


def quote(text: str, t: Locale) -> str:
    return t('"{text}"', text=text)


def say_time(time: datetime.time, t: Locale) -> str:
    hour = f"{time.hour % 12 or 12}:{time.minute:02}"
    return t(next(words for before, words in _PARTS_OF_THE_DAY if time.hour < before), time=hour)


_IT = _("it")


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of record, which steps name by its title.

    Args:
        name: What the catalog and error messages call it.
        records: Gives all that a person could mean by a title, in an order that all languages share.
        title: Gives a record's title.
        noun: How an instruction names one, with {} for the title.
        again: How it names one that it has just named.
        pronoun: The same, where nothing else could be meant.
        groups: Gives the sets that a batch may act on, each with the words for it.
    """

    name: str
    records: Callable[..., Iterable[Any]]
    title: Callable[[Any], str]
    noun: str
    again: str
    pronoun: str = _IT
    groups: Callable[..., Iterable[Group]] = lambda: ()

    def find(self, wanted: Any, world: World, known: Known) -> Any:
        """This world's copy of a record, which a task's author names by itself, its id or its title."""
        key = getattr(wanted, "id", wanted)
        found = [
            record for record in given(self.records, world, known) if getattr(record, "id", record) == key
        ]
        if found or isinstance(wanted, str):
            return found[0] if found else self.read(wanted, world, known)
        return self.read(self.title(wanted), world, known)

    def draw(self, rng: Random, world: World, known: Known) -> str | None:
        records = list(given(self.records, world, known))
        return self.title(rng.choice(records)) if records else None

    def read(self, raw: Any, world: World, known: Known) -> Any:
        records, wanted = list(given(self.records, world, known)), str(raw).strip().casefold()
        found = [record for record in records if self.title(record).strip().casefold() == wanted]
        if len(found) > 1:
            raise ValueError(f"{raw!r:.80} names {len(found)} records in this world, so it is ambiguous")
        if not found:
            some = ", ".join(repr(self.title(record)) for record in records[:_LISTED]) or "none"
            raise ValueError(
                f"there is no {self.name} {raw!r:.80} in this world. Some that there are: {some}"
            )
        return found[0]

    def spell(self, value: Any, t: Locale) -> str:
        return t(self.noun).format(self.title(value))

    def described(self) -> str:
        return f"the name of a {self.name}"


@dataclass(frozen=True, eq=False)
class Words:
    """Text that is typed, and compared but for its case, spacing and final full stop.

    Args:
        pool: The texts to draw from, or a function that draws one.
        is_quoted: Whether an instruction puts it in quotes.
        is_message: It goes to a person, so it may also have a greeting or thanks.
    """

    pool: Sequence[str] | Callable[..., str | None]
    is_quoted: bool = True
    is_message: bool = False

    def draw(self, rng: Random, world: World, known: Known) -> Any:
        if callable(self.pool):
            return given(self.pool, world, known, rng=rng)
        return world.t(rng.choice(self.pool))

    def read(self, raw: Any, world: World, known: Known) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int) or not (text := str(raw).strip()):
            raise ValueError(f"it is a text, not {raw!r:.80}")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            raise ValueError("it is one line of text, with no control characters")
        return text

    def spell(self, value: str, t: Locale) -> str:
        return quote(value, t) if self.is_quoted else value

    def described(self) -> str:
        return "text"


@dataclass(frozen=True, eq=False)
class Option:
    """One of a few values. `words` has how an instruction says each."""

    words: Mapping[Any, str]

    def draw(self, rng: Random, world: World, known: Known) -> Any:
        return rng.choice(list(self.words))

    def read(self, raw: Any, world: World, known: Known) -> Any:
        for value in self.words:
            if str(value).casefold() == str(raw).strip().casefold():
                return value
        raise ValueError(f"it is {self.described()}, not {raw!r:.80}")

    def spell(self, value: Any, t: Locale) -> str:
        return t(self.words[value])

    def described(self) -> str:
        return f"one of {', '.join(map(str, self.words))}"


@dataclass(frozen=True, eq=False)
class Drawn:
    """A date, a time or a number.

    Args:
        type: Its type. A task file holds the value as pydantic writes that type.
        source: Draws one.
        say: Words it for an instruction, given the value and the language.
    """

    type: Any
    source: Callable[..., Any]
    say: Callable[[Any, Locale], str] | None = None

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    def draw(self, rng: Random, world: World, known: Known) -> Any:
        value = given(self.source, world, known, rng=rng)
        return None if value is None else self._adapter.dump_python(value, mode="json")

    def read(self, raw: Any, world: World, known: Known) -> Any:
        is_moment = self.type in (datetime.date, datetime.time)
        try:
            # A number would be taken for seconds, and 7:30 for no time at all.
            value = self._adapter.validate_python(str(raw).strip().zfill(5) if is_moment else raw)
        except ValidationError as error:
            raise ValueError(
                f"it is {self.described()}, not {raw!r:.80} ({error.errors()[0]['msg']})"
            ) from None
        if is_moment and (
            not isinstance(raw, str) or raw.strip().isdigit() or getattr(value, "tzinfo", None)
        ):
            raise ValueError(f"it is {self.described()}, not {raw!r:.80}")
        return value

    def spell(self, value: Any, t: Locale) -> str:
        if self.say:
            return self.say(value, t)
        if isinstance(value, datetime.date):
            return t.date(value, year=value.year != DEFAULT_CLOCK.year)
        return say_time(value, t) if isinstance(value, datetime.time) else str(value)

    def described(self) -> str:
        examples = {datetime.date: "a date such as 2026-03-20", datetime.time: "a time such as 19:30"}
        return examples.get(self.type, "a number")
