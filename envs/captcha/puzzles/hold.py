"""Press a button, and let go at the right time."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.spaces import MAX_DURATION
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, Puzzle
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Region

_SLACK = 1e-4  # durations travel as float32


@dataclass
class Hold(Puzzle):
    """`target`, one of so many `buttons`, must be held for `least` to `most` seconds. Letting go submits.

    `show` draws the time held.
    """

    picture: Canvas
    target: Region
    buttons: int
    least: float
    most: float = float("inf")
    show: Callable[[Canvas, float], None] | None = None

    extra_actions = (ActionType.LONG_PRESS,)
    needs_button = False
    seconds = 0.0
    point: Point | None = field(default=None, init=False)
    has_slipped = False

    def entered(self) -> tuple[Point | None, float]:
        return self.point, self.seconds

    def is_right(self) -> bool:
        is_on_time = self.least - _SLACK <= self.seconds <= self.most + _SLACK
        return self.point is not None and not self.has_slipped and is_on_time

    def answer(self) -> list[Action]:
        seconds = self.least if self.most > MAX_DURATION else round((self.least + self.most) / 2, 2)
        return [Action(ActionType.LONG_PRESS, self.target.center, duration=seconds)]

    def chance(self) -> float:
        return min((self.most - self.least) / MAX_DURATION, 1) / self.buttons

    def press(self, point: Point) -> None:
        if point in BOARD:
            self.point, self.has_slipped = point, point not in self.target

    def move(self, point: Point) -> None:
        self.has_slipped |= self.point is not None and point not in self.target

    def wait(self, seconds: float) -> None:
        self.seconds += seconds if self.point else 0

    def release(self, start: Point, point: Point) -> None:
        self.submitted = self.point is not None

    def paint(self, board: Canvas, look: Look) -> None:
        if self.show:
            self.show(board, self.seconds)
        if self.point:
            board.disc(self.point, 17, look.accent, WHITE)
            board.text(self.point, f"{self.seconds:.1f}", 13, WHITE)
