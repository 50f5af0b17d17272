"""Sort shapes into two overlapping sets."""

from dataclasses import dataclass
from functools import partial

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import Disc, Rect, moved
from gui_gym.tasks.captcha.art import COLORS, backdrop
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES

_RINGS = Disc((118, 104), 82), Disc((202, 104), 82)


@dataclass(frozen=True)
class _Zone:
    """Where a point is in just those rings that `is_in` says."""

    is_in: tuple[bool, bool]

    @property
    def center(self) -> Point:
        return 160 + 78 * (self.is_in[1] - self.is_in[0]), 104

    def __contains__(self, point: Point) -> bool:
        return tuple(point in ring for ring in _RINGS) == self.is_in


def puzzle(draw: Draw) -> Pieces:
    rng, picture, count = draw.rng, backdrop(draw), draw.count(4, 7)
    shapes, colors = rng.sample(SHAPES, 3), rng.sample(list(COLORS), 3)
    way = rng.choice((1, -1))
    for ring, label in zip(_RINGS, (draw.t(colors[0]), draw.t(shapes[0].plural))[::way], strict=True):
        picture.disc(ring.center, ring.radius, None, INK)
        picture.text((2 * ring.center[0] - 160, 12), label, 15)
    pieces = []
    for index, cell in enumerate(Rect(0, 196, 320, 238).cells(count, 1)):
        shape, color = rng.choice([shapes[0], *shapes]), rng.choice([colors[0], *colors])
        left, right = (color == colors[0], shape is shapes[0])[::way]
        zone = _Zone((left, right)) if left or right else None
        show = partial(shape.paint, radius=15, color=COLORS[color])
        drop = moved(zone.center, 0, 15 * (index - count // 2)) if zone else None
        pieces.append(Piece(cell.center, 17, show, zone, drop))
    draw.require(len({piece.goal for piece in pieces}) == 4)
    return Pieces(picture, pieces, 4**count)


TASK = captcha(
    puzzle,
    _(
        "Drag each shape into the ring that it belongs to, or into the overlap if it belongs to both."
        " Leave the rest outside."
    ),
    rating="medium",
    steps=16,
)
