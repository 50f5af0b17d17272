"""Fit a screen of one shape into an image of another, and map points both ways."""

import operator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PIL import Image

from gui_gym.core.action import FIELDS, Action, ActionType, Point, to_pixel
from gui_gym.core.backend import Element
from gui_gym.core.errors import ActionError, UsageError
from gui_gym.core.spaces import Frame

MIN_SIDE, MAX_SIDE = 16, 8192

Size = tuple[int, int]


def checked_size(size: Any) -> Size:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise UsageError(f"size is (width, height) in whole pixels, not {size!r}.") from None
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in (width, height)):
        raise UsageError(f"Each side of size goes from {MIN_SIDE} to {MAX_SIDE} pixels, not {size!r}.")
    return width, height


def size_of(frame: Frame) -> Size:
    return frame.shape[1], frame.shape[0]


def resized(frame: Frame, size: Size) -> Frame:
    """The frame at another size. It is always a new array, so that callers may keep it."""
    if size_of(frame) == size:
        return frame.copy()
    return np.array(Image.fromarray(frame).resize(size, Image.Resampling.BICUBIC))


def cropped(frame: Frame, corner: Point, opposite: Point) -> Frame:
    (x1, y1), (x2, y2) = (to_pixel(point, size_of(frame)) for point in (corner, opposite))
    if x1 == x2 or y1 == y2:
        raise ActionError("ZOOM needs two opposite corners of an area.")
    return frame[min(y1, y2) : max(y1, y2) + 1, min(x1, x2) : max(x1, x2) + 1]


@dataclass(frozen=True)
class Letterbox:
    screen: Size
    image: Size

    @property
    def _area(self) -> tuple[int, int, int, int]:
        """Left, top, width and height of the screen inside the image."""
        scale = min(self.image[0] / self.screen[0], self.image[1] / self.screen[1])
        width, height = (max(1, round(side * scale)) for side in self.screen)
        return (self.image[0] - width) // 2, (self.image[1] - height) // 2, width, height

    def fit(self, frame: Frame) -> Frame:
        left, top, width, height = self._area
        inner = resized(frame, (width, height))
        if (width, height) == self.image:
            return inner
        image = np.zeros((self.image[1], self.image[0], 3), np.uint8)
        image[top : top + height, left : left + width] = inner
        return image

    def to_image(self, point: Point) -> Point:
        left, top, width, height = self._area
        return (left + point[0] * width) / self.image[0], (top + point[1] * height) / self.image[1]

    def to_screen(self, point: Point) -> Point:
        """Map a point of the image to the screen. One on a bar lands outside 0 to 1."""
        left, top, width, height = self._area
        return (point[0] * self.image[0] - left) / width, (point[1] * self.image[1] - top) / height

    def element_to_image(self, element: Element) -> Element:
        return replace(element, box=(*self.to_image(element.box[:2]), *self.to_image(element.box[2:])))

    def action_to_screen(self, action: Action) -> Action:
        """Raises `ActionError` if the action starts on a bar. An end on a bar stops at the edge."""
        left, top, width, height = self._area
        if (width, height) == self.image or "point" not in FIELDS[action.type]:
            return action
        pixels = (to_pixel(point, self.image) for point in (action.point, action.end))
        point, end = (((x - left) / width, (y - top) / height) for x, y in pixels)
        may_miss = action.type in (ActionType.SELECT, ActionType.ZOOM, ActionType.MOUSE_UP)
        if not may_miss and not (0 <= point[0] < 1 and 0 <= point[1] < 1):
            raise ActionError("The point is on the black bar beside the screen.")
        return replace(action, point=_clamped(point), end=_clamped(end))


def _clamped(point: Point) -> Point:
    return min(max(point[0], 0), 1), min(max(point[1], 0), 1)
