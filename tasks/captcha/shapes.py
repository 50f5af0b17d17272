"""Plain shapes, with their names."""

import math
from dataclasses import dataclass

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.shared.drawing.canvas import Canvas, Color
from gui_gym.envs.shared.drawing.geometry import Path, placed, toward


@dataclass(frozen=True)
class Shape:
    """The outline fits a circle of radius 1."""

    name: str
    plural: str
    outline: tuple[Point, ...]

    def at(self, center: Point, radius: float, angle: float = 0) -> Path:
        return placed(self.outline, center, radius, angle)

    def paint(self, picture: Canvas, center: Point, radius: float, color: Color, angle: float = 0) -> None:
        picture.polygon(self.at(center, radius, angle), color)


def _around(corners: int, *radii: float, start: float = 0) -> tuple[Point, ...]:
    return tuple(toward((0, 0), start + 360 * n / corners, radii[n % len(radii)]) for n in range(corners))


def _heart(turn: float) -> Point:
    height = 13 * math.cos(turn) - 5 * math.cos(2 * turn) - 2 * math.cos(3 * turn) - math.cos(4 * turn)
    return 16 * math.sin(turn) ** 3 / 18, -(height + 1.5) / 18


_ARM = ((-0.3, -0.3), (-0.3, -0.95), (0.3, -0.95))
SHAPES = (
    Shape(_("circle"), _("circles"), _around(32, 0.9)),
    Shape(_("triangle"), _("triangles"), _around(3, 1)),
    Shape(_("square"), _("squares"), _around(4, 1, start=45)),
    STAR := Shape(_("star"), _("stars"), _around(10, 1, 0.45)),
    Shape(_("heart"), _("hearts"), tuple(_heart(math.tau * n / 28) for n in range(28))),
    Shape(_("cross"), _("crosses"), tuple(p for n in range(4) for p in placed(_ARM, (0, 0), 1, 90 * n))),
)
ARROW = Shape(
    _("arrow"),
    _("arrows"),
    ((0, -1), (0.4, -0.35), (0.13, -0.35), (0.13, 0.8), (-0.13, 0.8), (-0.13, -0.35), (-0.4, -0.35)),
)
