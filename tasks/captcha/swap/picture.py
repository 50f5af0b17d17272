"""Swap tiles until a picture is whole."""

from itertools import combinations

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Swaps
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.scenery import difference, landscape, with_emblem


def puzzle(draw: Draw) -> Swaps:
    picture, cells = with_emblem(draw, landscape(draw)), BOARD.cells(4, 3)
    faces, order = [picture.image.crop(cell.pixels) for cell in cells], list(range(len(cells)))
    moving = draw.rng.sample(order, 2 * draw.count(1, 3))
    draw.require(all(difference(faces[a], faces[b]) > 22 for a, b in combinations(moving, 2)))
    for one, other in zip(moving[::2], moving[1::2], strict=True):
        order[one], order[other] = other, one

    def show(board: Canvas, cell: Rect, tile: int) -> None:
        board.paste(faces[tile], (cell.left, cell.top))
        board.box(cell, None, WHITE)

    return Swaps(picture, cells, show, order, range(len(cells)))


TASK = captcha(
    puzzle,
    _("Drag tiles onto each other to swap them until the picture is whole."),
    rating="medium",
    steps=16,
)
