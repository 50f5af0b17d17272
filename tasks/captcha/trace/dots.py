"""Join numbered dots with one line."""

import math
from itertools import pairwise

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Trace
from gui_gym.envs.shared.drawing.geometry import distance_to
from gui_gym.tasks.captcha.art import backdrop, dark, scatter_targets, token
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Trace:
    stops = scatter_targets(draw, draw.count(4, 7), 14)
    route = [stop.center for stop in stops]
    for leg in pairwise(route):
        draw.require(all(distance_to(leg, center) > 34 for center in route if center not in leg))
    picture = backdrop(draw)
    for number, center in enumerate(route, 1):
        token(picture, center, number, 14, dark(draw))
    return Trace(picture, route, stops, lambda point: True, math.factorial(len(route)))


TASK = captcha(
    puzzle,
    _("Drag one line through the numbers in order. Start on 1 and stop on the last."),
    rating="easy",
    steps=20,
)
