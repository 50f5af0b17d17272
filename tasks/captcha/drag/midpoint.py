"""Drag a dot halfway between two named things."""

import math
from functools import partial

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Disc, between
from gui_gym.tasks.captcha.art import backdrop, dark, scatter, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import name_of, things


def puzzle(draw: Draw) -> Pieces:
    names = things(draw, draw.count(6, 12))
    start, *centers = scatter(draw, len(names) + 1, 22)
    goal = Disc(between(centers[0], centers[1]), draw.scale(20, 10))
    draw.require(math.dist(*centers[:2]) > 110 and math.dist(start, goal.center) > 50)
    picture = backdrop(draw)
    for center, name in zip(centers, names, strict=True):
        picture.icon(center, name, 30, dark(draw), tilt(draw))
    draw.say(one=name_of(draw, names[0]), other=name_of(draw, names[1]))
    dot = Piece(start, 14, partial(Canvas.disc, radius=10, fill=(220, 30, 35), outline=WHITE), goal)
    return Pieces(picture, [dot], math.comb(len(names), 2))


TASK = captcha(
    puzzle,
    _("Drag the red dot to halfway between the {one} and the {other}."),
    rating="medium",
    split="test",
)
