"""Swap tiles, by two clicks or by a drag."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import DRAGGING, Part, Puzzle, cell_parts, drag, index_at
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect


@dataclass
class Swaps(Puzzle):
    """`tiles` must come to equal `goal`. Tiles that look the same are equal. `show` draws one in a cell."""

    picture: Canvas
    cells: Sequence[Rect]
    show: Callable[[Canvas, Rect, Any], None]
    tiles: list[Any]
    goal: Sequence[Hashable]
    chosen: int | None = field(default=None, init=False)

    extra_actions = DRAGGING

    def entered(self) -> tuple[Hashable, ...]:
        return tuple(self.tiles)

    def is_right(self) -> bool:
        return self.tiles == list(self.goal)

    def answer(self) -> list[Action]:
        tiles, drags = list(self.tiles), []
        for place, wanted in enumerate(self.goal):
            if tiles[place] != wanted:
                other = next(n for n, tile in enumerate(tiles) if tile == wanted != self.goal[n])
                tiles[place], tiles[other] = wanted, tiles[place]
                drags.append(drag(self.cells[other].center, self.cells[place].center))
        return drags

    def chance(self) -> float:
        swaps = len(self.answer())
        return 1 / math.comb(math.comb(len(self.cells), 2), swaps)

    def parts(self, t: Locale) -> list[Part]:
        return cell_parts(self.cells, t)

    def release(self, start: Point, point: Point) -> None:
        first, second = index_at(self.cells, start), index_at(self.cells, point)
        if first is None or second is None:
            return
        if first == second:
            if self.chosen is None:
                self.chosen = first
                return
            first = self.chosen
        self.tiles[first], self.tiles[second], self.chosen = self.tiles[second], self.tiles[first], None

    def paint(self, board: Canvas, look: Look) -> None:
        for cell, tile in zip(self.cells, self.tiles, strict=True):
            self.show(board, cell, tile)
        if self.chosen is not None:
            board.box(self.cells[self.chosen], None, WHITE, border=5)
            board.box(self.cells[self.chosen], None, look.accent, border=3)
