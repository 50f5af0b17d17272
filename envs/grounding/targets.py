"""The shapes that published data sets give a target, with the same arithmetic as their scorers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gui_gym.core.action import Point
from gui_gym.core.letterbox import Size
from gui_gym.envs.shared.drawing.geometry import Rect

DECIMALS = 3  # of a pixel; beyond them is the noise of floats, which would move a click off a box's edge
MAX_CORNERS = 1000


@dataclass(frozen=True)
class Polygon:
    """In pixels, filled by the even-odd rule. Its left and top edges are inside it, and the others not."""

    corners: tuple[Point, ...]

    @classmethod
    def of(cls, numbers: Sequence[float]) -> "Polygon":
        """From x, y, x, y and so on. Raises `ValueError` with the cause."""
        if len(numbers) % 2 or not 3 <= len(numbers) // 2 <= MAX_CORNERS:
            raise ValueError(
                f"its polygon has {len(numbers)} numbers, and not x and y for 3 to {MAX_CORNERS:,} corners"
            )
        return cls(tuple(zip(numbers[::2], numbers[1::2], strict=True)))

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.corners, strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    @property
    def center(self) -> Point:
        """A point well inside it. The middle of its bounds may be outside, as in an L."""
        slices = []
        for top, bottom in pairwise(sorted({y for _, y in self.corners})):
            xs = sorted(self._crossings((top + bottom) / 2))
            slices += [Rect(x, top, end, bottom) for x, end in zip(xs[::2], xs[1::2], strict=True)]
        return max(slices, key=lambda each: min(each.width, each.height), default=self.bounds).center

    def __contains__(self, point: Point) -> bool:
        return sum(point[0] < x for x in self._crossings(point[1])) % 2 == 1

    def _crossings(self, y: float) -> Iterator[float]:
        for (from_x, from_y), (to_x, to_y) in pairwise((self.corners[-1], *self.corners)):
            if (from_y > y) != (to_y > y):
                yield to_x + (from_x - to_x) * (y - to_y) / (from_y - to_y)


@dataclass(frozen=True)
class Shares:
    """A box that is judged in shares of the image's sides, edges included. `size` is the image's."""

    box: Rect
    size: Size

    @classmethod
    def of(cls, edges: Sequence[float], whole: Sequence[float], size: Size) -> "Shares":
        """`edges` are left, top, right and bottom, in units of which the image has `whole`."""
        return cls(Rect(*(edge / side for edge, side in zip(edges, (*whole, *whole), strict=True))), size)

    @property
    def bounds(self) -> Rect:
        box, (width, height) = self.box, self.size
        return Rect(box.left * width, box.top * height, box.right * width, box.bottom * height)

    def __contains__(self, point: Point) -> bool:
        box, (width, height) = self.box, self.size
        return _spans(box.left, box.right, point[0], width) and _spans(box.top, box.bottom, point[1], height)


def _spans(start: float, end: float, pixel: float, side: int) -> bool:
    """An action holds 32 bits of a float, and a scorer 64. So a plain 140 of 400, or 0.351, is restored."""
    held = np.float32(pixel / side)
    for said in (round(2 * pixel) / (2 * side), round(pixel / side, 4)):
        if np.float32(said) == held:
            return start <= said <= end
    return bool(np.float32(start) <= held <= np.float32(end))


Target = Rect | Polygon | Shares


def bounds_of(target: Target) -> Rect:
    return target if isinstance(target, Rect) else target.bounds


def clipped(box: Rect, size: Size) -> Rect:
    image = Rect(0, 0, *size)
    return Rect(*image.nearest((box.left, box.top)), *image.nearest((box.right, box.bottom)))


def is_off(box: Rect, size: Size) -> bool:
    """Whether it passes the image's edge by more than the one pixel that rounding explains."""
    image = Rect(0, 0, *size).grown(1)
    return (box.left, box.top) not in image or (box.right, box.bottom) not in image
