"""An env in a person's hands: their requests as actions, and what their page shows."""

import base64
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from gui_gym.core.action import ActionType
from gui_gym.core.env import SEED_LIMIT, gui_env
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import png_of
from gui_gym.core.workers import Env
from gui_gym.wrappers import RecordTrajectory


class PageAction(BaseModel):
    """An action, with its type by name."""

    type: str
    point: tuple[float, float] = (0, 0)
    end: tuple[float, float] = (0, 0)
    scroll: tuple[float, float] = (0, 0)
    duration: float = 0
    text: str = ""


class EpisodeChoice(BaseModel):
    """The episode that the player asks for. What is left out is drawn at random."""

    task: str | None = None
    seed: Annotated[int, Field(ge=0, lt=SEED_LIMIT)] | None = None


class Game:
    """The env that a person plays. Every episode that takes a step is saved to the run in `folder`."""

    def __init__(self, env: Env, folder: Path, seed: int | None) -> None:
        self._env, self._gui = RecordTrajectory(env, folder), gui_env(env)
        self.start(EpisodeChoice(seed=seed))

    def start(self, start: EpisodeChoice) -> None:
        if start.task and start.task not in (task.id for task in self._gui.tasks):
            raise UsageError(f"{start.task[:80]!r} is not among the tasks of this game.")
        self._observation, self._info = self._env.reset(seed=start.seed, options={"task": start.task or None})

    def move(self, move: PageAction) -> None:
        if move.type.upper() not in ActionType.__members__:
            raise UsageError(f"{move.type[:80]!r} is not an action type.")
        if self._gui.episode.outcome:
            raise UsageError("The episode has ended. Start another.")
        self._observation, *_, self._info = self._env.step(
            {**dict(move), "type": ActionType[move.type.upper()]}
        )

    def view(self) -> dict[str, Any]:
        gui, episode, png = self._gui, self._gui.episode, png_of(self._observation["screenshot"])
        return {
            **episode.info(),
            "screenshot": base64.b64encode(png).decode(),
            "instruction": self._observation["instruction"],
            "output": self._observation["output"],
            "checkpoints": episode.verdict.checkpoints,
            "side_effects": episode.verdict.side_effects,
            "steps": episode.steps,
            "budget": gui.budget,
            "tasks": [task.id for task in gui.tasks],
            "types": [kind.name.lower() for kind in ActionType if self._info["action_mask"][kind]],
            "tools": [tool["name"] for tool in gui.tools()],
        }

    def close(self) -> None:
        self._env.close()
