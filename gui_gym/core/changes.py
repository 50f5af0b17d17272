"""What changed between two states, and patterns that name parts of a state.

A state is any nest of dataclasses, namespaces, pydantic models, dicts and lists. A list whose items all
have an `id` is a collection keyed by it. Any other list is one value.
"""

import copy
import dataclasses
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel

Path = tuple[Any, ...]
ABSENT: Any = type("Absent", (), {"__repr__": lambda self: "ABSENT"})()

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
        """Whether the change is at or under `pattern`. `*` is any key, `+` a key that was just added."""
        # Split first and fill in later, so that a dot or a star in a parameter stays text.
        if len(segments := _segments(pattern)) > len(self.path):
            return False
        if segments and segments[0].isidentifier() and segments[0] != str(self.path[0]):
            return False  # as most do, since they are about another app
        added_at = len(self.path) - 1 if self.before is ABSENT else None
        return all(
            segment == "*" or (depth == added_at if segment == "+" else str(key) in _keys(segment, params))
            for depth, (segment, key) in enumerate(zip(segments, self.path, strict=False))
        )


@lru_cache(maxsize=4096)
def _segments(pattern: str) -> tuple[str, ...]:
    return tuple(key or name for key, name in _SEGMENT.findall(pattern))


def _keys(segment: str, params: Mapping[str, Any]) -> list[str]:
    """The keys that a segment names. A parameter that is a list names each of its items."""
    listed = params.get(segment[1:-1]) if segment.startswith("{") else None
    return list(map(str, listed)) if isinstance(listed, list | tuple | set) else [segment.format_map(params)]


def _has_fields(value: Any) -> bool:
    return is_dataclass(value) or isinstance(value, SimpleNamespace | BaseModel)


@cache
def _compared(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.compare)


def parts(value: Any) -> Mapping[Any, Any] | None:
    """The named parts of a value, or None if it is a leaf."""
    if isinstance(value, Mapping):
        return value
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
    for key in {**old, **new}:
        inner = str(key) if not label else f"{label}.{key}" if _has_fields(after) else f"{label}[{key}]"
        yield from diff(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key), inner)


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
