"""Mend a Latin square with one swap."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Swaps
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import COLORS, backdrop, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Swaps:
    rng, picture, side = draw.rng, backdrop(draw), draw.count(4, 5)
    names, rows, columns = things(draw, side), rng.sample(range(side), side), rng.sample(range(side), side)
    goal = [names[(row + column) % side] for row in rows for column in columns]
    (x1, x2), (y1, y2) = rng.sample(range(side), 2), rng.sample(range(side), 2)
    one, other, start = y1 * side + x1, y2 * side + x2, list(goal)
    # Two rows and two columns now hold a double, and the mending swap is one of their crossings' two pairs.
    start[one], start[other] = goal[other], goal[one]
    draw.require(goal[y1 * side + x2] not in (goal[one], goal[other]))
    colors = dict(zip(names, rng.sample(list(COLORS.values()), side), strict=True))

    def show(board: Canvas, cell: Rect, name: str) -> None:
        board.icon(cell.center, name, 34, colors[name])

    return Swaps(picture, tiles(picture, side, side), show, start, goal)


TASK = captcha(
    puzzle,
    _("Swap just two tiles, by a drag, so that no row or column has two alike."),
    rating="hard",
)
