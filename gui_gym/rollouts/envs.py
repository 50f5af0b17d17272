"""The envs that a worker plays in, here or on other machines."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gymnasium as gym

from gui_gym.core.env import gui_env
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import TaskError, UsageError
from gui_gym.core.letterbox import Size
from gui_gym.core.platforms import env_id_of
from gui_gym.core.registry import get_task, is_glob
from gui_gym.core.task import TaskSpec
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.core.vector import Wrap, make_wrapped
from gui_gym.core.workers import Env, Worker
from gui_gym.envs.arguments import arguments_for
from gui_gym.envs.shared.versions import machine_versions
from gui_gym.rollouts.results import Start
from gui_gym.serving.remote.env import RemoteEnv
from gui_gym.serving.remote.link import Machines
from gui_gym.wrappers import ActionBatch, RecordTrajectory


class Recorder(RecordTrajectory):
    """It holds an episode back, since one whose machine was lost is played again."""

    finished: Trajectory | None = None

    def _open(self, folder: str | Path) -> Run:
        return Run(folder)

    def _write(self, trajectory: Trajectory) -> None:
        self.finished = trajectory


@dataclass(frozen=True)
class Envs:
    arguments: Mapping[str, Any]
    wrappers: Sequence[Wrap]
    folder: Path | None
    machines: Machines | None
    is_evaluation: bool = False  # then `folder` is its own run, which is open already

    def kept_by(self, worker: Worker, start: Start) -> Env:
        task = _task_of(start)
        platform, size = _platform_of(task), self._size(task)

        def make() -> Env:
            if self.folder and not self.is_evaluation:
                Run.create(self.folder)
            env = self._make(platform, task, size, self.wrappers)
            return ActionBatch(Recorder(env, self.folder, keep_unfinished=False) if self.folder else env)

        # A server counts each env as a place, so a worker takes only one.
        spec = self._spec(task)
        kind = platform, size, spec and spec.outside.backend
        return worker.keep("env" if self.machines else platform, make, kind)

    def versions(self, tasks: Mapping[str, int]) -> dict[str, str]:
        """The versions on a machine that the episodes run on. It raises if a task has another there."""
        versions: dict[str, str] = {}
        by_env: dict[tuple[str, object], list[str]] = {}
        for name in sorted(tasks):
            spec = self._spec(name)
            by_env.setdefault((_platform_of(name), spec and spec.outside.backend), []).append(name)
        for (platform, _), own in by_env.items():
            with self._make(platform, own, self._size(own[0]), self.wrappers) as env:
                gui = gui_env(env)
                if other := [task for task in gui.tasks if task.version != tasks[task.id]]:
                    there, here = other[0].version, tasks[other[0].id]
                    raise TaskError(f"{other[0].id} has version {here} here, and {there} where it would run.")
                versions |= gui.ask("machine") if isinstance(gui, RemoteEnv) else machine_versions(gui)
        return versions

    def _make(self, platform: str, task: Any, size: Size | None, wrappers: Sequence[Wrap]) -> Env:
        own = {**arguments_for(platform, self.arguments), "task": task, "size": size, "server": self.machines}
        env = make_wrapped(env_id_of(platform), wrappers, own)
        if not isinstance(getattr(env, "action_space", None), gym.spaces.Dict):
            with contextlib.closing(env) if isinstance(env, gym.Env) else contextlib.nullcontext():
                raise UsageError(
                    f"A wrapper here must give an env that takes one action at a time, unlike {env!r:.100}. "
                    "Batches, and text in an agent's dialect, work without one."
                )
        return env

    def _size(self, task: str | TaskSpec) -> Size | None:
        size = self.arguments.get("size") or ((spec := self._spec(task)) and spec.size)
        return (size[0], size[1]) if size else None

    def _spec(self, task: str | TaskSpec) -> TaskSpec | None:
        """The task itself, or None for a glob, and for an id that only another machine may know."""
        if isinstance(task, str):
            return None if self.machines or is_glob(task) else get_task(task)
        return task


def _task_of(start: Start) -> str | TaskSpec:
    match start:
        case Snapshot():
            return start.episode.task
        case (str() | TaskSpec() as task, seed) if seed is not None:
            return task
    raise UsageError(f"A start is (task, seed) or a snapshot, not {start!r:.100}.")


def _platform_of(task: str | TaskSpec) -> str:
    return task.partition("/")[0] if isinstance(task, str) else task.platform
