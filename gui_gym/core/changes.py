"""What changed between two states, and patterns that name parts of a state.

A state is any nest of dataclasses, namespaces, pydantic models, dicts and lists. A list whose items all
have an `id` is a collection keyed by it. Any other list is one value.
"""

import copy
import dataclasses
import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel

Path = tuple[Any, ...]


class _Absent:
    def __repr__(self) -> str:
        return "ABSENT"

    def __reduce__(self) -> str:
        return "ABSENT"  # the same object in a copy, and in another process


ABSENT: Any = _Absent()

_BECOMES = " -> "
_PLAIN = frozenset((str, int, bool, float, type(None), datetime.date, datetime.datetime))  # most of a state
_SEGMENT = re.compile(r"\[([^\]]*)\]|([^.\[\]]+)")


@dataclass(frozen=True)
class Change:
    path: Path
    label: str
    before: Any
    after: Any

    def __str__(self) -> str:
        verb = "added" if self.before is ABSENT else "removed" if self.after is ABSENT else "changed"
        return f"{self.label or 'state'} {verb}"

    def matches(self, pattern: str, params: Mapping[str, Any]) -> bool:
        """Whether the change is at or under `pattern`. `*` is any key, `+` a key that was just added.

        A pattern that ends in ` -> VALUE` covers only a change to that value.
        """
        value = _parsed(pattern)[1]
        return self.is_within(pattern, params) and (value is None or value == str(self.after))

    def is_within(self, pattern: str, params: Mapping[str, Any]) -> bool:
        """Whether the pattern names the part that changed, to whatever value."""
        # Split first and fill in later, so that a dot or a star in a parameter stays text.
        if len(segments := _parsed(pattern)[0]) > len(self.path):
            return False
        if segments and segments[0].isidentifier() and segments[0] != str(self.path[0]):
            return False  # as most do, since they are about another app
        added_at = len(self.path) - 1 if self.before is ABSENT else None
        return all(
            segment == "*" or (depth == added_at if segment == "+" else str(key) in _keys(segment, params))
            for depth, (segment, key) in enumerate(zip(segments, self.path, strict=False))
        )


@lru_cache(maxsize=4096)
def _parsed(pattern: str) -> tuple[tuple[str, ...], str | None]:
    """Split a pattern into its segments, and the value that it asks for, if any."""
    place, arrow, value = pattern.rpartition(_BECOMES)
    has_value = bool(arrow) and "]" not in value  # an arrow in brackets is part of a key
    segments = _SEGMENT.findall(place if has_value else pattern)
    return tuple(key or name for key, name in segments), value if has_value else None


def _keys(segment: str, params: Mapping[str, Any]) -> list[str]:
    """The keys that a segment names. A parameter that is a list names each of its items."""
    listed = params.get(segment[1:-1]) if segment.startswith("{") else None
    return list(map(str, listed)) if isinstance(listed, list | tuple | set) else [segment.format_map(params)]


def _has_fields(value: Any) -> bool:
    return is_dataclass(value) or isinstance(value, SimpleNamespace | BaseModel)


@cache
def _compared(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.compare)


def stamp_of(*names: str) -> dict[str, tuple[str, ...]]:
    """The `metadata` of a dataclass field, such as a time of editing, that an app sets with these others.

    It is a change of its own only where none of them differs, as after an edit that was taken back.
    """
    return {"stamp_of": names}


@cache
def _stamps(kind: Any) -> dict[str, tuple[str, ...]]:
    fields = dataclasses.fields(kind) if is_dataclass(kind) else ()
    return {field.name: field.metadata["stamp_of"] for field in fields if "stamp_of" in field.metadata}


def parts(value: Any) -> Mapping[Any, Any] | None:
    """The named parts of a value, or None if it is a leaf."""
    if type(value) in _PLAIN:
        return None
    if type(value) is dict or isinstance(value, Mapping):
        return value
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if _has_fields(value):
        fields = getattr(value, "__dataclass_fields__", None)
        names = _compared(value.__class__) if fields else vars(value)
        return {name: getattr(value, name) for name in names}
    if isinstance(value, list):
        ids = [(parts(item) or {}).get("id") for item in value]
        if all(isinstance(key, str | int) for key in ids) and len(set(ids)) == len(ids):
            return dict(zip(ids, value, strict=True))
    return None


def diff(before: Any, after: Any, path: Path = (), label: str = "") -> Iterator[Change]:
    """Yield the smallest parts that differ."""
    if before == after:
        return
    old, new = parts(before), parts(after)
    if old is None or new is None:
        yield Change(path, label, before, after)
        return
    stamps = _stamps(after.__class__)
    for key in {**old, **new}:
        was, now = old.get(key, ABSENT), new.get(key, ABSENT)
        if was is now or was == now:
            continue
        if key in stamps and any(old.get(name) != new.get(name) for name in stamps[key]):
            continue
        inner = str(key) if not label else f"{label}.{key}" if _has_fields(after) else f"{label}[{key}]"
        yield from diff(was, now, (*path, key), inner)


def replaced(state: Any, path: Path, value: Any) -> Any:
    """A copy of the state with one part set, or removed if `value` is ABSENT. The rest is shared."""
    if not path:
        return value
    key, inner = path[0], dict(parts(state) or {})
    inner[key] = replaced(inner.get(key), path[1:], value)
    if _has_fields(state):
        clone = copy.copy(state)
        object.__setattr__(clone, key, inner[key])
        return clone
    if inner[key] is ABSENT:
        del inner[key]
    return list(inner.values()) if isinstance(state, list) else inner
