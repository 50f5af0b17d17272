"""Long lists in a hard world. Only a stretch of one is drawn, and scrolling moves that stretch along."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gui_gym.envs.android.session import Layer, Stretch

PAGE_SIZE = 20
_PAGES_KEPT = 2


@dataclass(eq=False)
class Pager:
    """One list in one drawing. `name` is that of its scroller, and with `from_end` it opens at its end."""

    layer: Layer
    name: str
    items: Sequence[Any]
    size: int
    from_end: bool

    def __post_init__(self) -> None:
        total, old = len(self.items), self.layer.stretches.get(self.name)
        entered = repr([draft for draft in self.layer.drafts.items() if draft[0] != "selected"])
        self.stretch = Stretch(0, self.size, total, entered)
        if old and old.total != total and old.entered != entered:  # a search or a filter gave another list
            del self.layer.stretches[self.name]
            self.layer.scrolls.pop(self.name, None)
        elif old:
            first = min(old.first, max(total - self.size, 0))
            self._keep(first=first, stop=first + old.stop - old.first)

    @property
    def span(self) -> range:
        """The places in the list of the items that are drawn."""
        total = len(self.items)
        first, stop = self.stretch.first, min(self.stretch.stop, total)
        return range(total - stop, total - first) if self.from_end else range(first, stop)

    def beyond(self, is_below: bool) -> range:
        """The places of those that are not drawn, on one side."""
        return range(self.span.stop, len(self.items)) if is_below else range(self.span.start)

    def load(self, is_below: bool) -> None:
        """Add a page on that side."""
        if is_below != self.from_end:
            self._keep(stop=self.stretch.stop + self.size)
        else:
            self._keep(first=max(self.stretch.first - self.size, 0))

    def drop(self, is_below: bool) -> bool:
        """Take a page from that side, unless there are few. Returns whether it did."""
        first, stop = self.stretch.first, self.stretch.stop
        if stop - first <= _PAGES_KEPT * self.size:
            return False
        if is_below != self.from_end:
            self._keep(stop=stop - self.size)
        else:
            self._keep(first=first + self.size)
        return True

    def _keep(self, **ends: Any) -> None:
        self.stretch = self.layer.stretches[self.name] = replace(self.stretch, **ends)


# Gives the places of the items to draw. Only an oracle's sketches draw others than the user's.
Rows = Callable[[Pager], Iterable[int]]


def loaded_rows(pager: Pager) -> range:
    return pager.span


def all_rows(pager: Pager) -> range:
    return range(len(pager.items))
