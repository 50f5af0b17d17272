"""What an oracle sees, and the moves that oracles share. Use the moves with `yield from`."""

from collections.abc import Callable, Generator, Iterator

from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.backend import Element, Match, Query
from gui_gym.core.errors import OracleError
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import MAX_SCROLL

MAX_SCROLLS = 15


class Screen:
    """The live screen of an episode.

    Elements are named by their accessible name. Narrow a name down with `role=`, `near=` (a text in the
    same row or card) or `css=`. A name that fits no element, or several, raises `OracleError`.
    """

    def __init__(
        self, instruction: str, locate: Callable[[Query], list[Match]], t: Locale | None = None
    ) -> None:
        self.instruction = instruction
        self._locate, self._t = locate, t or Locale()

    def find_all(self, name: str | None = None, **where: str) -> list[Element]:
        """All that match, in view or a scroll away, in reading order."""
        return [match.element for match in self._locate(Query(name, **where))]

    def find(self, name: str | None = None, **where: str) -> Element:
        return self._one(Query(name, **where)).element

    def center(self, name: str | None = None, **where: str) -> Point:
        """A point that hits an element in view."""
        match = self._one(Query(name, **where))
        if match.scroll:
            raise OracleError(f"{name or where!r} is out of view: use `yield from screen.reveal(...)` first.")
        return match.point

    def reveal(self, name: str | None = None, **where: str) -> Generator[ActionDict, None, Point]:
        """Scroll until an element is in view, and return a point that hits it."""
        for _ in range(MAX_SCROLLS):
            match = self._one(Query(name, **where))
            if not match.scroll:
                return match.point
            yield self._scroll(match.point, match.scroll)
        raise OracleError(f"Scrolling does not bring {name or where!r} into view.")

    def click(self, name: str | None = None, **where: str) -> Iterator[ActionDict]:
        point = yield from self.reveal(name, **where)
        yield actions.click(*point)

    def fill(self, name: str | None, text: str, **where: str) -> Iterator[ActionDict]:
        """Replace what a field holds."""
        where = {"role": "textbox", **where}
        yield from self.click(name, **where)
        if self.find(name, **where).value:
            yield actions.key("ctrl+a")
        yield actions.type(text) if text else actions.key("backspace")

    def choose(self, name: str | None, option: str, **where: str) -> Iterator[ActionDict]:
        """Pick an option of a drop-down list."""
        point = yield from self.reveal(name, **{"role": "combobox", **where})
        yield actions.select(*point, option)

    def _scroll(self, point: Point, notches: Point) -> ActionDict:
        return actions.scroll(*point, *(min(max(n, -MAX_SCROLL), MAX_SCROLL) for n in notches))

    def _one(self, query: Query) -> Match:
        matches = self._locate(query)
        if len(matches) == 1:
            return matches[0]
        wanted = ", ".join(f"{field}={value!r}" for field, value in vars(query).items() if value is not None)
        shown = [f"{m.element.role} {m.element.name[:40]!r}" for m in (matches or self._locate(Query()))[:60]]
        raise OracleError(f"{len(matches)} elements match {wanted}. The screen has: {', '.join(shown)}")
