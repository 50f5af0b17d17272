"""Points and regions, in pixels. Angles are degrees, clockwise from straight up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from gui_gym.core.action import Point

Path = Sequence[Point]


def moved(point: Point, dx: float, dy: float) -> Point:
    return point[0] + dx, point[1] + dy


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def toward(origin: Point, angle: float, distance: float) -> Point:
    turn = math.radians(angle)
    return origin[0] + distance * math.sin(turn), origin[1] - distance * math.cos(turn)


def placed(outline: Path, center: Point, scale: float, angle: float = 0) -> list[Point]:
    """An outline around (0, 0), enlarged, turned and moved."""
    cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
    return [(center[0] + x * cos - y * sin, center[1] + x * sin + y * cos) for x, y in outline]


def distance_to(path: Path, point: Point) -> float:
    def nearest(start: Point, end: Point) -> Point:
        dx, dy = end[0] - start[0], end[1] - start[1]
        share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
        return between(start, end, min(max(share, 0), 1))

    return min(math.dist(point, nearest(*segment)) for segment in pairwise(path))


def every_pixel(path: Path) -> list[Point]:
    """Points along a path, at most a pixel apart."""
    points = list(path[:1])
    for start, end in pairwise(path):
        steps = math.ceil(math.dist(start, end))
        points += [between(start, end, step / steps) for step in range(1, steps + 1)]
    return points


class Region(Protocol):
    """An area of the picture. Its edge is inside it."""

    @property
    def center(self) -> Point: ...

    def __contains__(self, point: Point) -> bool: ...


@dataclass(frozen=True)
class Disc:
    center: Point
    radius: float

    def __contains__(self, point: Point) -> bool:
        return math.dist(point, self.center) <= self.radius


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, center: Point, width: float, height: float | None = None) -> "Rect":
        half = width / 2, (width if height is None else height) / 2
        return cls(center[0] - half[0], center[1] - half[1], center[0] + half[0], center[1] + half[1])

    @property
    def center(self) -> Point:
        return between((self.left, self.top), (self.right, self.bottom))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def pixels(self) -> tuple[int, int, int, int]:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)

    def __contains__(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def cells(self, columns: int, rows: int) -> list["Rect"]:
        """The region cut into a grid, in reading order."""
        width, height = self.width / columns, self.height / rows
        corners = [
            (self.left + x * width, self.top + y * height) for y in range(rows) for x in range(columns)
        ]
        return [Rect(x, y, x + width, y + height) for x, y in corners]
