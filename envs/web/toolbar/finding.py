"""Find text in a tab, and paint the matches on its screenshot, so that the page itself stays as it is."""

import contextlib
from dataclasses import dataclass

import numpy as np

from gui_gym.core.spaces import Frame
from gui_gym.envs.browser.channel import CommandFailed
from gui_gym.envs.browser.elements import frame_placement
from gui_gym.envs.browser.tab import gym_call
from gui_gym.envs.browser.window import Window
from gui_gym.envs.drawing.geometry import Rect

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
    numbers, boxes = {owner: number for number, owner in enumerate(owners)}, []
    for frame, seen in tab.in_frames("foundBoxes").items():
        if seen and (placement := frame_placement(tab, frame, window.options.viewport)):
            (x, y), area = placement[0], Rect(*placement[1])
            for number, (left, top, right, bottom) in seen:
                box = Rect(*area.nearest((left + x, top + y)), *area.nearest((right + x, bottom + y)))
                if min(box.width, box.height) >= 1 and (frame, number) in numbers:
                    boxes.append((numbers[frame, number], box))
    found = Found(len(owners), current % len(owners), tuple(boxes))
    if reveal and not found.current_boxes:
        frame, number = owners[found.current]
        with contextlib.suppress(CommandFailed):
            tab.evaluate(gym_call("revealFound", number), frame)
    return found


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
