"""Sort bars by height."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Swaps
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Swaps:
    rng, picture, count = draw.rng, backdrop(draw), draw.count(6, 10)
    goal = [30 + rank * 190 // (count - 1) + rng.randint(-3, 3) for rank in range(count)]
    colors, start = {height: dark(draw) for height in goal}, list(goal)
    for _swap in range(draw.count(2, 4)):
        one, other = rng.sample(range(count), 2)
        start[one], start[other] = start[other], start[one]

    def show(board: Canvas, cell: Rect, height: int) -> None:
        board.fill(Rect(cell.left + 4, 236 - height, cell.right - 4, 236), colors[height])

    return Swaps(picture, BOARD.cells(count, 1), show, start, goal)


TASK = captcha(
    puzzle,
    _("Drag bars onto each other to swap them until they rise from left to right."),
    rating="easy",
    steps=20,
)
