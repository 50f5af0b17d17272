"""Drag a handle along a track."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BESIDE_BUTTON, DRAGGING, FOOTER, Part, Puzzle, drag
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, mixed
from gui_gym.envs.shared.drawing.geometry import Rect, moved

_HANDLE = 40
TRAVEL, SHORT_TRAVEL = int(FOOTER.width) - _HANDLE, int(BESIDE_BUTTON.width) - _HANDLE


@dataclass
class Slider(Puzzle):
    """Values are pixels that the handle has moved. `show` draws what a value does to the picture.

    Where that cannot be told beforehand, `needs_button` lets the policy look and adjust. The track is then
    `SHORT_TRAVEL` long. Otherwise it is `TRAVEL` long, and letting go submits.
    """

    picture: Canvas
    show: Callable[[Canvas, float], None]
    goal: int
    tolerance: float
    needs_button: bool = False

    extra_actions = DRAGGING
    value = 0.0
    grip: float | None = field(default=None, init=False)

    @property
    def has_footer(self) -> bool:
        return True

    @property
    def _track(self) -> Rect:
        return BESIDE_BUTTON if self.needs_button else FOOTER

    @property
    def _handle(self) -> Rect:
        return Rect(self.value, FOOTER.top, self.value + _HANDLE, FOOTER.bottom)

    def entered(self) -> float:
        return self.value

    def is_right(self) -> bool:
        return abs(self.value - self.goal) <= self.tolerance

    def answer(self) -> list[Action]:
        return [drag(self._handle.center, moved(self._handle.center, self.goal, 0))]

    def chance(self) -> float:
        return (2 * int(self.tolerance) + 1) / (self._track.width - _HANDLE)

    def parts(self, t: Locale) -> list[Part]:
        return [Part("slider", t("Slider"), self._handle)]

    def press(self, point: Point) -> None:
        self.grip = point[0] - self.value if point in self._handle else None

    def move(self, point: Point) -> None:
        if self.grip is not None:
            self.value = min(max(point[0] - self.grip, 0), self._track.width - _HANDLE)

    def release(self, start: Point, point: Point) -> None:
        self.submitted, self.grip = not self.needs_button and self.value > 0, None

    def paint(self, board: Canvas, look: Look) -> None:
        self.show(board, self.value)

    def paint_footer(self, screen: Canvas, look: Look) -> None:
        passed = Rect(0, FOOTER.top, self._handle.right, FOOTER.bottom)
        screen.box(self._track, look.shade(0.1), radius=look.radius)
        screen.box(passed, mixed(look.paper, look.accent, 0.3), radius=look.radius)
        screen.box(self._handle, look.accent, radius=look.radius)
        screen.icon(self._handle.center, "chevrons-right", 22, WHITE)
