"""Follow arrows from letter to letter."""

import itertools

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import moved
from gui_gym.tasks.captcha.art import CHARACTERS, COLORS, backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice
from gui_gym.tasks.captcha.shapes import ARROW

_GRID = Lattice(7, 5)


def puzzle(draw: Draw) -> Typed:
    rng, picture = draw.rng, backdrop(draw)
    cells, letters = tiles(picture, _GRID.columns, _GRID.rows, BOARD), rng.choices(CHARACTERS, k=_GRID.size)
    route = _GRID.walk(draw, draw.count(5, 9))
    leads = {cell: rng.choice(_GRID.around(cell)) for cell in range(_GRID.size)}
    leads |= dict(itertools.pairwise(route))
    for index, cell in enumerate(cells):
        picture.text(moved(cell.center, -9, 0), letters[index], 22, dark(draw))
        ARROW.paint(picture, moved(cell.center, 11, 0), 10, INK, _GRID.bearing(index, leads[index]))
    picture.box(cells[route[0]], None, COLORS["red"], 4, 3)
    draw.say(count=len(route))
    return Typed(picture, "".join(letters[cell] for cell in route), len(CHARACTERS) ** len(route))


TASK = captcha(
    puzzle,
    _("Start in the red frame and follow the arrows. Type the first {count} characters, its own included."),
    rating="medium",
)
