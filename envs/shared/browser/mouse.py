"""A mouse, in CSS pixels."""

from typing import Any

from gui_gym.core.action import Point
from gui_gym.envs.shared.browser.keyboard import Keyboard
from gui_gym.envs.shared.browser.tab import Tab

OUTSIDE: Point = (-1, -1)

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}
_DRAG_MOVES = 10


class Mouse:
    """Methods send their events and return the ticket of the last, which is handled after all others."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.position = OUTSIDE
        self.held = ""
        self._keyboard = keyboard

    def move(self, tab: Tab, point: Point) -> int:
        """With a button down the pointer travels, because pages start a drag only after several moves."""
        (x, y), moves = self.position, _DRAG_MOVES if self.held and point != self.position else 1
        for step in range(1, moves):
            self.position = x + (point[0] - x) * step / moves, y + (point[1] - y) * step / moves
            tab.finish(self._send(tab, "mouseMoved"))  # moves that queue up are merged into one
        self.position = point
        if moves > 1:
            tab.finish(self._send(tab, "mouseMoved"))  # a drop needs a `dragover` after the `dragenter`
        return self._send(tab, "mouseMoved")

    def down(self, tab: Tab, button: str = "left", count: int = 1) -> int:
        self.held = button
        return self._send(tab, "mousePressed", clickCount=count)

    def up(self, tab: Tab, count: int = 1) -> int:
        button, self.held = self.held or "left", ""
        return self._send(tab, "mouseReleased", button=button, clickCount=count)

    def click(self, tab: Tab, point: Point, button: str = "left", times: int = 1) -> int:
        if self.held:
            self.up(tab)
        ticket = self.move(tab, point)
        for count in range(1, times + 1):
            self.down(tab, button, count)
            ticket = self.up(tab, count)
        return ticket

    def wheel(self, tab: Tab, point: Point, delta: Point, modifiers: int = 0) -> int:
        self.move(tab, point)
        return self._send(tab, "mouseWheel", modifiers, deltaX=delta[0], deltaY=delta[1])

    def _send(self, tab: Tab, kind: str, modifiers: int = 0, **details: Any) -> int:
        state = {"button": self.held or "none", "buttons": _BUTTON_BITS.get(self.held, 0)}
        where = {
            "x": self.position[0] * tab.scale,
            "y": self.position[1] * tab.scale,
            "modifiers": self._keyboard.modifiers | modifiers,
        }
        return tab.start("Input.dispatchMouseEvent", type=kind, **where, **{**state, **details})
