"""Click one thing, or several in order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from gui_gym.core.action import Action, Point
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, Puzzle, click, index_at
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Disc, Region

_MARK = 9  # a click on a mark takes it away


@dataclass
class Clicks(Puzzle):
    """`things` counts what there is to click. The targets do not overlap. A single click submits itself."""

    picture: Canvas
    targets: Sequence[Region]
    things: int
    is_ordered: bool = True
    marks: list[Point] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.needs_button = len(self.targets) > 1

    def entered(self) -> tuple[Point, ...]:
        return tuple(self.marks)

    def is_right(self) -> bool:
        hits, wanted = [index_at(self.targets, mark) for mark in self.marks], range(len(self.targets))
        return hits == list(wanted) if self.is_ordered else (len(hits), {*hits}) == (len(wanted), {*wanted})

    def answer(self) -> list[Action]:
        return [click(target.center) for target in self.targets]

    def chance(self) -> float:
        return 1 / (math.perm if self.is_ordered else math.comb)(self.things, len(self.targets))

    def release(self, start: Point, point: Point) -> None:
        if start not in BOARD or point not in BOARD:
            return
        if (marked := index_at([Disc(mark, _MARK) for mark in self.marks], point)) is not None:
            del self.marks[marked]
        else:
            self.marks.append(point)
        self.submitted = not self.needs_button

    def paint(self, board: Canvas, look: Look) -> None:
        for number, mark in enumerate(self.marks, 1):
            board.disc(mark, _MARK + 1, look.accent, WHITE)
            board.text(mark, number, 12, WHITE)
