"""Browse options with two arrows."""

from collections.abc import Callable
from dataclasses import dataclass

from gui_gym.core.action import Action, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import FOOTER, Part, Puzzle, click, index_at
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect, between

_ARROWS = _BACK, _NEXT = [Rect(left, FOOTER.top, left + 56, FOOTER.bottom) for left in (0, 128)]


@dataclass
class Stepper(Puzzle):
    """`show` draws an option. The first is shown at the start, and follows the last."""

    picture: Canvas
    show: Callable[[Canvas, int], None]
    options: int
    goal: int

    option = 0

    def entered(self) -> int:
        return self.option

    def is_right(self) -> bool:
        return self.option == self.goal

    def answer(self) -> list[Action]:
        return min(
            [click(_NEXT.center)] * self.goal, [click(_BACK.center)] * (self.options - self.goal), key=len
        )

    def chance(self) -> float:
        return 1 / (self.options - 1)

    def parts(self, t: Locale) -> list[Part]:
        return [Part("button", t("Previous"), _BACK), Part("button", t("Next"), _NEXT)]

    def release(self, start: Point, point: Point) -> None:
        if (arrow := index_at(_ARROWS, start, point)) is not None:
            self.option = (self.option + (1 if arrow else -1)) % self.options

    def paint(self, board: Canvas, look: Look) -> None:
        self.show(board, self.option)

    def paint_footer(self, screen: Canvas, look: Look) -> None:
        for area, name in ((_BACK, "arrow-left"), (_NEXT, "arrow-right")):
            screen.box(area, look.shade(0.08), look.shade(0.35), look.radius)
            screen.icon(area.center, name, 20, look.ink)
        place = f"{self.option + 1} / {self.options}"
        screen.text(between(_BACK.center, _NEXT.center), place, 14, look.ink, look.face)
