"""Compare two states by what a person would call their content.

Two right solutions differ in the ids and times of what they made, in the case of what they typed, in a
message's greeting or thanks, and in the order in which they added things. A form leaves just that out.
"""

import datetime
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from gui_gym.apps.authoring import folded
from gui_gym.apps.binding import Wording
from gui_gym.apps.world import World
from gui_gym.core.changes import ABSENT, Change, Path, diff, parts
from gui_gym.core.task import Evidence


def at(state: Any, path: Path) -> Any:
    for key in path:
        state = (parts(state) or {}).get(key, ABSENT)
    return state


def leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """The plain values in a part of a state, each with its path."""
    if (named := parts(value)) is None:
        yield path, value
    for key, inner in (named or {}).items():
        yield from leaves(inner, (*path, key))


def stamps_in(value: Any, path: Path, now: datetime.datetime) -> Iterator[tuple[str, str]]:
    """The app and the field of each time that was taken from the clock, and not chosen."""
    return ((place[0], place[-1]) for place, leaf in leaves(value, path) if leaf == now)


def _is_named_by(key: object, record: Any) -> bool:
    return isinstance(key, str) and (parts(record) or {}).get("id") == key


@dataclass
class Forms:
    """The forms of the parts of `state`, in a task that changes `apps` and types the texts in `typed`.

    `wordings` has the app and the field to which each of those texts goes, with what else will do there.
    """

    start: World
    state: World
    apps: Collection[str]
    typed: Collection[str]
    wordings: Sequence[tuple[str, Any, Wording]]
    stamps: Collection[tuple[str, str]]
    folds: Mapping[tuple[str, str], Callable[[Any], object]]  # by app and field
    left_out: Sequence[str]
    evidence: Evidence | None = None

    def of_part(self, path: Path) -> str:
        if path not in self._parts:
            self._parts[path] = self._of_part(path)
        return self._parts[path]

    @cached_property
    def _parts(self) -> dict[Path, str]:
        return {}

    def _of_part(self, path: Path) -> str:
        """In a list that was there before, the old items keep their order."""
        value, before = at(self.state, path), at(self.start, path)
        if value is ABSENT:  # deleting an event is no way to remove one of its guests
            depths = (n for n in range(len(path) + 1) if at(self.state, path[:n]) is ABSENT)
            return f"gone from depth {next(depths)}"
        if isinstance(value, list) and isinstance(before, list) and (path[0], path[-1]) not in self.folds:
            # In a list that the app keeps sorted, a new item's place follows from its id.
            is_sorted = list(map(str, before)) == sorted(map(str, before))
            places = [item if item in before else "new" for item in value if item in before or not is_sorted]
            return f"{places!r} + {self._form([item for item in value if item not in before], path)}"
        return self._form(value, path)

    def of_new(self, collection: Path) -> dict[Any, str]:
        """The entries that were added to a collection."""
        if collection not in self._new:
            old, now = (parts(at(state, collection)) or {} for state in (self.start, self.state))
            self._new[collection] = {
                key: self._entry(key, now[key], collection) for key in now if key not in old
            }
        return self._new[collection]

    @cached_property
    def _new(self) -> dict[Path, dict[Any, str]]:
        return {}

    @cached_property
    def _made(self) -> dict[str, tuple[Path, Any]]:
        """The new records, each with its path."""

        def within(value: Any, path: Path) -> Iterator[tuple[str, tuple[Path, Any]]]:
            if _is_named_by(path[-1], value):
                yield path[-1], (path, value)
            for key, inner in (parts(value) or {}).items():
                yield from within(inner, (*path, key))

        changes = (
            c for app in self.apps for c in diff(at(self.start, (app,)), at(self.state, (app,)), (app,))
        )
        return dict(pair for c in changes if c.before is ABSENT for pair in within(c.after, c.path))

    def _entry(self, key: Any, value: Any, parent: Path, follows_ids: bool = True) -> str:
        name = "" if _is_named_by(key, value) else "new" if key in self._made else repr(key)
        return f"{name}: {self._form(value, (*parent, key), follows_ids)}"

    def _form(self, value: Any, path: Path, follows_ids: bool = True) -> str:
        if (fold := self.folds.get((path[0], path[-1]))) and value is not ABSENT:
            return repr(fold(value))
        if inner := parts(value):
            kept = (key for key in inner if not self._is_left_out((*path, key)))
            return _bag(self._entry(key, inner[key], path, follows_ids) for key in kept)
        if isinstance(value, list | set | frozenset):
            return _bag(self._form(item, path, follows_ids) for item in value)
        is_stamp = isinstance(value, datetime.datetime) and (path[0], path[-1]) in self.stamps
        if is_stamp and self.start.now <= value <= self.state.now:
            return "now"
        if not isinstance(value, str):
            return repr(value)
        if value in self._made:
            return f"new {self._referred_to(value) if follows_ids else ''}"
        if folded(value) in self._folded:
            return f"typed {folded(value)!r}"
        own = (wording for app, field, wording in self.wordings if (app, field) == (path[0], path[-1]))
        met = (wording.text for wording in own if wording.is_met_by(value, self.evidence))
        return next((f"typed {folded(text)!r}" for text in met), repr(value))

    def _referred_to(self, key: str) -> str:
        """A new record, with how many like it were made. Two labels must not pass for the one asked for."""
        collection = self._made[key][0][:-1]
        forms = {
            other: self._form(record, where, follows_ids=False)
            for other, (where, record) in self._made.items()
            if where[:-1] == collection
        }
        return f"{forms[key]}, one of {list(forms.values()).count(forms[key])}"

    @cached_property
    def _folded(self) -> set[str]:
        return set(map(folded, self.typed))

    def _is_left_out(self, path: Path) -> bool:
        patterns = _patterns_for(path[0], tuple(self.left_out))
        return path[-1] == "id" or any(Change(path, "", None, None).is_within(each, {}) for each in patterns)


@lru_cache(maxsize=256)
def _patterns_for(app: str, patterns: tuple[str, ...]) -> list[str]:
    """All but those that begin with the name of another app."""
    return [each for each in patterns if (first := each.partition(".")[0]) == app or not first.isidentifier()]


def _bag(forms: Iterator[str]) -> str:
    return f"{{{', '.join(sorted(forms))}}}"
