"""Find the way through a maze."""

import math

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Trace
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import ends

_INSIDE = BOARD.grown(-2)


def _parents(draw: Draw, columns: int, rows: int, start: int) -> dict[int, int]:
    """A spanning tree, so that one way leads to each cell."""
    parents, trail = {start: start}, [start]
    while trail:
        y, x = divmod(trail[-1], columns)
        near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        cells = [b * columns + a for a, b in near if 0 <= a < columns and 0 <= b < rows]
        if fresh := [cell for cell in cells if cell not in parents]:
            parents[cell := draw.rng.choice(fresh)] = trail[-1]
            trail.append(cell)
        else:
            trail.pop()
    return parents


def puzzle(draw: Draw) -> Trace:
    rng, columns, rows = draw.rng, draw.count(5, 8), draw.count(4, 6)
    cells, start = BOARD.cells(columns, rows), columns * rng.randrange(rows)
    parents, way = _parents(draw, columns, rows, start), [columns * rng.randint(1, rows) - 1]
    while way[0] != start:
        way.insert(0, parents[way[0]])
    corners = [b for a, b, c in zip(way, way[1:], way[2:], strict=False) if b - a != c - b]
    draw.require(3 <= len(corners) <= 14)
    walls = []
    for index, cell in enumerate(cells):
        right, below = (
            Rect(cell.right, cell.top, cell.right, cell.bottom),
            Rect(cell.left, cell.bottom, cell.right, cell.bottom),
        )
        for other, wall in ((index + 1, right), (index + columns, below)):
            if parents[index] != other and parents.get(other) != index:
                walls.append(wall.grown(2))
    picture, color = backdrop(draw), dark(draw)
    for wall in walls:
        picture.fill(wall, color)
    picture.box(BOARD, None, color, border=2)
    route = [cells[index].center for index in (start, *corners, way[-1])]

    def is_clear(point: Point) -> bool:
        return point in _INSIDE and not any(point in wall for wall in walls)

    return Trace(picture, route, ends(picture, route), is_clear, math.inf)


TASK = captcha(
    puzzle,
    _("Drag a line from the dot to the flag without touching a wall."),
    rating="hard",
    steps=36,
    split="test",
)
