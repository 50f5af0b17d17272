"""Slide numbered tiles through one gap."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Presses
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice

_GRID, _GAP = Lattice(4, 3), 0


def _slid(tiles: list[int], cell: int) -> list[int]:
    if tiles.index(_GAP) not in _GRID.around(cell):
        return tiles
    return [{_GAP: tiles[cell], tiles[cell]: _GAP}.get(tile, tile) for tile in tiles]


def puzzle(draw: Draw) -> Presses:
    tiles = ordered = [*range(1, _GRID.size), _GAP]
    gaps, color = [_GRID.size - 1], dark(draw)
    for _each in range(draw.count(7, 11)):
        gaps.append(draw.rng.choice([cell for cell in _GRID.around(gaps[-1]) if cell not in gaps[-2:]]))
        tiles = _slid(tiles, gaps[-1])

    def show(board: Canvas, cell: Rect, tile: int) -> None:
        if tile != _GAP:
            board.box(cell.grown(-3), color, radius=8)
            board.text(cell.center, tile, 32, WHITE)

    cells = BOARD.cells(_GRID.columns, _GRID.rows)
    return Presses(backdrop(draw), cells, show, _slid, tiles, ordered, gaps[-2::-1])


TASK = captcha(
    puzzle,
    _("A click slides a tile into the gap next to it. Put the numbers in reading order, with the gap last."),
    rating="hard",
    steps=32,
)
