"""Copy an unlock pattern."""

import math

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Trace
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import Disc, Rect
from gui_gym.tasks.captcha.art import GRAY, backdrop, card, dark
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Trace:
    rng, way, choices = draw.rng, [draw.rng.randrange(9)], 9
    while len(way) < draw.count(4, 7):
        near = [n for n in range(9) if n not in way and math.dist(divmod(n, 3), divmod(way[-1], 3)) < 1.5]
        draw.require(near)
        way.append(rng.choice(near))
        choices *= len(near)
    picture, color = backdrop(draw), dark(draw)
    small = [cell.center for cell in card(picture, Rect(4, 68, 108, 172)).cells(3, 3)]
    dots = [Disc(cell.center, draw.scale(22, 15)) for cell in Rect(114, 18, 318, 222).cells(3, 3)]
    for center, dot in zip(small, dots, strict=True):
        picture.disc(center, 3, GRAY)
        picture.disc(dot.center, 13, WHITE, INK)
    picture.line([small[n] for n in way], color, 3)
    picture.disc(small[way[0]], 8, WHITE, color, 3)
    stops, others = [dots[n] for n in way], [dot for n, dot in enumerate(dots) if n not in way]
    return Trace(
        picture,
        [stop.center for stop in stops],
        stops,
        lambda p: all(p not in dot for dot in others),
        choices,
    )


TASK = captcha(
    puzzle,
    _("Drag the small pattern onto the large dots as one line, starting at its ring."),
    rating="medium",
    steps=20,
)
