"""The mouse, through XTEST. Points are pixels."""

import math
import time
from collections.abc import Callable

from gui_gym.envs.desktop.pace import Pace
from gui_gym.envs.desktop.shell import DOUBLE_CLICK_SECONDS
from gui_gym.envs.desktop.x11 import Input, XConnection

Pixel = tuple[int, int]

LEFT, MIDDLE, RIGHT = 1, 2, 3
_UP, _DOWN, _LEFTWARDS, _RIGHTWARDS = 4, 5, 6, 7
_DRAG_STEPS = 8
_DOUBLE_CLICK_PIXELS = 8
_CLICK_GAP_MS = 2  # to JWM, a press in the same millisecond as the release is no double click
# So soon after the press that opened a menu, GTK takes a release for the end of that click, and ignores it.
_MENU_SECONDS = 0.5


class Pointer:
    def __init__(self, connection: Callable[[], XConnection], settler: Pace, place: Pixel = (0, 0)) -> None:
        self._x, self._settler = connection, settler
        self._place = place
        self._is_down = False
        self._last_press: tuple[Pixel, float] = ((0, 0), -math.inf)

    def move(self, pixel: Pixel, seconds: float = 0) -> None:
        """With the button down it goes in steps: a drag begins only after several moves."""
        (x, y), steps = self._place, _DRAG_STEPS if self._is_down and pixel != self._place else 1
        for step in range(1, steps + 1):
            there = (
                round(near + (far - near) * step / steps) for near, far in zip((x, y), pixel, strict=True)
            )
            self._x().send_input(Input.MOTION, 0, *there)
            if self._is_down:
                self._settler.until_idle()
                time.sleep(seconds / steps)
        self._place = pixel

    def click(self, pixel: Pixel, button: int = LEFT, count: int = 1) -> None:
        self._arrive(pixel)
        x, is_for_a_program = self._x(), self._is_in_a_menu() or self._is_in_a_window()
        # Programs go by the times of events, so they get all in one write, which no busy machine stretches.
        for earlier in range(count):
            x.send_input(Input.BUTTON_PRESS, button, delay_ms=_CLICK_GAP_MS if earlier else 0)
            if not is_for_a_program:
                self._settler.until_managed()  # the window manager drops a release that is already waiting
            x.send_input(Input.BUTTON_RELEASE, button)
        self._pressed()

    def press(self, pixel: Pixel) -> None:
        self._arrive(pixel)
        self._x().send_input(Input.BUTTON_PRESS, LEFT)
        self._pressed()
        self._is_down = True
        self._settler.until_idle()

    def release(self, pixel: Pixel, seconds: float = 0) -> None:
        self.move(pixel, seconds)
        self._x().send_input(Input.BUTTON_RELEASE, LEFT)
        self._is_down = False

    def scroll(self, pixel: Pixel, dx: float, dy: float) -> None:
        """A wheel has no half notches, and the least scroll is one."""
        self.move(pixel)
        for notches, backwards, forwards in ((dx, _LEFTWARDS, _RIGHTWARDS), (dy, _UP, _DOWN)):
            if notches:
                self._turn(forwards if notches > 0 else backwards, max(round(abs(notches)), 1))

    def _arrive(self, pixel: Pixel) -> None:
        """However fast the policy is, two CLICKs are no double click, and a menu takes the second."""
        place, moment = self._last_press
        if max(abs(place[0] - pixel[0]), abs(place[1] - pixel[1])) <= _DOUBLE_CLICK_PIXELS:
            time.sleep(max(moment + DOUBLE_CLICK_SECONDS + 0.01 - time.monotonic(), 0))
        if self._is_down:
            self.release(self._place)
        self.move(pixel)
        if (early := moment + _MENU_SECONDS + 0.01 - time.monotonic()) > 0 and self._is_in_a_menu():
            time.sleep(early)

    def _is_in_a_menu(self) -> bool:
        x = self._x()
        return x.has_type(x.pointed_child(x.root), "DROPDOWN_MENU", "POPUP_MENU", "COMBO")

    def _is_in_a_window(self) -> bool:
        """Inside its frame."""
        x = self._x()
        return x.pointed_child(x.pointed_child(x.root)) in x.numbers(x.root, "_NET_CLIENT_LIST")

    def _pressed(self) -> None:
        self._x().sync()
        self._last_press = self._place, time.monotonic()

    def _turn(self, button: int, count: int) -> None:
        for _ in range(count):
            self._x().send_input(Input.BUTTON_PRESS, button)
            # Each press goes through the window manager, and what comes before it is done may be lost.
            self._settler.until_managed()
            self._x().send_input(Input.BUTTON_RELEASE, button)
