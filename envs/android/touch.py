"""Touch: what a tap, a long press, a swipe or a drag does to the controls under the finger."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gui_gym.core.action import Point
from gui_gym.envs.android import editor, intents
from gui_gym.envs.android.canvas import Canvas, Control
from gui_gym.envs.android.keys import Keys
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.shared.apps.intents import Intent

LONG_PRESS_SECONDS = 0.5
# In density-independent pixels: a finger that moves less stays a tap, and a swipe needs more to act.
SLOP, SWIPE = 8, 64


@dataclass(frozen=True)
class _Under:
    """The canvas, and what page.js found at a point of it: its `chain` goes from the innermost outwards."""

    canvas: Canvas
    chain: list[dict[str, Any]]
    key: str | None
    offset: int
    zoom: float
    is_status_bar: bool

    def controls(self) -> list[tuple[Control, dict[str, Any]]]:
        return [(self.canvas.controls[node["on"]], node) for node in self.chain if "on" in node]

    def wired(self, gesture: str) -> list[Intent]:
        """What the innermost control that takes this gesture does."""
        return next((each.gestures[gesture] for each, _ in self.controls() if gesture in each.gestures), [])


class Touch:
    """`probe(point)` gives the current canvas and what is at a pixel of it."""

    def __init__(self, phone: Phone, keys: Keys, probe: Callable[[Point], tuple[Canvas, Any]]) -> None:
        self._phone, self._keys, self._probe = phone, keys, probe

    def tap(self, point: Point, gesture: str = "tap") -> None:
        """A "tap", a "hold" or a "double". A control with no use for the last two takes them as taps."""
        under = self._under(point)
        if under.key:
            self._keys.tap(under.key)
        elif self._press(under, point, gesture):
            return
        if gesture == "double":
            self.tap(point)

    def pinch(self, point: Point, zoom: float) -> None:
        if zoom:
            under = self._under(point)
            self._phone.perform(under.wired("spread" if zoom > 0 else "pinch"), under.canvas)

    def scroll(self, point: Point, delta: Point) -> None:
        """Like a swipe that shows this much more, but it moves no slider or row."""
        self._pan(self._under(point), (-delta[0], -delta[1]))

    def swipe(self, start: Point, end: Point, seconds: float, is_drag: bool) -> None:
        under = self._under(start)
        dx, dy = (end[0] - start[0]) / under.zoom, (end[1] - start[1]) / under.zoom
        if math.hypot(dx, dy) < SLOP:
            self.tap(end, "hold" if seconds >= LONG_PRESS_SECONDS else "tap")
            return
        for control, node in under.controls():
            if control.steps and abs(dx) >= abs(dy):
                self._slide(under, control, node, end)
                return
            if control.dragged and (control.is_handle or (is_drag and abs(dy) > abs(dx))):
                self._drop(control.dragged, end)
                return
        self._pan(under, (dx, dy))

    def _under(self, point: Point) -> _Under:
        canvas, found = self._probe(point)
        return _Under(canvas, **found)

    def _press(self, under: _Under, point: Point, gesture: str) -> bool:
        """Returns whether a control took the gesture whole."""
        phone, session = self._phone, self._phone.session
        if session.focus:
            session.focus.toolbar = False
        for control, node in under.controls():
            if control.steps:
                self._slide(under, control, node, point)
                return True
            if field := control.holder:
                offset = min(under.offset, len(field.value))
                span = (offset, offset) if gesture == "tap" else editor.word_at(field.value, offset)
                session.focus = field.focus(*span)
                session.focus.toolbar = gesture != "tap"
                return True
            if gesture != "tap" and (wired := under.wired(gesture)):
                phone.perform(wired, under.canvas)
                return True
            if "tap" in control.gestures:
                phone.perform(control.gestures["tap"], under.canvas)
                return False
        return True

    def _slide(self, under: _Under, control: Control, node: dict[str, Any], point: Point) -> None:
        if control.steps and control.holder:
            left, _, right, _ = node["box"]
            share = min(max((point[0] - left) / (right - left), 0), 1)
            value = control.steps[round(share * (len(control.steps) - 1))]
            self._phone.set_field(control.holder, value, under.canvas)

    def _drop(self, dragged: dict[str, Any], point: Point) -> None:
        under = self._under(point)
        self._phone.perform(under.wired("drop"), under.canvas, dragged, keep_popup=True)

    def _pan(self, under: _Under, moved: Point) -> None:
        """Scroll the innermost box that has room, unless a control further in takes the swipe."""
        axis = int(abs(moved[1]) >= abs(moved[0]))
        distance = moved[axis]
        gesture = (("left", "right"), ("up", "down"))[axis][distance > 0]
        if under.is_status_bar and gesture == "down" and distance >= SWIPE:
            is_open = (shade := self._phone.session.overlay) is not None and shade.name == "shade"
            self._phone.perform([intents.overlay("shade", expanded=is_open)], under.canvas)
            return
        for node in under.chain:
            if "scroll" in node:
                position = list(node["at"])
                position[axis] = min(max(round(position[axis] - distance), 0), node["room"][axis])
                if abs(position[axis] - node["at"][axis]) > 1:
                    scroller = under.canvas.scrollers[node["scroll"]]
                    scroller.layer.scrolls[scroller.name] = position[0], position[1]
                    return
            elif abs(distance) >= SWIPE and (
                wired := under.canvas.controls[node["on"]].gestures.get(gesture)
            ):
                self._phone.perform(wired, under.canvas)
                return
