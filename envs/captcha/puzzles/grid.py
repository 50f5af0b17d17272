"""Select tiles."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import Part, Puzzle, cell_parts, click, index_at
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect


@dataclass
class Grid(Puzzle):
    """Exactly the `wanted` cells must be selected. A second click on one clears it."""

    picture: Canvas
    cells: Sequence[Rect]
    wanted: Collection[int]
    selected: set[int] = field(default_factory=set, init=False)

    def entered(self) -> tuple[int, ...]:
        return tuple(sorted(self.selected))

    def is_right(self) -> bool:
        return self.selected == set(self.wanted)

    def answer(self) -> list[Action]:
        return [click(self.cells[index].center) for index in sorted(self.wanted)]

    def chance(self) -> float:
        return 1 / math.comb(len(self.cells), len(self.wanted))

    def parts(self, t: Locale) -> list[Part]:
        parts = cell_parts(self.cells, t, "checkbox")
        return [replace(part, checked=index in self.selected) for index, part in enumerate(parts)]

    def release(self, start: Point, point: Point) -> None:
        if (index := index_at(self.cells, start, point)) is not None:
            self.selected ^= {index}

    def paint(self, board: Canvas, look: Look) -> None:
        for index in sorted(self.selected):
            cell = self.cells[index].grown(-1)
            board.box(cell, None, look.accent, 4, 3)
            board.disc((cell.left + 10, cell.top + 10), 9, look.accent)
            board.icon((cell.left + 10, cell.top + 10), "check", 13, WHITE)
