"""Touch: what a tap, a long press, a swipe or a drag does to the controls under the finger."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gui_gym.core.action import Point
from gui_gym.envs.android import editor, intents
from gui_gym.envs.android.canvas import Canvas, Control
from gui_gym.envs.android.keys import Keys
from gui_gym.envs.android.paging import Pager
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.shared.apps.intents import Intent

LONG_PRESS_SECONDS = 0.5
# In density-independent pixels: a finger that moves less stays a tap, and a swipe needs more to act.
SLOP, SWIPE = 8, 64
# In a hard world a swipe that takes less than this flings. One that gives no time takes as long as adb's.
SLOW_SECONDS, _USUAL_SECONDS = 0.5, 0.3
# Android's own curve: a fling's length, from the finger's speed in density-independent pixels a second.
_FLING_UNIT, _FLING_SPEED, _FLING_POWER, _LONGEST_FLING = 778, 2223, 1.736, 2400
# How near a list's loaded rows may end before more load. Above them may be a heading, which must not show.
_MARGIN_ABOVE, _MARGIN_BELOW = 480, 120


@dataclass(frozen=True)
class _Under:
    """The canvas, and what page.js found at a point of it: its `chain` goes from the innermost outwards."""

    canvas: Canvas
    point: Point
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
        flings = self._phone.world.t.is_hard and not is_drag and seconds < SLOW_SECONDS
        self._pan(under, (dx, dy), _fling(max(abs(dx), abs(dy)), seconds) if flings else 0)

    def _under(self, point: Point) -> _Under:
        canvas, found = self._probe(point)
        return _Under(canvas, point, **found)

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

    def _pan(self, under: _Under, moved: Point, fling: float = 0) -> None:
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
                if self._move(under, node, axis, -distance - math.copysign(fling, distance)):
                    return
            elif abs(distance) >= SWIPE and (
                wired := under.canvas.controls[node["on"]].gestures.get(gesture)
            ):
                self._phone.perform(wired, under.canvas)
                return

    def _move(self, under: _Under, node: dict[str, Any], axis: int, travel: float) -> bool:
        """Scroll one box. Returns whether it had room."""
        scroller, position = under.canvas.scrollers[node["scroll"]], list(node["at"])
        wanted, room, is_down = round(position[axis] + travel), node["room"][axis], travel > 0
        pager = under.canvas.pager_of(scroller.layer, scroller.name) if axis else None
        is_near_edge = wanted > room - _MARGIN_BELOW if is_down else wanted < _MARGIN_ABOVE
        if pager and pager.beyond(is_down) and is_near_edge:
            position[axis] = self._load(under.point, pager, position[axis], room, round(travel))
        else:
            position[axis] = min(max(wanted, 0), room)
            if abs(position[axis] - node["at"][axis]) <= 1:
                return False
        scroller.layer.scrolls[scroller.name] = position[0], position[1]
        return True

    def _load(self, point: Point, pager: Pager, start: int, room: int, travel: int) -> int:
        """Load a page of rows ahead, and drop one behind. Returns where the travel ends among those."""
        is_down = travel > 0
        pager.load(is_down)
        grown = self._room(point, pager)
        start += 0 if is_down else grown - room
        # A fling ends with the rows that have loaded, and short of what would look like the list's end.
        least = min(_MARGIN_ABOVE, start) if pager.beyond(False) else 0
        most = max(grown - _MARGIN_BELOW, start) if pager.beyond(True) else grown
        end = min(max(start + travel, least), most)
        if pager.drop(not is_down):
            shrunk = self._room(point, pager)
            moved = end - (grown - shrunk) * is_down
            if moved >= _MARGIN_ABOVE if is_down else moved <= shrunk - _MARGIN_BELOW:
                return moved
            pager.load(not is_down)  # that page is still in view
        return end

    def _room(self, point: Point, pager: Pager) -> int:
        """How far a list can scroll, drawn as it is now."""
        under = self._under(point)
        boxes = ((under.canvas.scrollers[node["scroll"]], node) for node in under.chain if "scroll" in node)
        return next((int(node["room"][1]) for box, node in boxes if box.name == pager.name), 0)


def _fling(distance: float, seconds: float) -> float:
    speed = distance / max(seconds or _USUAL_SECONDS, 0.01)
    return min(_FLING_UNIT * math.pow(speed / _FLING_SPEED, _FLING_POWER), _LONGEST_FLING)
