"""Tell the inside of a winding loop from its outside."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Clicks
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import Disc
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice


def puzzle(draw: Draw) -> Clicks:
    rng, grid = draw.rng, Lattice(draw.count(10, 14), draw.count(8, 11))
    inner = [cell for cell in range(grid.size) if len(grid.around(cell)) == 4]
    inside = [rng.choice(inner)]

    def can_join(cell: int) -> bool:
        """By one side, and with no corner that touches alone, so that the outline stays one loop."""
        if cell in inside or len(beside := [n for n in grid.around(cell) if n in inside]) != 1:
            return False
        corners = (n for n in grid.around(cell, with_corners=True) if n in inside and n != beside[0])
        return all(beside[0] in grid.around(corner) for corner in corners)

    for _each in range(12 * grid.size):
        cell = rng.choice(grid.around(rng.choice(inside[-8:] if rng.random() < 0.7 else inside)))
        inside += [cell] * (cell in inner and can_join(cell))
    outside, count = [cell for cell in inner if cell not in inside], draw.count(3, 5)
    draw.require(min(len(inside), len(outside)) >= 2 * count)
    picture, cells = backdrop(draw), BOARD.cells(grid.columns, grid.rows)
    walls = [(cells[a], cells[b]) for a, b in grid.edges if (a in inside) != (b in inside)]
    picture.lines([[(b.left, b.top), (a.right, a.bottom)] for a, b in walls], INK, 2.5)
    dots = [Disc(cells[n].center, 10) for n in (*rng.sample(inside, count), *rng.sample(outside, 2 * count))]
    for dot in dots:
        picture.disc(dot.center, 6, dark(draw))
    return Clicks(picture, dots[:count], len(dots), is_ordered=False)


TASK = captcha(puzzle, _("The line is one closed loop. Click every dot inside it."), rating="hard")
