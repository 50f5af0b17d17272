"""The CAPTCHA backend: it turns actions into a pointer's moves over one puzzle."""

import math
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import PIL

from gui_gym.core.action import Action, ActionType, Point, to_pixel
from gui_gym.core.backend import Backend, Element
from gui_gym.core.errors import ActionError, TaskError
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, BUTTON, Part, Puzzle
from gui_gym.envs.captcha.stage import CaptchaStage
from gui_gym.envs.captcha.surroundings import SIDE, surroundings
from gui_gym.envs.shared.drawing.canvas import WHITE
from gui_gym.envs.shared.drawing.geometry import moved

_POINTER = (ActionType.CLICK, ActionType.MOVE, ActionType.MOUSE_DOWN, ActionType.MOUSE_UP, ActionType.WAIT)
_DEFAULT_SECONDS = 1.0


@dataclass(frozen=True)
class Attempt:
    """`accepted` is the rule engine's word on what was submitted. Until then it is false."""

    entered: Any
    submitted: bool
    accepted: bool


class CaptchaBackend(Backend):
    """Draws a puzzle with the engine of a task's `CaptchaStage`, and a page around it."""

    puzzle: Puzzle

    def __init__(self, level: float) -> None:
        super().__init__()
        self._level = level
        self._pressed_at: Point | None = None
        self._steps_owed = 0

    def versions(self, task: TaskSpec) -> dict[str, str]:
        return {"pillow": PIL.__version__}

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> None:
        if not isinstance(task.stage, CaptchaStage):
            raise TaskError(f"Task {task.id!r} has no puzzle: docs/development.md says how to add a type.")
        self._task, self._t, self._pressed_at = task, t, None
        rng, rounds = Random(f"puzzle:{task.id}:{seed}"), 1 + (task.stage.is_guessable and self._level == 1)
        draws = [Draw(rng, t, self._level) for _ in range(rounds)]
        self._to_come = [(draw.puzzle(task.stage.engine), draw.words) for draw in draws]
        self._page_rng, self._news, self._steps_owed = Random(f"page:{task.id}:{seed}"), "", 0
        self.puzzle = self._to_come[0][0]

    def show(self, params: Params) -> Params:
        solution = [action for puzzle, _ in self._to_come for action in puzzle.solution()]
        self._params, words = params, self._to_come[0][1]
        self._show_next()
        return {**words, "solution": solution}

    def _show_next(self) -> str:
        """Returns its instruction."""
        (puzzle, words), t = self._to_come.pop(0), self._t
        self.puzzle, self._look = puzzle, (look := Look.drawn(self._page_rng))
        instruction = self._task.describe({**self._params, **words}, t)
        self._page, heading = surroundings(self._page_rng, t, look, instruction, puzzle.has_footer)
        self._parts = [Part("heading", instruction, heading), Part("img", t("Puzzle"), BOARD)]
        if puzzle.needs_button:
            self._parts.append(Part("button", t("Verify"), BUTTON))
            self._page.box(BUTTON, look.accent, radius=look.radius)
            self._page.text(BUTTON.center, self._parts[-1].name, 15, WHITE)
        return instruction

    def action_types(self) -> frozenset[ActionType]:
        return frozenset((*_POINTER, *self.puzzle.extra_actions))

    def act(self, action: Action) -> None:
        puzzle, kind = self.puzzle, action.type
        point, end = self._on_board(action.point), self._on_board(action.end)
        if kind is ActionType.WAIT:
            puzzle.wait(action.duration or _DEFAULT_SECONDS)
        elif kind is ActionType.TYPE:
            puzzle.type(action.text)
        elif kind is ActionType.KEY:
            puzzle.key(action.text)
        elif kind is ActionType.MOVE:
            puzzle.move(point)
        elif kind is ActionType.MOUSE_UP:
            self._release(point)
        else:
            self._press(point)
            if kind is ActionType.LONG_PRESS:
                puzzle.wait(action.duration or _DEFAULT_SECONDS)
            if kind is not ActionType.MOUSE_DOWN:
                self._release(end if kind in (ActionType.DRAG, ActionType.SWIPE) else point)
        if self._to_come and puzzle.submitted and puzzle.is_right():
            self._news = self._t("One more: {instruction}", instruction=self._show_next())
            self._pressed_at, self._steps_owed = None, self._task.max_steps

    def follow_up(self, action: Action) -> str:
        news, self._news = self._news, ""
        return news

    def steps_owed(self) -> int:
        return self._steps_owed

    def observe(self) -> tuple[Frame, str]:
        screen, board = self._page.copy(), self.puzzle.picture.copy()
        self.puzzle.paint(board, self._look)
        screen.paste(board.image, (0, 0))
        self.puzzle.paint_footer(screen, self._look)
        return screen.frame(), ""

    def state(self) -> Attempt:
        puzzle = self.puzzle
        return Attempt(puzzle.entered(), puzzle.submitted, puzzle.submitted and puzzle.is_right())

    def chance(self) -> float:
        """How often guesses pass this puzzle and any that follows."""
        return math.prod(puzzle.chance() for puzzle in (self.puzzle, *(each for each, _ in self._to_come)))

    def harmless(self) -> tuple[str, ...]:
        return ("*",)

    def has_ended(self) -> bool:
        return self.puzzle.submitted

    def elements(self) -> list[Element]:
        return [self._element(part) for part in (*self._parts, *self.puzzle.parts(self._t))]

    def close(self) -> None:
        """It holds nothing but memory."""

    def _press(self, point: Point) -> None:
        if self._pressed_at:
            raise ActionError("The button is already down: MOUSE_UP lets go of it.")
        self._pressed_at = point
        if not self._is_on_button(point):
            self.puzzle.press(point)

    def _release(self, point: Point) -> None:
        start, self._pressed_at = self._pressed_at, None
        if start is None:
            raise ActionError("The button is not down.")
        if self._is_on_button(start):
            self.puzzle.submitted = self._is_on_button(point)
        else:
            self.puzzle.move(point)
            self.puzzle.release(start, point)

    def _is_on_button(self, point: Point) -> bool:
        return self.puzzle.needs_button and point in BUTTON

    def _on_board(self, point: Point) -> Point:
        return moved(to_pixel(point, (SIDE, SIDE)), -self._page.origin[0], -self._page.origin[1])

    def _element(self, part: Part) -> Element:
        (x, y), area = self._page.origin, part.area
        box = (area.left + x) / SIDE, (area.top + y) / SIDE, (area.right + x) / SIDE, (area.bottom + y) / SIDE
        element = Element(part.role, part.name, box, part.value, part.checked)
        return replace(element, interactive=part.role not in ("heading", "img"))
