"""The CAPTCHA env and its arguments."""

from typing import Any

from gui_gym.core.backend import Backend
from gui_gym.core.difficulty import level_of
from gui_gym.core.env import GuiEnv
from gui_gym.core.registry import TaskChoice
from gui_gym.envs.captcha.backend import CaptchaBackend
from gui_gym.envs.captcha.surroundings import SIDE
from gui_gym.envs.shared.drawing.fonts import require_fonts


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
