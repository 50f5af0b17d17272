"""What the two judges' wrappers share: a panel, and the episode so far."""

from typing import Any

import gymnasium as gym

from gui_gym.core.action import Action
from gui_gym.core.episode import Episode
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import frame_of, id_of, png_of
from gui_gym.core.spaces import Frame, StepResult
from gui_gym.judges.case import Case, CaseStep
from gui_gym.judges.model import Models
from gui_gym.judges.panel import Panel
from gui_gym.wrappers.base import GuiWrapper


class Judging(GuiWrapper):
    """The base of the wrappers that ask a panel of `models` about the episode.

    It takes the screens from the env itself, so that marks or a smaller size do not reach the judge.
    """

    def __init__(self, env: gym.Env[Any, Any], models: Models, **arguments: Any) -> None:
        if not isinstance(env.action_space, gym.spaces.Dict):
            name = type(self).__name__
            raise UsageError(f"{name} judges single actions, so put it first: TextActions({name}(env, ...)).")
        super().__init__(env, models=models, **arguments)
        self._panel, self._pngs = Panel(models), dict[str, bytes]()
        self._watched: tuple[Episode, Case] | None = None

    @property
    def _case(self) -> Case:
        """After a restore, it starts at the restored screen."""
        if not self._watched or self._watched[0] is not self.gui.episode:
            self._pngs.clear()
            self._watched = self.gui.episode, Case(self.gui.episode.instruction, self._keep(), self._load)
        return self._watched[1]

    def step(self, action: Any) -> StepResult:
        case, result = self._case, super().step(action)
        episode = self.gui.episode
        case.moves.append(
            CaseStep(Action.read(action), self._keep(), episode.output, bool(episode.action_error))
        )
        return result

    def close(self) -> None:
        self._panel.close()
        super().close()

    def _keep(self) -> str:
        frame = self.gui.observation()["screenshot"]
        if (frame_id := id_of(frame)) not in self._pngs:
            self._pngs[frame_id] = png_of(frame)
        return frame_id

    def _load(self, frame_id: str) -> Frame:
        return frame_of(self._pngs[frame_id])
