"""Parts of a picture that several types of a family use."""

from collections.abc import Sequence

from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Disc, Path, Rect
from gui_gym.tasks.captcha.art import FACES, backdrop, dark, scribble, tilt


def formula(draw: Draw, terms: Sequence[int | str]) -> Canvas:
    """Signs stay straight, since a tilted plus would read as a times."""
    picture, y = backdrop(draw), draw.rng.randint(60, 180)
    for cell, term in zip(BOARD.grown(-10).cells(len(terms), 1), terms, strict=True):
        center = cell.center[0], y + draw.rng.randint(-8, 8)
        angle = tilt(draw, 25) if isinstance(term, int) else 0
        picture.text(center, term, 36, dark(draw), draw.rng.choice(FACES), angle)
    return scribble(draw, picture, Rect(0, y - 50, 320, y + 50))


def ends(picture: Canvas, route: Path) -> list[Disc]:
    """A dot at the start, and a flag at the end."""
    picture.disc(route[0], 10, (20, 145, 50), WHITE)
    picture.disc(route[-1], 13, WHITE, INK, 1)
    picture.icon(route[-1], "flag", 17, (220, 30, 35))
    return [Disc(route[0], 16), Disc(route[-1], 16)]


def hold_button(draw: Draw, picture: Canvas, center: Point) -> Rect:
    area = Rect.around(center, 96, 44)
    picture.box(area, dark(draw), radius=12)
    picture.text(center, draw.t("Hold"), 18, WHITE)
    return area
