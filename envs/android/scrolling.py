"""How a phone's oracle gets a control or a text into view: by swipes, and by loading a long list's rows."""

from collections.abc import Callable, Generator
from functools import partial

from gui_gym.apps import Moves
from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.backend import Box, Query
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import OracleError
from gui_gym.core.screen import MAX_SCROLLS
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.android.canvas import Control
from gui_gym.envs.android.paging import Pager
from gui_gym.envs.android.painter import Picture
from gui_gym.envs.android.session import PhoneSession
from gui_gym.envs.android.sketch import drawn_with, text_of
from gui_gym.envs.android.touch import SLOW_SECONDS
from gui_gym.envs.shared.apps.screen import AppScreen

_SHORTEST_SWIPE = 0.03
_FLICK_SECONDS, _MAX_FLINGS = 0.1, 100
# Where to touch a control whose middle belongs to another inside it, as shares of its width and height.
_OFF_CENTRE = [(x, y) for y in (0.5, 0.15, 0.85) for x in (0.3, 0.7, 0.1, 0.9, 0.5, 0.03)]


class ScrollingScreen(AppScreen):
    def __init__(self, env: GuiEnv, backend: PhoneBackend) -> None:
        super().__init__(env)
        self._backend = backend

    def reveal(self, name: str | None = None, **where: str) -> Generator[ActionDict, None, Point]:
        if name and self._backend.canvas.pagers and not self.find_all(name, **where):
            yield from self._load_text(where.get("near", name))
        return (yield from super().reveal(name, **where))

    @property
    def _session(self) -> PhoneSession:
        return self._backend.phone.session

    def _bring_into_view(self, text: str) -> Moves:
        yield from self._load_text(text)
        yield from super()._bring_into_view(text)

    def _load_text(self, text: str) -> Moves:
        return self._load(lambda picture: " ".join(text.split()) in text_of(picture))

    def _load(self, has_it: Callable[[Picture], bool]) -> Moves:
        """Fling a long list until the row that is wanted has loaded, if it has such a row."""
        backend = self._backend
        if not backend.canvas.pagers or has_it(backend.picture):
            return
        for name, is_below in [(each.name, side) for each in backend.canvas.pagers for side in (True, False)]:
            if has_it(drawn_with(backend.phone, partial(_rows_beyond, name, is_below))):
                for _ in range(_MAX_FLINGS):
                    pager = backend.canvas.pager_of(self._session.top, name)
                    if has_it(backend.picture) or not (pager and pager.beyond(is_below)):
                        return
                    yield self._fling(pager, is_below)

    def _fling(self, pager: Pager, is_down: bool) -> ActionDict:
        boxes = [(each.layer, each.name) for each in self._backend.canvas.scrollers]
        left, top, right, bottom = self.find(
            css=f'[data-scroll="{boxes.index((pager.layer, pager.name))}"]'
        ).box
        start, end = (top + (bottom - top) * share for share in ((0.75, 0.25) if is_down else (0.25, 0.75)))
        return actions.swipe((left + right) / 2, start, (left + right) / 2, end, _FLICK_SECONDS)

    def _number(self, fits: Callable[[Control], object]) -> int | None:
        controls = enumerate(self._backend.canvas.controls)
        return next(
            (number for number, each in controls if each.layer is self._session.top and fits(each)), None
        )

    def _reach(self, fits: Callable[[Control], object]) -> Generator[ActionDict, None, Point]:
        """Scroll until a control is in view, and return a point that hits it and no control inside it."""
        for _ in range(MAX_SCROLLS):
            own = f'[data-on="{self._number(fits)}"]'
            if not (found := self._locate(Query(css=own))):
                if not self._has_keyboard():
                    break
                yield actions.back()
            elif found[0].scroll:
                yield self._scroll(found[0].point, found[0].scroll)
            else:
                left, top, right, bottom = found[0].element.box
                inner = [match.element.box for match in self._locate(Query(css=f"{own} [data-on]"))]
                others = ((left + x * (right - left), top + y * (bottom - top)) for x, y in _OFF_CENTRE)
                free = (p for p in (found[0].point, *others) if not any(_is_in(p, box) for box in inner))
                return next(free, found[0].point)
        raise OracleError(f"A control of {self._backend.url()} cannot be brought into view.")

    def _has_keyboard(self) -> bool:
        return bool(self._session.focus and self._session.focus.keyboard)

    def _hide_keyboard(self) -> Moves:
        if self._has_keyboard():
            yield actions.back()

    def _scroll(self, point: Point, notches: Point) -> ActionDict:
        """On a phone, a match gives the finger's travel as fractions of the screen."""
        dx, dy = (n and (max(n, _SHORTEST_SWIPE) if n > 0 else min(n, -_SHORTEST_SWIPE)) for n in notches)
        seconds = SLOW_SECONDS if self._t.is_hard else 0  # where a quick one would fling
        return actions.swipe(*point, on_screen(point[0] - dx), on_screen(point[1] - dy), seconds)


def _rows_beyond(name: str, is_below: bool, pager: Pager) -> range:
    return pager.beyond(is_below) if pager.name == name else pager.span


def _is_in(point: Point, box: Box) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def on_screen(fraction: float) -> float:
    return min(max(fraction, 0), 1)
