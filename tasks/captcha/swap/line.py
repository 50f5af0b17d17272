"""Make four in a line with one swap."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Swaps
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Swaps:
    rng, picture = draw.rng, backdrop(draw)
    # Only one thing occurs four times, so only one line can be made.
    winner, *others = names = things(draw, draw.count(8, 5))
    lane = rng.randrange(4)
    line = rng.choice([range(4 * lane, 4 * lane + 4), range(lane, 16, 4)])
    rest = rng.sample(others * 3, 12)
    goal = [winner if index in line else rest.pop() for index in range(16)]
    start, inside, outside = list(goal), rng.choice(line), rng.choice([n for n in range(16) if n not in line])
    start[inside], start[outside] = goal[outside], winner
    colors = {name: dark(draw) for name in names}

    def show(board: Canvas, cell: Rect, name: str) -> None:
        board.icon(cell.center, name, 38, colors[name])

    return Swaps(picture, tiles(picture, 4, 4), show, start, goal)


TASK = captcha(
    puzzle,
    _("Swap just two tiles, by a drag, to get four alike in a row or column."),
    rating="medium",
    split="test",
)
