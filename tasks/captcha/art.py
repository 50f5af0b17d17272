"""Backdrops, colors and layouts that the types share."""

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas, Color, hsl, path_mask
from gui_gym.envs.shared.drawing.geometry import Disc, Rect, toward

GRAY = (150, 155, 165)
# No two of these look alike, also when they are turned or warped.
CHARACTERS = "ACDEFHKMNPRTWXY3479"
FACES = ("bold", "serif", "mono")
COLORS: dict[str, Color] = {
    _("red"): (220, 30, 35),
    _("green"): (20, 145, 50),
    _("blue"): (25, 95, 235),
    _("black"): (20, 20, 24),
    _("orange"): (250, 150, 0),
    _("purple"): (160, 50, 200),
}
_SIZE = int(BOARD.width), int(BOARD.height)


def gradient(corners: Sequence[Color], size: tuple[int, int] = _SIZE) -> Canvas:
    """The colors of the corners, in reading order."""
    tiny = Image.frombytes("RGB", (2, 2), bytes(part for color in corners for part in color))
    coarse = tiny.resize((80, 80), Image.Resampling.BILINEAR, (0.5, 0.5, 1.5, 1.5))
    return Canvas(coarse.resize(size, Image.Resampling.NEAREST))


def backdrop(draw: Draw) -> Canvas:
    """Pale, with faint scratches that nobody would take for a part of the puzzle."""
    rng = draw.rng
    hue = rng.uniform(0, 360)
    picture = gradient([hsl(hue + rng.uniform(-50, 50), 0.55, rng.uniform(0.86, 0.96)) for _ in range(4)])
    for _each in range(draw.count(0, 22)):
        color = hsl(rng.uniform(0, 360), 0.4, draw.scale(0.84, 0.76))
        picture.stamp(_scratch(rng.randrange(0, 180, 6), rng.choice((12, 22, 32, 44))), anywhere(draw), color)
    return picture


@cache
def _scratch(angle: int, length: int) -> Image.Image:
    return path_mask([[(0, 0), toward((0, 0), angle, length)]], 1.5)[1]


def scribble(draw: Draw, picture: Canvas, area: Rect = BOARD) -> Canvas:
    """Thin waves over the top."""
    for _each in range(draw.count(0, 4)):
        y, phase, sway = anywhere(draw, area)[1], draw.rng.uniform(0, 7), draw.rng.uniform(6, 20)
        wave = [(x, y + sway * math.sin(x / 31 + phase)) for x in range(0, _SIZE[0] + 1, 10)]
        picture.line(wave, dark(draw), 1.2)
    return picture


def dark(draw: Draw) -> Color:
    """A color that stands out on a backdrop."""
    hue = draw.rng.uniform(0, 360)
    return hsl(hue, 0.75, 0.27 if 35 < hue < 195 else 0.42)


def tilt(draw: Draw, most: float = 30) -> float:
    return draw.rng.uniform(-most, most) * draw.scale(0.3, 1)


def anywhere(draw: Draw, area: Rect = BOARD) -> Point:
    left, top, right, bottom = area.pixels
    return draw.rng.randint(left, right), draw.rng.randint(top, bottom)


def scatter(draw: Draw, count: int, radius: float, area: Rect = BOARD) -> list[Point]:
    """Centers of discs that lie inside the area and clear of one another."""
    left, top, right, bottom = area.grown(-radius).pixels
    centers: list[Point] = []
    for _each in range(count * 60):
        point = (
            left + round(draw.rng.random() * (right - left)),
            top + round(draw.rng.random() * (bottom - top)),
        )
        if all(math.dist(point, other) > 2 * radius + 1 for other in centers):
            centers.append(point)
            if len(centers) == count:
                break
    draw.require(len(centers) == count)
    draw.rng.shuffle(centers)  # the last to find room tend to lie at the edges
    return centers


def scatter_targets(draw: Draw, count: int, radius: float, area: Rect = BOARD) -> list[Disc]:
    """Places for things of this radius. A click may miss one by a few pixels, the more the easier."""
    reach = radius + draw.scale(5, 1)
    return [Disc(center, reach) for center in scatter(draw, count, reach, area)]


def tiles(picture: Canvas, columns: int, rows: int, area: Rect = BOARD) -> list[Rect]:
    """Rule an area into cells."""
    cells = area.cells(columns, rows)
    for cell in cells:
        picture.box(cell, None, GRAY)
    return cells


def card(picture: Canvas, area: Rect) -> Rect:
    """A white field, for a sample or a key."""
    picture.box(area, WHITE, GRAY, 6)
    return area


def token(picture: Canvas, center: Point, text: object, radius: int = 15, color: Color = INK) -> None:
    picture.disc(center, radius, WHITE, color)
    picture.text(center, text, radius + 1, color)
