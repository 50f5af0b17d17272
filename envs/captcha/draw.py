"""What a type's rule engine draws a puzzle from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gui_gym.core.errors import TaskError
from gui_gym.core.locale import Locale
from gui_gym.envs.captcha.puzzles.base import Puzzle

_MAX_TRIES = 1000


class _Unfit(Exception):
    pass


@dataclass
class Draw:
    """`level` is the difficulty, from 0 to 1. `words` fill in the instruction."""

    rng: Random
    t: Locale
    level: float
    words: dict[str, Any] = field(default_factory=dict)

    def scale(self, easy: float, hard: float) -> float:
        return easy + (hard - easy) * self.level

    def count(self, easy: int, hard: int) -> int:
        return int(self.scale(easy, hard) + 0.5)

    def say(self, **words: Any) -> None:
        self.words.update(words)

    def require(self, condition: object) -> None:
        """Draw the puzzle again unless this holds."""
        if not condition:
            raise _Unfit

    def puzzle(self, engine: Callable[["Draw"], Puzzle]) -> Puzzle:
        """The first draw that meets the engine's conditions and does not start solved."""
        for _ in range(_MAX_TRIES):
            try:
                puzzle = engine(self)
            except _Unfit:
                continue
            if not puzzle.is_right():
                return puzzle
        raise TaskError(f"{engine.__module__} drew no fit puzzle in {_MAX_TRIES} tries.")
