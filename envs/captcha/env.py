"""The CAPTCHA env and its arguments."""

from numbers import Real
from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.env import GuiEnv
from gui_gym.core.errors import UsageError
from gui_gym.core.registry import TaskChoice
from gui_gym.envs.captcha.backend import CaptchaBackend
from gui_gym.envs.captcha.surroundings import SIDE
from gui_gym.envs.shared.drawing.fonts import require_fonts

_LEVELS = {"easy": 0.0, "medium": 0.5, "hard": 1.0}


class CaptchaEnv(GuiEnv):
    """See docs/captcha.md. `difficulty` scales the clutter and the tolerance of every type."""

    platform = "captcha"
    default_size = (SIDE, SIDE)
    server_arguments = (*GuiEnv.server_arguments, "difficulty")

    def __init__(
        self, task: TaskChoice | None = None, *, difficulty: str | float = "medium", **options: Any
    ) -> None:
        self._level = level_of(difficulty)
        super().__init__(task, **options)
        require_fonts(self.locale)

    def make_backend(self) -> Backend:
        return CaptchaBackend(self._level)

    def _settings(self) -> dict[str, Any]:
        return {**super()._settings(), "difficulty": self._level}


def level_of(difficulty: object) -> float:
    level = _LEVELS.get(difficulty.lower()) if isinstance(difficulty, str) else difficulty
    if not (isinstance(level, Real) and 0 <= float(level) <= 1):
        raise UsageError(
            f"difficulty is 'easy', 'medium', 'hard' or a number from 0 to 1, not {difficulty!r}."
        )
    return float(level)
