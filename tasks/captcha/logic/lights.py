"""Switch off all lamps, where each switch also turns those next to it."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Presses
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import GRAY, backdrop
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice

_GRID = Lattice(5, 4)


def _switched(lamps: list[bool], cell: int) -> list[bool]:
    return [is_on != (lamp in (cell, *_GRID.around(cell))) for lamp, is_on in enumerate(lamps)]


def _show(board: Canvas, cell: Rect, is_on: bool) -> None:
    board.box(cell.grown(-3), (255, 210, 40) if is_on else INK, WHITE, 8)
    board.icon(cell.center, "lightbulb", 28, INK if is_on else GRAY)


def puzzle(draw: Draw) -> Presses:
    lamps = dark = [False] * _GRID.size
    route = draw.rng.sample(range(_GRID.size), draw.count(2, 4))
    for cell in route:
        lamps = _switched(lamps, cell)
    return Presses(
        backdrop(draw), BOARD.cells(_GRID.columns, _GRID.rows), _show, _switched, lamps, dark, route
    )


TASK = captcha(
    puzzle,
    _("A click switches a lamp, and those beside, above and below it. Switch them all off."),
    rating="hard",
    steps=16,
)
