"""Lucide's icons as masks."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from gui_gym.core.action import Point
from gui_gym.envs.shared.apps.views import icon

_UNITS, _STROKE = 24, 2  # of every Lucide icon
_PIXELS_PER_UNIT = 10
_SHARES = np.linspace(0, 1, 9)[1:, None]
_BEZIER = np.hstack([(1 - _SHARES) ** (3 - k) * _SHARES**k * (1, 3, 3, 1)[k] for k in range(4)])


def _strokes(name: str) -> list[list[Point]]:
    # Imported here, since it would add 30 ms to the start of every other env.
    from fontTools.pens.basePen import BasePen
    from fontTools.svgLib.path import SVGPath

    strokes: list[list[Point]] = []

    class Flattener(BasePen):  # type: ignore[misc]
        def _moveTo(self, point: Point) -> None:
            strokes.append([point])

        def _lineTo(self, point: Point) -> None:
            strokes[-1].append(point)

        def _curveToOne(self, *controls: Any) -> None:
            strokes[-1].extend(map(tuple, (_BEZIER @ np.array([strokes[-1][-1], *controls])).tolist()))

        def _closePath(self) -> None:
            strokes[-1].append(strokes[-1][0])

    SVGPath.fromstring(str(icon(name)).encode()).draw(Flattener())
    return strokes


@cache
def _master(name: str) -> Image.Image:
    mask = Image.new("L", (_UNITS * _PIXELS_PER_UNIT,) * 2)
    draw, radius = ImageDraw.Draw(mask), _STROKE * _PIXELS_PER_UNIT // 2
    for stroke in _strokes(name):
        points = [(x * _PIXELS_PER_UNIT, y * _PIXELS_PER_UNIT) for x, y in stroke]
        draw.line(points, 255, 2 * radius)
        for x, y in points:
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), 255)
    return mask


@lru_cache(maxsize=2048)
def icon_mask(name: str, size: int) -> Image.Image:
    return _master(name).resize((size, size), Image.Resampling.BOX)
