"""Drag shapes into their outlines."""

import math
from functools import partial

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import Disc, Rect
from gui_gym.tasks.captcha.art import backdrop, card, dark, scatter
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES


def puzzle(draw: Draw) -> Pieces:
    shapes, count = draw.rng.sample(SHAPES, len(SHAPES)), draw.count(2, 4)
    holes, picture = scatter(draw, len(shapes), 31, Rect(0, 0, 320, 172)), backdrop(draw)
    for shape, hole in zip(shapes, holes, strict=True):
        picture.polygon(shape.at(hole, 26), WHITE, INK)
    tray = card(picture, Rect(6, 176, 314, 236)).cells(count, 1)
    pieces = [
        Piece(
            cell.center, 26, partial(shape.paint, radius=24, color=dark(draw)), Disc(hole, draw.scale(14, 6))
        )
        for cell, shape, hole in zip(tray, shapes, holes, strict=False)
    ]
    return Pieces(picture, pieces, math.perm(len(shapes), count))


TASK = captcha(puzzle, _("Drag each shape into its outline."), rating="easy")
