"""Save episodes in the trajectory format."""

import time
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym.core.episode import Episode
from gui_gym.core.errors import UsageError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.spaces import Info, Observation, StepResult
from gui_gym.core.trajectory import Decision, Run, Step, Trajectory, encode_action
from gui_gym.wrappers.base import GuiWrapper


class RecordTrajectory(GuiWrapper):
    """Append each episode to the run in `folder` when it ends. Put `ActionBatch` outside this wrapper.

    An episode that is reset, restored or closed midway is saved with no outcome, unless
    `keep_unfinished` is false. After a restore, the record starts at the restored screen.
    """

    def __init__(self, env: gym.Env[Any, Any], folder: str | Path, keep_unfinished: bool = True) -> None:
        if isinstance(env.action_space, gym.spaces.Sequence):
            raise UsageError("Record single actions: use ActionBatch(RecordTrajectory(env, folder)).")
        super().__init__(env, folder=str(folder), keep_unfinished=keep_unfinished)
        self.run = self._open(folder)
        self._keep_unfinished = keep_unfinished
        self._trajectory: Trajectory | None = None
        self._episode: Episode | None = None
        self._started = 0.0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        observation, info = super().reset(seed=seed, options=options)
        self._begin(observation)
        return observation, info

    def step(self, action: Any) -> StepResult:
        if self._episode is not self.gui.episode:
            self._begin(self.gui.observation())
        earlier = self.gui.episode.steps
        observation, reward, terminated, truncated, info = super().step(action)
        if self._trajectory:
            # A wrapper may have changed the action, and a replay needs the one that the env got.
            taken = self.gui.episode.actions[earlier:]
            step = Step(
                action=encode_action(taken[0].to_dict() if taken else action),
                frame=self.run.add_frame(observation["screenshot"]),
                output=observation["output"],
                reward=reward,
                progress=info["progress"],
                action_error=info["action_error"],
            )
            self._trajectory.steps.append(step)
        if terminated or truncated:
            self.save()
        return observation, reward, terminated, truncated, info

    def close(self) -> None:
        self._drop()
        super().close()

    def add_decision(self, **fields: Any) -> None:
        """Note the reply, time and tokens behind the steps that come next."""
        if self._trajectory:
            self._trajectory.decisions.append(Decision(step=len(self._trajectory.steps), **fields))

    def save(self, **fields: Any) -> None:
        """Write the current episode as it stands, with these fields."""
        trajectory, episode, self._trajectory = self._trajectory, self._episode, None
        if trajectory and episode:
            ending = {key: value for key, value in episode.info().items() if key in Trajectory.model_fields}
            seconds = round(time.monotonic() - self._started, 3)
            self._write(Trajectory(**{**dict(trajectory), **ending, **fields, "seconds": seconds}))

    def _open(self, folder: str | Path) -> Run:
        return Run.create(folder)

    def _write(self, trajectory: Trajectory) -> None:
        self.run.append(trajectory)

    def _drop(self) -> None:
        if self._trajectory and self._trajectory.steps and self._keep_unfinished:
            self.save()
        self._trajectory = None

    def _begin(self, observation: Observation) -> None:
        self._drop()
        self._episode, task = self.gui.episode, self.gui.task
        self._started, context = time.monotonic(), self.gui.context()
        wins = self._episode.blind_wins
        self._trajectory = Trajectory(
            task=task.id,
            task_version=task.version,
            split="" if is_free_play(task.id) else task.split,
            seed=self._episode.seed,
            locale=self.gui.locale.code,
            in_hard_world=self.gui.locale.is_hard,
            difficulty=task.difficulty,
            tags=[tag for tag in task.tags if tag != task.difficulty],
            programs=self.gui.programs(),
            allowed_types=[kind.name.lower() for kind in context.allowed_types],
            tools=list(context.tools),
            instruction=self._episode.instruction,
            earlier_steps=self._episode.steps,
            blind_wins=None if is_free_play(task.id) or wins is None else list(wins),
            first_frame=self.run.add_frame(observation["screenshot"]),
            first_output=observation["output"],
        )
