"""Deduce where the mines are from the counts around them."""

from itertools import combinations

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.canvas import WHITE
from gui_gym.tasks.captcha.art import GRAY, backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice

_GRID = Lattice(6, 5)


def puzzle(draw: Draw) -> Clicks:
    covered = draw.rng.sample(range(_GRID.size), draw.count(11, 15))
    mines = covered[: draw.count(3, 5)]
    around = {
        cell: {*_GRID.around(cell, with_corners=True)} for cell in range(_GRID.size) if cell not in covered
    }
    counts = {cell: len(near.intersection(mines)) for cell, near in around.items()}
    fitting = (
        all(len(near.intersection(guess)) == counts[cell] for cell, near in around.items())
        for guess in combinations(covered, len(mines))
    )
    draw.require(sum(fitting) == 1)
    picture = backdrop(draw)
    cells = tiles(picture, _GRID.columns, _GRID.rows)
    for index, cell in enumerate(cells):
        if index in counts:
            picture.text(cell.center, counts[index], 24, dark(draw))
        else:
            picture.box(cell.grown(-2), GRAY, WHITE, 4)
    draw.say(count=len(mines))
    return Clicks(picture, [cells[mine].grown(-1) for mine in mines], len(covered), is_ordered=False)


TASK = captcha(
    puzzle,
    _(
        "Each number counts the mines in the eight squares around it. Click the {count} gray squares "
        "that hide one."
    ),
    rating="hard",
)
