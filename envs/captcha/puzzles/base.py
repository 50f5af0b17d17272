"""What all puzzles share. Points are pixels from the top left of the board, which shows the picture."""

# ruff: noqa: B027 - each kind of puzzle answers to only a few of the events

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect, Region

BOARD = Rect(0, 0, 320, 240)
FOOTER = Rect(0, 250, 320, 286)
BUTTON = Rect(242, FOOTER.top, FOOTER.right, FOOTER.bottom)
BESIDE_BUTTON = Rect(0, FOOTER.top, 232, FOOTER.bottom)
DRAGGING = (ActionType.DRAG, ActionType.SWIPE)


@dataclass(frozen=True)
class Part:
    """A control, for `elements()`."""

    role: str
    name: str
    area: Rect
    value: str = ""
    checked: bool | None = None


class Puzzle(ABC):
    """A picture, what has been entered so far, and the key to judge that by."""

    extra_actions: ClassVar[tuple[ActionType, ...]] = ()
    needs_button = True  # without the Verify button, the puzzle submits itself
    submitted = False
    picture: Canvas

    @property
    def has_footer(self) -> bool:
        return self.needs_button

    @abstractmethod
    def entered(self) -> Any:
        """The answer as it stands, as plain data."""

    @abstractmethod
    def is_right(self) -> bool: ...

    @abstractmethod
    def answer(self) -> list[Action]:
        """Actions that enter the right answer."""

    @abstractmethod
    def chance(self) -> float:
        """How often a guess passes, if it is among the answers that the controls and the picture offer."""

    def solution(self) -> list[Action]:
        return [*self.answer(), *([click(BUTTON.center)] if self.needs_button else [])]

    def parts(self, t: Locale) -> list[Part]:
        return []

    def paint(self, board: Canvas, look: Look) -> None:
        """Draw what changes, on a copy of the picture."""

    def paint_footer(self, screen: Canvas, look: Look) -> None:
        """Draw the controls below the board."""

    def press(self, point: Point) -> None:
        """The button goes down."""

    def move(self, point: Point) -> None:
        """The pointer moves, with the button down or not."""

    def release(self, start: Point, point: Point) -> None:
        """The button, which went down at `start`, goes up."""

    def wait(self, seconds: float) -> None:
        """Time passes, which it does in no other way."""

    def type(self, text: str) -> None:
        """Text is typed."""

    def key(self, chord: str) -> None:
        """A chord is pressed."""


def click(point: Point) -> Action:
    return Action(ActionType.CLICK, point)


def drag(start: Point, end: Point) -> Action:
    return Action(ActionType.DRAG, start, end)


def index_at(regions: Sequence[Region], *points: Point) -> int | None:
    """The first region that holds all of the points."""
    return next((n for n, region in enumerate(regions) if all(point in region for point in points)), None)


def cell_parts(cells: Sequence[Rect], t: Locale, role: str = "button") -> list[Part]:
    return [Part(role, t("Tile {n}", n=n), cell) for n, cell in enumerate(cells, 1)]
