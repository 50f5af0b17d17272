"""A phone or a tablet: fingers in place of the mouse, on a page that may be zoomed.

A page with no viewport tag is laid out 980 pixels wide and shrunk to fit, and a pinch zooms any page.
"""

import contextlib
import time
from dataclasses import dataclass, replace

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.backend import Match, Query
from gui_gym.core.errors import ActionError
from gui_gym.envs.shared.browser.channel import CommandFailed
from gui_gym.envs.shared.browser.elements import PIXELS_PER_NOTCH, find_elements, select_option
from gui_gym.envs.shared.browser.tab import GYM, Tab, Viewport
from gui_gym.envs.web.controls import DEFAULT_SECONDS, Controls, _as_date

_MOVES = 10
_TAP_SECONDS, _REST_SECONDS = 0.05, 1.0
_PINCH_SLOP = 18  # how far each finger moves before the browser sees a pinch
# Chromium takes an emulated touch of any length for a tap. On a phone, a long one ends in no click, and
# Android tells the page of it by `contextmenu`.
_AWAIT_LONG_PRESS = f"""(() => {{
    const {{signal}} = ({GYM}.longPress = new AbortController());
    const options = {{capture: true, passive: false, signal}};
    addEventListener('touchstart', (start) => {{
        const [target] = start.composedPath(), {{clientX, clientY}} = start.touches[0];
        const spreads = {{bubbles: true, cancelable: true, composed: true}};
        const menu = new PointerEvent('contextmenu', {{clientX, clientY, pointerType: 'touch', ...spreads}});
        setTimeout(() => {{
            if (signal.aborted) return;
            addEventListener('touchend', (end) => end.preventDefault(), options);
            if (/Android/.test(navigator.userAgent)) target.dispatchEvent(menu);
        }}, 500);
    }}, options);
}})()"""


@dataclass(frozen=True)
class View:
    """The part of the layout that is on screen, in CSS pixels."""

    left: float
    top: float
    width: float
    height: float
    layout: Viewport

    @classmethod
    def of(cls, tab: Tab) -> "View":
        metrics = tab.call("Page.getLayoutMetrics")
        seen, layout = metrics["cssVisualViewport"], metrics["cssLayoutViewport"]
        left, top, width, height = (
            seen[name] for name in ("offsetX", "offsetY", "clientWidth", "clientHeight")
        )
        return cls(left, top, width, height, Viewport(layout["clientWidth"], layout["clientHeight"]))

    def on_screen(self, x: float, y: float) -> Point:
        """From fractions of the layout to fractions of the screen."""
        return (x * self.layout.width - self.left) / self.width, (
            y * self.layout.height - self.top
        ) / self.height


def find_on_screen(tab: Tab, query: Query | None, as_seen: bool) -> list[Match]:
    view, matches = View.of(tab), []
    for match in find_elements(tab, view.layout, query, as_seen):
        box = match.element.box
        left, top, right, bottom = (*view.on_screen(*box[:2]), *view.on_screen(*box[2:]))
        (x, y), scroll = view.on_screen(*match.point), match.scroll
        if not query:
            left, top, right, bottom = max(left, 0), max(top, 0), min(right, 1), min(bottom, 1)
            if left >= right or top >= bottom:
                continue
        elif not (0 <= x < 1 and 0 <= y < 1):  # a pinch has put it out of view
            scroll = (x - 0.5) * view.width / PIXELS_PER_NOTCH, (y - 0.5) * view.height / PIXELS_PER_NOTCH
            x = y = 0.5
        matches.append(Match(replace(match.element, box=(left, top, right, bottom)), (x, y), scroll))
    return matches


class TouchControls(Controls):
    """What no finger can do, such as MOVE or SCROLL, is done by a mouse."""

    _view: View
    _last_tap = 0.0

    def _perform(self, action: Action) -> None:
        self._view = view = View.of(tab := self.window.tab)
        point, end = self._pixel(action.point), self._pixel(action.end)
        match action.type:
            case ActionType.CLICK | ActionType.DOUBLE_CLICK:
                self._tap(point, times=1 if action.type is ActionType.CLICK else 2)
            case ActionType.LONG_PRESS:
                self._hold(point, action.duration or DEFAULT_SECONDS)
            case ActionType.SWIPE | ActionType.DRAG:
                self._slide(point, end, pause=action.duration if action.type is ActionType.DRAG else 0)
            case ActionType.PINCH:
                self._pinch(point, 2 ** action.scroll[1])
            case ActionType.SELECT:
                in_layout = point[0] + view.left, point[1] + view.top
                problem = select_option(tab, view.layout, in_layout, action.text, _as_date(action.text))
                if problem != "":
                    raise ActionError(problem or "There is no list or date field at that point.")
            case _:
                super()._perform(action)

    def _pixel(self, point: Point) -> Point:
        (x, y), screen = super()._pixel(point), self.window.options.viewport
        return x * self._view.width / screen.width, y * self._view.height / screen.height

    def _tap(self, point: Point, times: int) -> None:
        """Dated well after the last, or two quick steps would be one double tap."""
        self._last_tap = max(self._last_tap + _REST_SECONDS, time.time())
        for kind in ("touchStart", "touchEnd") * times:
            self._last_tap += _TAP_SECONDS
            self._touch(kind, *[point] * (kind == "touchStart"), timestamp=self._last_tap)

    def _hold(self, point: Point, seconds: float) -> None:
        self._in_each_frame(_AWAIT_LONG_PRESS)
        self._touch("touchStart", point)
        self.settler.run(seconds, follow_through=False)
        self._touch("touchEnd")
        self._in_each_frame(f"{GYM}?.longPress?.abort()")

    def _in_each_frame(self, script: str) -> None:
        tab = self.window.tab
        for frame in list(tab.contexts):
            with contextlib.suppress(CommandFailed):
                tab.evaluate(script, frame)

    def _slide(self, start: Point, end: Point, pause: float) -> None:
        self._touch("touchStart", start)
        if pause:
            self.settler.run(pause, follow_through=False)
        for step in range(1, _MOVES + 1):
            x, y = (a + (b - a) * step / _MOVES for a, b in zip(start, end, strict=True))
            self._touch("touchMove", (x, y))
        self._touch("touchEnd", timestamp=time.time() + _REST_SECONDS)  # at rest, so nothing glides on

    def _pinch(self, center: Point, factor: float) -> None:
        """One move begins it and one does it all, since the browser reads places by the current zoom."""
        (x, y), near = center, self._view.width / 4
        slop = _PINCH_SLOP * self._view.width / self.window.options.viewport.width
        far = near * max(factor, 1 / factor)
        reaches = (near - slop, near, far) if factor > 1 else (far + slop, far, near)
        for kind, reach in zip(("touchStart", "touchMove", "touchMove"), reaches, strict=True):
            self._touch(kind, (x - reach, y), (x + reach, y))
        self._touch("touchEnd", timestamp=time.time() + _REST_SECONDS)

    def _touch(self, kind: str, *fingers: Point, **when: float) -> None:
        tab = self.window.tab
        points = [{"id": n, "x": x * tab.scale, "y": y * tab.scale} for n, (x, y) in enumerate(fingers)]
        event = {"type": kind, "touchPoints": points, "modifiers": self.keyboard.modifiers, **when}
        self._await(tab.start("Input.dispatchTouchEvent", **event))
