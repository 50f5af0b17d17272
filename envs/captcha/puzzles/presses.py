"""Click tiles, where a click changes others too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import Part, Puzzle, cell_parts, click, index_at
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect


@dataclass
class Presses(Puzzle):
    """`rule` gives the tiles after a click on a cell. They must equal `goal`, as they do after `route`."""

    picture: Canvas
    cells: Sequence[Rect]
    show: Callable[[Canvas, Rect, Any], None]
    rule: Callable[[list[Any], int], list[Any]]
    tiles: list[Any]
    goal: list[Any]
    route: Sequence[int]

    def entered(self) -> tuple[Any, ...]:
        return tuple(self.tiles)

    def is_right(self) -> bool:
        return self.tiles == self.goal

    def answer(self) -> list[Action]:
        return [click(self.cells[cell].center) for cell in self.route]

    def chance(self) -> float:
        """Of as many clicks as `route` has, each on a tile that does something, by any way to the goal."""
        odds = {tuple(self.tiles): 1.0}
        for _ in self.route:
            before, odds = odds, {}
            for tiles, share in before.items():
                after = [tuple(self.rule(list(tiles), cell)) for cell in range(len(self.cells))]
                for each in (moved := [each for each in after if each != tiles]):
                    odds[each] = odds.get(each, 0) + share / len(moved)
        return odds[tuple(self.goal)]

    def parts(self, t: Locale) -> list[Part]:
        return cell_parts(self.cells, t)

    def release(self, start: Point, point: Point) -> None:
        if (index := index_at(self.cells, start, point)) is not None:
            self.tiles = self.rule(self.tiles, index)

    def paint(self, board: Canvas, look: Look) -> None:
        for cell, tile in zip(self.cells, self.tiles, strict=True):
            self.show(board, cell, tile)
