"""Find text in a tab, and paint the matches on its screenshot, so that the page itself stays as it is."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gui_gym.core.action import Point
from gui_gym.core.spaces import Frame
from gui_gym.envs.shared.browser.channel import CommandFailed
from gui_gym.envs.shared.browser.elements import frame_placement
from gui_gym.envs.shared.browser.tab import gym_call
from gui_gym.envs.shared.browser.window import Window
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.envs.web.touch import View

MAX_MATCHES = 9999  # in each frame
MAX_QUERY = 1000

_OTHER, _CURRENT = (255, 255, 0), (255, 150, 50)


@dataclass(frozen=True)
class Found:
    """`current` counts from 0. `boxes` has what is in view of each match, by its number, in CSS pixels."""

    count: int = 0
    current: int = 0
    boxes: tuple[tuple[int, Rect], ...] = ()

    @property
    def current_boxes(self) -> list[Rect]:
        return [box for number, box in self.boxes if number == self.current]

    @property
    def tally(self) -> str:
        return f"{self.current + 1 if self.count else 0}/{self.count}"


def find(window: Window, text: str, current: int, reveal: bool = False) -> Found:
    """`current` wraps around. With `reveal`, the page scrolls to that match if it is out of view."""
    if not text or len(text) > MAX_QUERY:
        return Found()
    tab = window.tab
    counts = tab.in_frames("findText", text, MAX_MATCHES)
    # Frames are listed as they were attached, which repeats. Their documents load in any order.
    owners = [(frame, number) for frame in tab.frames for number in range(counts.get(frame) or 0)]
    if not owners:
        return Found()
    numbers = {owner: number for number, owner in enumerate(owners)}
    boxes = tuple((numbers[owner], box) for owner, box in _boxes_in_view(window) if owner in numbers)
    found = Found(len(owners), current % len(owners), boxes)
    if reveal and not found.current_boxes:
        frame, number = owners[found.current]
        with contextlib.suppress(CommandFailed):
            tab.evaluate(gym_call("revealFound", number), frame)
    return found


def _boxes_in_view(window: Window) -> Iterator[tuple[tuple[str, int], Rect]]:
    """Each with its frame, and its match's number there."""
    tab, page = window.tab, window.options.viewport
    view = View.of(tab) if page.mobile else View(0, 0, page.width, page.height, page)  # a phone zooms
    whole = Rect(0, 0, page.width, page.height)

    def on_screen(point: Point) -> Point:
        x, y = view.on_screen(point[0] / view.layout.width, point[1] / view.layout.height)
        return whole.nearest((x * page.width, y * page.height))

    for frame, seen in tab.in_frames("foundBoxes").items():
        if seen and (placement := frame_placement(tab, frame, view.layout)):
            (x, y), area = placement[0], Rect(*placement[1])
            for number, (left, top, right, bottom) in seen:
                start, end = area.nearest((left + x, top + y)), area.nearest((right + x, bottom + y))
                box = Rect(*on_screen(start), *on_screen(end))
                if box.width and box.height:
                    yield (frame, number), box


def highlight(page: Frame, found: Found, scale: float) -> None:
    """Turn each match into black on yellow or orange, whatever its own colours."""
    # Matches in one field share a box, which is painted once.
    colours = {box: _OTHER for _, box in found.boxes} | dict.fromkeys(found.current_boxes, _CURRENT)
    for box, colour in colours.items():
        left, top, right, bottom = (
            round(edge * scale) for edge in (box.left, box.top, box.right, box.bottom)
        )
        if (area := page[top:bottom, left:right]).size:
            contrast = np.abs(area - np.median(area, axis=(0, 1))).mean(axis=2, keepdims=True)
            area[:] = np.array(colour) * (1 - contrast / max(contrast.max(), 64))
