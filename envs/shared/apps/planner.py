"""Find the way through an app to an oracle's aim, from what its controls say that they do.

The search knows no app. It tries controls on sketches, which are screens that no browser draws, and it
prefers those that bring one of the aim's clues into the address, a pop-up or a field.
"""

import heapq
import itertools
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl

from gui_gym.apps.aims import Aim, Calls, day_of, is_at, words_of
from gui_gym.core.errors import OracleError

# In actions: what a clue is worth, and what it costs to try yet another screen like one that was tried.
_STRONG_CLUE, _WEAK_CLUE, _REPEAT, _ASTRAY = 1.0, 0.4, 1.2, 3.0
_SEARCH = 2.0  # how much further a search field may lead, before a long list is paged through
_WHOLE_LISTS = 8  # about how many times as long a screen takes with all of its rows


@dataclass(frozen=True)
class Use:
    """One thing that a person can do on a screen, and about how many actions that takes.

    `how` is a gesture, with the control's intents as `what`, or "fill", with a field's name and its `value`.
    A platform may have others. One that `is_far` is deep in a long list, so a search may do better.
    """

    how: str
    what: Any = None
    value: Any = None
    cost: float = 1.0
    is_far: bool = False


class Sketch(ABC):
    """A screen in a search. Using it gives another, and changes no app's data."""

    app: str
    address: str

    @property
    @abstractmethod
    def kind(self) -> Hashable:
        """The same for all screens of one route with the same thing open on top."""

    @abstractmethod
    def choices(self) -> Mapping[str, Any]:
        """By name, what was chosen on the way here: the address's parts, and all that was entered."""

    @abstractmethod
    def uses(self, aim: Aim) -> Iterator[Use]:
        """All that can be done here. Fields are filled only with what the aim gives."""

    @abstractmethod
    def after(self, use: Use) -> "tuple[Sketch, Calls]":
        """Where a use leads, and the functions that it would call."""

    @abstractmethod
    def text(self) -> str:
        """All that the screen says, also out of view."""

    @abstractmethod
    def holds(self, name: str, value: Any) -> bool:
        """Whether a field, or another choice of this name, has this value."""

    def versions(self, aim: Aim) -> "Sequence[Sketch]":
        """What to search from, in turn. One that leaves out rows which the aim does not name is quicker."""
        return [self]

    def signature(self) -> Hashable:
        return self.app, self.address, self.kind, repr(sorted(self.choices().items()))


_Route = tuple[tuple[Sketch, Use], ...]  # each use with the screen that it is made on


def find_route(start: Sketch, aim: Aim) -> list[Use]:
    """The uses that lead from a screen to the aim. Raises `OracleError` if the search finds none."""
    for number, version in enumerate(start.versions(aim)):
        most = aim.most_screens // _WHOLE_LISTS if number else aim.most_screens
        if (route := _search(version, aim, most)) is not None:
            return route
    raise OracleError(f"The planner finds no way through {aim.app} to {aim.description:.300}.")


def _search(start: Sketch, aim: Aim, most_screens: int) -> list[Use] | None:
    order, seen, crowds = itertools.count(), {start.signature()}, Counter[Hashable]()
    nearest: dict[Hashable, tuple[float, int]] = {}
    waiting: list[tuple[float, int, float, Sketch, _Route]] = [(0, next(order), 0, start, ())]
    far: tuple[float, _Route] | None = None  # a way that is found, which a search may yet better
    for _ in range(most_screens):
        if not waiting or (far and far[0] <= waiting[0][0]):
            break
        own_rank, _, cost, sketch, route = heapq.heappop(waiting)
        seen.add(sketch.signature())
        if not aim.accepts and _is_reached(sketch, aim):
            return _without_idle_fills(route, sketch, aim)
        for use in sorted(sketch.uses(aim), key=lambda use: use.cost):
            after, calls = sketch.after(use)
            if calls:
                if aim.accepts and not (far and use.is_far) and aim.accepts(calls):
                    if not use.is_far:
                        return _without_idle_fills((*route, (sketch, use)), sketch, aim)
                    far = own_rank + _SEARCH, (*route, (sketch, use))
            elif (signature := after.signature()) not in seen:
                choices = after.choices()
                marks, worth = _marks(choices, aim)
                alike = after.kind, marks, use.is_far
                if not use.is_far:
                    seen.add(signature)
                # A screen that is nearer to the day, or on which less else was chosen, is no repeat.
                gap = _days_apart(choices, aim), len(choices)
                is_nearer = alike not in nearest or gap < nearest[alike]
                nearest[alike] = gap if is_nearer else nearest[alike]
                repeats = 0 if is_nearer or use.how == "back" else crowds[alike]
                crowds[alike] += 1
                is_astray = _is_narrowed(after, aim) or (after.app != aim.app and not aim.is_for_the_system)
                rank = cost + use.cost - worth + _REPEAT * repeats + _ASTRAY * is_astray
                heapq.heappush(waiting, (rank, next(order), cost + use.cost, after, (*route, (sketch, use))))
    return _without_idle_fills(far[1], far[1][-1][0], aim) if far else None


def _without_idle_fills(route: _Route, last: Sketch, aim: Aim) -> list[Use]:
    """A clue is worth typing into any field of its name, also on a page that the route then leaves."""
    uses = [use for _, use in route]
    for index, (sketch, use) in reversed(list(enumerate(route))):
        if use.how == "fill" and sketch.kind != last.kind and _leads_there(sketch, uses[index + 1 :], aim):
            del uses[index]
    return uses


def _leads_there(sketch: Sketch, route: Sequence[Use], aim: Aim) -> bool:
    calls: Calls = ()
    for use in route:
        if calls or not any(replace(each, cost=use.cost) == use for each in sketch.uses(aim)):
            return False
        sketch, calls = sketch.after(use)
    return bool(calls and aim.accepts(calls)) if aim.accepts else not calls and _is_reached(sketch, aim)


def is_same(found: Any, wanted: Any) -> bool:
    """Whether a field's value is the wanted one, as text if need be."""
    return bool(found == wanted) or as_text(found) == as_text(wanted)


def as_text(value: Any) -> str:
    """A value as it is typed."""
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def _is_reached(sketch: Sketch, aim: Aim) -> bool:
    return (
        sketch.app == aim.app
        and is_at(sketch.address, aim.address)
        and all(sketch.holds(name, value) for name, value in aim.fields.items())
        and all(" ".join(text.split()) in sketch.text() for text in aim.texts)
    )


def _is_narrowed(sketch: Sketch, aim: Aim) -> bool:
    """Whether it is the page to look at, with a further filter that may hide what is to be seen."""
    if not (aim.address and "?" in sketch.address and is_at(sketch.address, aim.address.partition("?")[0])):
        return False
    further = (value for name, value in parse_qsl(sketch.address.partition("?")[2]) if name not in aim.fields)
    return any(value in aim.strong_clues or value in aim.weak_clues for value in further)


def _marks(choices: Mapping[str, Any], aim: Aim) -> tuple[frozenset[Hashable], float]:
    """What a screen's choices have in common with the aim, and what that is worth."""
    marks: set[Hashable] = set()
    worth: dict[str, float] = {}  # by clue, since one counts once wherever it stands
    for name, value in choices.items():
        listed = value.split(",") if isinstance(value, str) else ()  # as an address holds several ids
        words, wanted = {*words_of(value), *words_of(listed)}, aim.fields.get(name)
        is_several = isinstance(value, list | tuple | set) or len(listed) > 1
        if is_several and (meant := next((each for each in aim.selections if each & words), None)):
            # In any order, a selection is the same, and one item too many spoils it.
            extra = len({*words_of(listed or value)} - meant)
            marks.add((name, len(words & meant), extra))
            worth |= dict.fromkeys(words & meant, _STRONG_CLUE) | {name: -_STRONG_CLUE * extra}
            continue
        for clues, each in ((aim.strong_clues, _STRONG_CLUE), (aim.weak_clues, _WEAK_CLUE)):
            marks |= {(name, word) for word in words & clues}
            worth |= dict.fromkeys(words & clues, each)
        if name not in aim.fields:
            continue
        if is_same(value, wanted):
            marks.add(name)
            worth[min(words, default=name)] = max(_STRONG_CLUE, 0.9 * len(as_text(wanted)) * _is_keyed(value))
        elif isinstance(value, list | tuple | set):  # items are ticked and unticked one by one
            marks.add((name, extra := len(words - aim.strong_clues)))
            worth[name] = -_STRONG_CLUE * extra
        elif isinstance(value, str) and value and as_text(wanted).startswith(value):  # as on a keypad
            marks.add((name, value))
            worth[name] = 0.9 * len(value)
    return frozenset(marks), sum(worth.values())


def _is_keyed(value: Any) -> bool:
    return isinstance(value, str) and value.isdecimal()


def _days_apart(choices: Mapping[str, Any], aim: Aim) -> float:
    days = [day for value in choices.values() if (day := day_of(value))] if aim.days else []
    return min((abs((day - wanted).days) for day in days for wanted in aim.days), default=math.inf)
