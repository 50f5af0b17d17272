"""The cells of a grid by their numbers, in reading order, and which of them touch."""

import math
from dataclasses import dataclass

from gui_gym.envs.captcha.draw import Draw

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


@dataclass(frozen=True)
class Lattice:
    columns: int
    rows: int

    @property
    def size(self) -> int:
        return self.columns * self.rows

    @property
    def edges(self) -> list[tuple[int, int]]:
        """Each two cells that share a side, the earlier one first."""
        return [(cell, other) for cell in range(self.size) for other in self.around(cell) if cell < other]

    def around(self, cell: int, with_corners: bool = False) -> list[int]:
        row, column = divmod(cell, self.columns)
        near = ((column + dx, row + dy) for dx, dy in (*_SIDES, *_CORNERS * with_corners))
        return [y * self.columns + x for x, y in near if 0 <= x < self.columns and 0 <= y < self.rows]

    def bearing(self, cell: int, other: int) -> float:
        """The angle from one cell to another."""
        (y, x), (other_y, other_x) = divmod(cell, self.columns), divmod(other, self.columns)
        return math.degrees(math.atan2(other_x - x, y - other_y))

    def walk(self, draw: Draw, length: int) -> list[int]:
        """So many cells, each next to the one before, and none twice."""
        cells = [draw.rng.randrange(self.size)]
        while len(cells) < length:
            draw.require(free := [cell for cell in self.around(cells[-1]) if cell not in cells])
            cells.append(draw.rng.choice(free))
        return cells
