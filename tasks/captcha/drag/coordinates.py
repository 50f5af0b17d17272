"""Drag a marker to a named square."""

from functools import partial

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import STAR


def puzzle(draw: Draw) -> Pieces:
    rng, picture, columns, rows = draw.rng, backdrop(draw), draw.count(6, 10), draw.count(5, 7)
    cells = tiles(picture, columns, rows, Rect(26, 24, 316, 236))
    letters = rng.sample("ABCDEFGHJK", columns)
    if rng.random() < 0.5:
        letters.sort()
    numbers = range(1, rows + 1)[:: rng.choice([1, -1])]
    for cell, letter in zip(cells, letters, strict=False):
        picture.text((cell.center[0], 12), letter, 15)
    for cell, number in zip(cells[::columns], numbers, strict=True):
        picture.text((13, cell.center[1]), number, 15)
    start, goal = rng.sample(range(len(cells)), 2)
    draw.say(square=f"{letters[goal % columns]}{numbers[goal // columns]}")
    show = partial(STAR.paint, radius=14, color=dark(draw))
    return Pieces(picture, [Piece(cells[start].center, 16, show, cells[goal])], len(cells) - 1)


TASK = captcha(puzzle, _("Drag the star to the square {square}."), rating="easy")
