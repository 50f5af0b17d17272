"""What a CAPTCHA task shows."""

from collections.abc import Callable
from dataclasses import dataclass

from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Puzzle


@dataclass(frozen=True)
class CaptchaStage:
    """The `stage` of a `captcha/` task. `engine` holds the rules of its type, and makes one puzzle.

    A type that `is_guessable` has few answers to choose from, so at the hardest level it comes twice.
    """

    engine: Callable[[Draw], Puzzle]
    is_guessable: bool = False
