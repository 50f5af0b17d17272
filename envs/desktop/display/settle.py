"""Wait until a display has settled, with no sight of its programs' threads.

Two things can be known from outside: whether the program in front has handled its input, by a ping, and
whether the pixels still change.
"""

import contextlib
import math
import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gui_gym.envs.desktop.display.camera import Camera, Pixels
from gui_gym.envs.desktop.display.connection import DisplayConnection

Tiles = NDArray[np.bool_]

NOT_ANSWERING = "The program in front is busy, so the screenshot may not show the last action yet."

_TILE = 32  # pixels
_LOOK_AGAIN, _SHORTEST_NAP = 0.02, 0.001
_MANAGER_SECONDS, _UNPINGED_SECONDS = 0.01, 0.03
# What keeps changing in so small a share of the screen, such as a spinner, is given up on early.
_SMALL, _SMALL_PATIENCE = 0.02, 5  # in settle times


class DisplaySettler:
    """What outlasts one wait is remembered, so that it does not cost as much again."""

    def __init__(self, x: DisplayConnection, camera: Camera, quiet: float, timeout: float) -> None:
        self._x, self._camera, self._quiet, self._timeout = x, camera, quiet, timeout
        self._restless: Tiles = np.zeros([math.ceil(side / _TILE) for side in camera.size[::-1]], bool)
        self._action_ends = math.inf
        self._busy_window = 0  # one that has left a ping unanswered
        self.is_input_handled = False  # as the program in front has said

    @contextlib.contextmanager
    def acting(self, is_timed: bool) -> Iterator[None]:
        outer = self._action_ends
        self._action_ends = time.monotonic() + self._timeout if is_timed else math.inf
        try:
            yield
        finally:
            self._action_ends = outer

    def is_overdue(self) -> bool:
        return time.monotonic() >= self._action_ends

    def until_managed(self) -> None:
        self._x.sync()
        time.sleep(_MANAGER_SECONDS)

    def until_idle(self) -> None:
        if self._answers(self._deadline()) is None:
            time.sleep(_UNPINGED_SECONDS)

    def has_read_its_keys(self) -> bool:
        """Waits for that. Of a program that takes no pings, only a still screen tells."""
        self._busy_window = 0
        if (answers := self._answers(self._deadline())) is None:
            self.until_settled()
        return answers is not False

    def until_settled(self) -> tuple[Pixels, str]:
        """The pixels, and a note unless they have stood still and the program in front is at rest."""
        deadline = self._deadline()
        while True:
            self._answers(deadline)
            pixels, changing = self._watch(deadline)
            # Work may begin late, as after a click that the window manager has passed on.
            asked = time.monotonic()
            if self._answers(max(deadline, asked + self._quiet)) is False:
                return self._camera.pixels(), NOT_ANSWERING
            if changing is not None:
                return pixels, self._described(changing)
            if time.monotonic() - asked < self._quiet / 2:
                return pixels, ""
            if time.monotonic() >= deadline:
                return self._camera.pixels(), NOT_ANSWERING

    def _deadline(self) -> float:
        return min(time.monotonic() + self._timeout, self._action_ends)

    def _answers(self, deadline: float) -> bool | None:
        """Whether the program in front has handled its input in time. None if it takes no pings."""
        x, began, pinged = self._x, time.monotonic(), None
        self.is_input_handled = False
        while True:
            if (window := x.front_window()) != pinged:  # the input may have closed the first
                if not x.takes_pings(window):
                    self._busy_window = 0
                    return None
                x.ping(pinged := window)
            time.sleep(min(max((time.monotonic() - began) / 4, _SHORTEST_NAP), _LOOK_AGAIN))
            if x.is_ping_answered():
                self._busy_window, self.is_input_handled = 0, True
                return True
            if time.monotonic() >= (
                min(began + self._quiet / 2, deadline) if window == self._busy_window else deadline
            ):
                self._busy_window = window
                return False

    def _watch(self, deadline: float) -> tuple[Pixels, Tiles | None]:
        """The last pixels, and what was still changing if they never stood still."""
        self._x.take_damage()
        pixels = self._camera.pixels()
        began = last_change = last_news = time.monotonic()
        changed_at = np.full(self._restless.shape, -math.inf)
        while True:
            time.sleep(_LOOK_AGAIN)
            is_quiet = time.monotonic() - last_change >= self._quiet
            # The last look does not trust DAMAGE, which misses what a graphics card draws by itself.
            if self._x.take_damage() or is_quiet:
                before, pixels = pixels, self._camera.pixels()
                if (changed := _changed_tiles(before, pixels)).any():
                    changed_at[changed] = last_change = time.monotonic()
                    last_news = last_change if (changed & ~self._restless).any() else last_news
                elif is_quiet:
                    self._restless[:] = False
                    return pixels, None
            now = time.monotonic()
            changing = changed_at >= now - 2 * self._quiet
            is_small = now - began >= _SMALL_PATIENCE * self._quiet and changing.mean() <= _SMALL
            is_enough = now - last_news >= 2 * self._quiet or is_small or now >= deadline
            if is_enough and now - last_change < self._quiet and changing.any():
                self._restless = _grown(changing)
                return pixels, changing

    def _described(self, changing: Tiles) -> str:
        rows, columns = np.nonzero(changing)
        width, height = self._camera.size
        across, down = (columns.mean() + 0.5) * _TILE / width, (rows.mean() + 0.5) * _TILE / height
        if changing.mean() > _SMALL:
            return "The screen was still changing."
        row = ("top", "middle", "bottom")[min(int(down * 3), 2)]
        column = (" left", "", " right")[min(int(across * 3), 2)]
        return f"A small part of the screen was still changing, at the {row}{column}."


def _changed_tiles(before: Pixels, after: Pixels) -> Tiles:
    changed: Tiles = before != after
    for axis in (0, 1):
        changed = np.logical_or.reduceat(changed, range(0, changed.shape[axis], _TILE), axis)
    return changed


def _grown(tiles: Tiles) -> Tiles:
    """By a tile on each side: a clock's next digit changes too, only less often."""
    return np.asarray(np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3)).any(axis=(2, 3)))
