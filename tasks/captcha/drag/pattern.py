"""Fill the gaps in a table of shapes and colors."""

import math
from functools import partial
from itertools import product

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import COLORS, backdrop, card, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES


def puzzle(draw: Draw) -> Pieces:
    rng, picture, count = draw.rng, backdrop(draw), draw.count(2, 3)
    shapes, colors = rng.sample(SHAPES, 4), rng.sample(list(COLORS.values()), 4)
    table = list(product(shapes[:3], colors[:3]))
    if rng.random() < 0.5:
        table = [table[3 * (index % 3) + index // 3] for index in range(9)]
    # Each row and each column keeps two of its three.
    gaps = rng.sample([3 * row + column for row, column in enumerate(rng.sample(range(3), 3))], count)
    cells = tiles(picture, 3, 3, Rect(6, 27, 192, 213))
    for index, (shape, color) in enumerate(table):
        if index not in gaps:
            shape.paint(picture, cells[index].center, 21, color)
    goals = {table[index]: cells[index] for index in gaps}
    offered = [
        *goals,
        *rng.sample([pair for pair in product(shapes, colors) if pair not in goals], 8 - count),
    ]
    tray = rng.sample(card(picture, Rect(206, 10, 314, 230)).cells(2, 4), 8)
    pieces = [
        Piece(cell.center, 23, partial(shape.paint, radius=21, color=color), goals.get((shape, color)))
        for cell, (shape, color) in zip(tray, offered, strict=True)
    ]
    return Pieces(picture, pieces, math.perm(8, count))


TASK = captcha(
    puzzle,
    _("Drag the shapes that complete the pattern into the empty squares."),
    rating="medium",
)
