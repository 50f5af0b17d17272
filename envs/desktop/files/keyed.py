"""Keys for lines, paragraphs and slides that survive an edit, so that a change is found where it was made."""

from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from typing import TypeVar

Item = TypeVar("Item")

_MAX_PAIRS = 2500
_ALIKE = 0.5


def numbered(items: Iterable[Item]) -> dict[str, Item]:
    return {str(number): item for number, item in enumerate(items, 1)}


def rekeyed(
    now: Mapping[str, Item], before: Mapping[str, Item], text: Callable[[Item], str]
) -> dict[str, Item]:
    """What was there before keeps its key. The second new item after item 3 is "3+2"."""
    items, old_keys = list(now.values()), list(before)
    old, new = [text(item) for item in before.values()], [text(item) for item in items]
    origins: dict[int, int] = {}
    for kind, first, last, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if last - first == end - start:
            origins.update(zip(range(start, end), range(first, last), strict=True))
        elif kind == "replace" and (last - first) * (end - start) <= _MAX_PAIRS:
            for place in range(first, last):
                likeness = {at: _likeness(old[place], new[at]) for at in range(start, end)}
                if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
                    origins[best], start = place, best + 1
    keyed, previous, count = {}, "0", 0
    for place, item in enumerate(items):
        previous, count = (old_keys[origins[place]], 0) if place in origins else (previous, count + 1)
        keyed[f"{previous}+{count}" if count else previous] = item
    return keyed


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old[:500], new[:500]).ratio()
