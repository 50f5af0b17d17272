"""Find the rooms that are connected to one."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Grid
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.tasks.captcha.art import COLORS, backdrop, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice


def puzzle(draw: Draw) -> Grid:
    rng, grid = draw.rng, Lattice(draw.count(6, 8), draw.count(4, 6))
    doors, rooms = {edge for edge in grid.edges if rng.random() < 0.42}, [rng.randrange(grid.size)]
    for room in rooms:
        rooms += [n for n in grid.around(room) if (min(room, n), max(room, n)) in doors and n not in rooms]
    draw.require(draw.count(4, 7) <= len(rooms) <= draw.count(7, 11))
    picture = backdrop(draw)
    cells = tiles(picture, grid.columns, grid.rows)
    for one, other in sorted({*grid.edges} - doors):
        picture.line([(cells[other].left, cells[other].top), (cells[one].right, cells[one].bottom)], INK, 4)
    picture.box(BOARD, None, INK, border=3)
    picture.icon(cells[rooms[0]].center, "droplet", 24, COLORS["blue"])
    return Grid(picture, cells, rooms)


TASK = captcha(
    puzzle,
    _(
        "Water spreads from the drop, and only thick walls stop it. Select every square that gets "
        "wet, the drop's too."
    ),
    rating="medium",
    steps=20,
)
