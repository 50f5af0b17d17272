"""SVG's lengths, transforms and outlines."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path.parser import parse_path

from gui_gym.core.action import Point
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.files.looks import Length

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_SHARES = np.linspace(0, 1, 25)[1:, None]
_BEZIER = np.hstack([(1 - _SHARES) ** (3 - k) * _SHARES**k * (1, 3, 3, 1)[k] for k in range(4)])
_THIN = 0.01  # pixels


def numbers(text: str) -> list[float]:
    return [float(each) for each in re.findall(_NUMBER, text)]


def length(text: str | None, whole: float = 0, otherwise: float = 0) -> float:
    """The first in a list. A percentage, or an em, is a share of `whole`."""
    found = re.match(rf"\s*({_NUMBER})([a-z%]*)", text or "")
    return float(found[1]) * {**_PIXELS, "%": whole / 100, "em": whole}[found[2]] if found else otherwise


def transform_of(text: str) -> Any:
    matrix = Identity
    for step in text.split(")")[:-1]:
        name, _, listed = step.partition("(")
        match name.strip(", \t\n"), numbers(listed):
            case "matrix", values:
                matrix = matrix.transform(values)
            case "translate", [_, *_] as values:
                matrix = matrix.translate(*values)
            case "scale", [_, *_] as values:
                matrix = matrix.scale(*values)
            case "rotate", [angle, *center]:
                x, y = center or (0, 0)
                matrix = matrix.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                matrix = matrix.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                matrix = matrix.skew(0, math.radians(angle))
            case _:
                raise ValueError(f"{step!r} is no transform.")
    return matrix


def viewport(root: Any) -> tuple[float, float, Any]:
    """The page's width and height in pixels, and the transform from the drawing's units."""
    left, top, across, down = numbers(root.get("viewBox", "")) or (0, 0, 0, 0)
    width, height = length(root.get("width"), across, across), length(root.get("height"), down, down)
    if not (across and down):
        return width, height, Identity
    scales = width / across, height / down
    x, y = scales if root.get("preserveAspectRatio") == "none" else (min(scales),) * 2
    centered = Transform(x, 0, 0, y, (width - across * x) / 2, (height - down * y) / 2)
    return width, height, centered.translate(-left, -top)


def path_data(kind: str, element: Any) -> str:
    """Any basic shape as a path. An image is its frame, and anything else is empty."""

    def sizes(names: str) -> list[float]:
        return [length(element.get(name)) for name in names.split()]

    if kind in ("polygon", "polyline"):
        return f"M{element.get('points', '0 0')}{'z' * (kind == 'polygon')}"
    if kind == "line":
        return "M{} {}L{} {}".format(*sizes("x1 y1 x2 y2"))
    if kind in ("circle", "ellipse"):
        x, y, rx, ry = sizes("cx cy r r" if kind == "circle" else "cx cy rx ry")
        return _rounded(x - rx, y - ry, x + rx, y + ry, rx, ry)
    if kind in ("rect", "image"):
        x, y, width, height, rx, ry = sizes("x y width height rx ry")
        return _rounded(x, y, x + width, y + height, min(rx or ry, width / 2), min(ry or rx, height / 2))
    return str(element.get("d", "")) if kind == "path" else ""


def outlines(data: str, matrix: Any) -> list[list[Point]]:
    """A path as lines from point to point."""
    parse_path(data, pen := _Flattener(matrix))
    return [points for points in pen.outlines if len(points) > 1]


def bounds(lines: Sequence[Sequence[Point]]) -> Box:
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    if not all(map(math.isfinite, (*xs, *ys))):
        raise ValueError("A point is not a number.")
    return min(xs), min(ys), max(xs), max(ys)


def form(lines: Sequence[Sequence[Point]], box: Box) -> tuple[Length, ...]:
    """The outline's length and moments, with its box stretched to a square, on a scale of about 100.

    They do not depend on where it starts, which way it runs, or how many nodes it has.
    """
    corner, size = np.array(box[:2]), np.maximum(np.subtract(box[2:], box[:2]), _THIN)
    points = [(np.array(line) - corner) / size for line in lines]
    starts, ends = np.vstack([each[:-1] for each in points]), np.vstack([each[1:] for each in points])
    lengths = np.hypot(*(ends - starts).T)
    if not (total := lengths.sum()):
        return ()

    def mean(across: int, down: int) -> float:  # by Simpson's rule, which is exact for these
        at = [each[:, 0] ** across * each[:, 1] ** down for each in (starts, (starts + ends) / 2, ends)]
        return float((at[0] + 4 * at[1] + at[2]) @ lengths / 6 / total)

    powers = ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (2, 1), (1, 2))
    return Length(25 * total), *(Length(100 * mean(*each)) for each in powers)


def _rounded(left: float, top: float, right: float, bottom: float, rx: float, ry: float) -> str:
    if not (rx and ry):
        return f"M{left} {top}H{right}V{bottom}H{left}z"
    arc = f"A{rx} {ry} 0 0 1"
    return (
        f"M{left + rx} {top}H{right - rx}{arc} {right} {top + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
        f"H{left + rx}{arc} {left} {bottom - ry}V{top + ry}{arc} {left + rx} {top}z"
    )


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self, matrix: Any) -> None:
        super().__init__()
        self._placed = matrix.transformPoint
        self.outlines: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.outlines.append([self._placed(point)])

    def _lineTo(self, point: Point) -> None:
        self.outlines[-1].append(self._placed(point))

    def _curveToOne(self, *controls: Point) -> None:
        curve = _BEZIER @ np.array([self.outlines[-1][-1], *map(self._placed, controls)])
        self.outlines[-1].extend(map(tuple, curve.tolist()))

    def _closePath(self) -> None:
        self.outlines[-1].append(self.outlines[-1][0])
