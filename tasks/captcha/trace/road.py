"""Follow a winding road."""

import math
from itertools import pairwise

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Trace
from gui_gym.envs.shared.drawing.canvas import WHITE, mixed
from gui_gym.envs.shared.drawing.geometry import distance_to
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import ends


def puzzle(draw: Draw) -> Trace:
    bends, width = draw.count(3, 6), draw.scale(34, 20)
    route = [(24 + 272 * n // bends, draw.rng.randint(24, 216)) for n in range(bends + 1)][
        :: draw.rng.choice([1, -1])
    ]
    draw.require(all(abs(one[1] - other[1]) > 30 for one, other in pairwise(route)))
    picture = backdrop(draw)
    picture.line(route, mixed(dark(draw), WHITE, 0.45), width)
    stops = ends(picture, route)

    def is_on_road(point: Point) -> bool:
        return distance_to(route, point) <= width / 2 + 1 or any(point in stop for stop in stops)

    return Trace(picture, route, stops, is_on_road, math.inf)


TASK = captcha(
    puzzle,
    _("Drag a line from the dot to the flag without leaving the road."),
    rating="easy",
    steps=24,
)
