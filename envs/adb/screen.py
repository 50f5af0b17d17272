"""What one display of a device shows."""

import re
import time
import uuid

import numpy as np
from numpy.typing import NDArray

from gui_gym.core.backend import Element
from gui_gym.core.errors import BackendError
from gui_gym.core.letterbox import size_of
from gui_gym.core.spaces import Frame
from gui_gym.envs.adb import displays, frames
from gui_gym.envs.adb.displays import Display, Windows
from gui_gym.envs.adb.elements import elements_of, parse_tree
from gui_gym.envs.adb.faults import DeviceFault, display_part
from gui_gym.envs.adb.link import Link

SETTLE_SECONDS = 3.0
SECURE_NOTE = "The app forbids screenshots of this screen, so it is shown blank."

_STRIDE = 4  # between the pixels that are compared
_STILL = 0.001  # of those may change, as a caret does
_BLANK = 128
_DUMP_TRIES = 3
_ASLEEP = re.compile(r"^ *mWakefulness=(Asleep|Dozing|Dreaming)", re.M)


def read_displays(link: Link) -> dict[int, Display]:
    return displays.parse_displays(link.read(["dumpsys", "display"]))


class DeviceScreen:
    """`display` is as the last frame found it, so that points follow a rotation or a fold."""

    def __init__(self, link: Link, number: int) -> None:
        self._link, self.number = link, number
        self._surface: list[str] = []
        self._wants_png = False
        self._restless: NDArray[np.bool_] | None = None
        self._look()

    def settled(self) -> tuple[Frame, str]:
        """Two frames alike, or the last at a deadline. What kept moving then is not waited for again."""
        self._look()
        deadline = time.monotonic() + SETTLE_SECONDS
        frame = self.capture()
        while frame is not None:
            before, frame = frame, self.capture()
            if frame is None or self._is_still(before, frame, is_late=time.monotonic() > deadline):
                break
        if frame is None:
            return np.full((*self.display.size[::-1], 3), _BLANK, np.uint8), SECURE_NOTE
        if self._is_turned(frame):
            self._look()
        if self._is_turned(frame):  # some devices send the panel as it is built
            frame = np.rot90(frame, self.display.rotation if self.display.rotation % 2 else 0)
        is_hidden = np.count_nonzero(frame[::_STRIDE, ::_STRIDE]) < frame.size / _STRIDE**2 / 4
        return np.ascontiguousarray(frame), SECURE_NOTE if is_hidden and self._is_secure() else ""

    def capture(self) -> Frame | None:
        """Nothing, where an old Android withholds a secure window."""
        reply = self._link.run(["screencap", *self._surface, *["-p"] * self._wants_png])
        if not reply.stdout and self._is_secure():
            return None
        if reply.status or not reply.stdout:
            raise self._fault(f"the screenshot failed: {reply.brief if reply.stderr else 'it is empty'}")
        try:
            return frames.decode(reply.stdout)
        except ValueError as error:
            if self._wants_png or not isinstance(error, frames.OtherFormat):
                raise self._fault(f"the screenshot failed: {error}.") from None
        self._wants_png = True
        return self.capture()

    def is_dark(self) -> bool:
        """Whether the main display is off, when screencap sends a valid black frame."""
        return not self.number and bool(_ASLEEP.search(self._link.read(["dumpsys", "power"])))

    def glance(self) -> tuple[bool, str]:
        """Whether it is dark, and the window that has the focus, in one call."""
        said = self._link.read(["dumpsys", "power"], ["dumpsys", "window"])
        return not self.number and bool(_ASLEEP.search(said)), displays.parse_focus(said, self.number)

    def windows(self) -> Windows:
        return displays.parse_windows(self._link.read(["dumpsys", "window"]), self.number)

    def elements(self) -> list[Element]:
        if self.number:
            raise BackendError("uiautomator reads only the main display.")
        for _ in range(_DUMP_TRIES):
            # A failed dump exits with 0 and leaves an older file, so each has a name of its own.
            path = f"/data/local/tmp/gui-gym-{uuid.uuid4().hex}.xml"
            reply = self._link.run(["uiautomator", "dump", path], ["cat", path], ["rm", path])
            if (tree := parse_tree(reply.stdout)) is not None:
                return elements_of(tree, self.display.size)
            if "null root node" not in reply.said:
                break
        raise BackendError(f"uiautomator gave no tree: {reply.brief}")

    def _look(self) -> None:
        found = read_displays(self._link)
        if self.number not in found:
            raise self._fault(f"it has no display {self.number}. Its displays are {sorted(found)}.")
        self.display = display = found[self.number]
        if display.panel or not self.number:
            is_alone = sum(bool(each.panel) for each in found.values()) <= 1 or not display.panel
            self._surface = [] if is_alone else ["-d", display.panel]
        elif not self._surface:
            self._surface = ["-d", self._virtual_surface()]

    def _virtual_surface(self) -> str:
        for option in ("--display-id", "--displays"):
            surfaces = displays.parse_surfaces(self._link.run(["dumpsys", "SurfaceFlinger", option]).text)
            if surface := displays.surface_of(self.display, surfaces):
                return surface
        raise self._fault(f"screencap has no id that is surely display {self.number}'s. It needs Android 14.")

    def _is_still(self, before: Frame, after: Frame, is_late: bool) -> bool:
        if before.shape != after.shape:
            return is_late
        moved = np.asarray((before[::_STRIDE, ::_STRIDE] != after[::_STRIDE, ::_STRIDE]).any(axis=2))
        if moved.mean() <= _STILL:
            self._restless = None
            return True
        if is_late:
            self._restless = np.outer(moved.any(axis=1), moved.any(axis=0))
        if self._restless is None or self._restless.shape != moved.shape:
            return False
        return bool((moved & ~self._restless).mean() <= _STILL)

    def _is_turned(self, frame: Frame) -> bool:
        (width, height), (wide, high) = size_of(frame), self.display.size
        return (width > height) != (wide > high)

    def _is_secure(self) -> bool:
        return displays.shows_secure_window(self._link.read(["dumpsys", "window", "windows"]), self.number)

    def _fault(self, what: str) -> DeviceFault:
        return self._link.fault(what, display_part(self.number))
