"""Click tiles to turn them."""

from collections.abc import Sequence
from dataclasses import dataclass

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import Part, Puzzle, cell_parts, click, index_at
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect


@dataclass
class Turns(Puzzle):
    """Each square cell of the picture is off by some `quarters`, and a click turns it by one, clockwise."""

    picture: Canvas
    cells: Sequence[Rect]
    quarters: list[int]

    def entered(self) -> tuple[int, ...]:
        return tuple(self.quarters)

    def is_right(self) -> bool:
        return not any(self.quarters)

    def answer(self) -> list[Action]:
        pairs = zip(self.cells, self.quarters, strict=True)
        return [click(cell.center) for cell, quarters in pairs for _ in range(-quarters % 4)]

    def chance(self) -> float:
        return 0.25 ** len(self.cells)

    def parts(self, t: Locale) -> list[Part]:
        return cell_parts(self.cells, t)

    def release(self, start: Point, point: Point) -> None:
        if (index := index_at(self.cells, start, point)) is not None:
            self.quarters[index] = (self.quarters[index] + 1) % 4

    def paint(self, board: Canvas, look: Look) -> None:
        for cell, quarters in zip(self.cells, self.quarters, strict=True):
            board.paste(self.picture.image.crop(cell.pixels).rotate(-90 * quarters), (cell.left, cell.top))
            board.box(cell, None, WHITE)
