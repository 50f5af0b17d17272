"""Long lists in a hard world, a page at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Paged:
    """The `rows` of the page of this `number`, of `count` pages. `first` is the first row's place, from 1."""

    rows: list[Any]
    number: int
    count: int
    first: int
    total: int

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    @classmethod
    def of(cls, items: Iterable[Any], size: int | None, asked: str) -> "Paged":
        """With no `size` there is one page. A number that names no page gives the nearest."""
        rows = list(items)
        size = size or len(rows) or 1
        count = max(1, -(-len(rows) // size))
        number = min(max(int(asked[:9]), 1), count) if asked.isdecimal() else 1
        skipped = (number - 1) * size
        return cls(rows[skipped : skipped + size], number, count, skipped + 1, len(rows))
