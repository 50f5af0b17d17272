"""Follow a beam that mirrors turn."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Clicks
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import Disc, Rect, toward
from gui_gym.tasks.captcha.art import COLORS, GRAY, backdrop
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice
from gui_gym.tasks.captcha.shapes import ARROW

_GRID = Lattice(12, 9)  # its rim has the gates
_INNER = [cell for cell in range(_GRID.size) if len(_GRID.around(cell)) == 4]
_GATES = {
    n: cell for cell in _INNER for n in _GRID.around(cell) if n not in _INNER
}  # each with its first cell


def _way(gate: int, mirrors: dict[int, int]) -> list[int]:
    """A mirror is 1 if it falls to the right, and -1 if it rises."""
    way = [gate, _GATES[gate]]
    while (cell := way[-1]) not in _GATES:
        step = cell - way[-2]
        way.append(cell + (mirrors[cell] * (_GRID.columns // step) if cell in mirrors else step))
    return way


def puzzle(draw: Draw) -> Clicks:
    rng = draw.rng
    mirrors = {cell: rng.choice((1, -1)) for cell in rng.sample(_INNER, draw.count(14, 26))}
    way = _way(rng.choice(list(_GATES)), mirrors)
    draw.require(sum(cell in mirrors for cell in way) >= draw.count(3, 6))
    picture, cells = backdrop(draw), BOARD.cells(_GRID.columns, _GRID.rows)
    for cell in _INNER:
        picture.box(Rect.around(cells[cell].center, cells[cell].width), WHITE, GRAY)
    for cell, slope in mirrors.items():
        picture.line([toward(cells[cell].center, -45 * slope, reach) for reach in (13, -13)], INK, 3)
    for gate in _GATES.keys() - {way[0]}:
        picture.disc(cells[gate].center, 8, WHITE, INK)
    ARROW.paint(picture, cells[way[0]].center, 14, COLORS["red"], _GRID.bearing(*way[:2]))
    return Clicks(picture, [Disc(cells[way[-1]].center, draw.scale(13, 10))], len(_GATES) - 1)


TASK = captcha(
    puzzle,
    _("A beam enters at the arrow, and each mirror turns it. Click the circle where it comes out."),
    rating="hard",
    has_button=False,
    split="test",
)
