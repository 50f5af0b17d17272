"""Draw a line."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gui_gym.core.action import Action, Point
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, DRAGGING, Puzzle, drag, index_at
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Path, Region, every_pixel

_JOINS_WITHIN = 24  # a stroke that starts farther than this from the line's end starts a new line


@dataclass
class Trace(Puzzle):
    """The line must pass through the `stops` in order, from the first to the last.

    Every point of it must be `allowed`. `route` is one such line, and `choices` counts the plausible ones.
    """

    picture: Canvas
    route: Path
    stops: Sequence[Region]
    allowed: Callable[[Point], bool]
    choices: float
    line: list[Point] = field(default_factory=list, init=False)

    extra_actions = DRAGGING
    is_drawing = False

    def entered(self) -> tuple[Point, ...]:
        return tuple(self.line)

    def is_right(self) -> bool:
        if not self.line or self.line[0] not in self.stops[0] or self.line[-1] not in self.stops[-1]:
            return False
        points = every_pixel(self.line)
        touched = (stop for point in points if (stop := index_at(self.stops, point)) is not None)
        visits = [stop for stop, _ in groupby(touched)]
        return visits == list(range(len(self.stops))) and all(map(self.allowed, points))

    def answer(self) -> list[Action]:
        return [drag(*segment) for segment in pairwise(self.route)]

    def chance(self) -> float:
        return 1 / self.choices

    def press(self, point: Point) -> None:
        self.is_drawing = point in BOARD
        if self.is_drawing and self.line and math.dist(point, self.line[-1]) > _JOINS_WITHIN:
            self.line = []
        self.move(point)

    def move(self, point: Point) -> None:
        if self.is_drawing and self.line[-1:] != [point := BOARD.nearest(point)]:
            self.line.append(point)

    def release(self, start: Point, point: Point) -> None:
        self.is_drawing = False

    def paint(self, board: Canvas, look: Look) -> None:
        if self.line:
            board.line(self.line, WHITE, 6)
            board.line(self.line, look.accent, 3.5)
            board.disc(self.line[-1], 5, look.accent, WHITE, 1)
