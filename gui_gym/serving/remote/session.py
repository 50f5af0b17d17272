"""The server's end of one remote env."""

import json
import threading
import uuid
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import gymnasium as gym
import numpy as np
from pydantic import ValidationError

from gui_gym.core.action import Action
from gui_gym.core.checks import checked_budget
from gui_gym.core.env import GuiEnv, gui_env
from gui_gym.core.episode import Snapshot
from gui_gym.core.errors import UsageError
from gui_gym.core.frames import png_of
from gui_gym.core.platforms import env_class_of, env_id_of
from gui_gym.core.registry import get_task, is_glob, select_tasks
from gui_gym.core.spaces import Frame, Info, Observation
from gui_gym.core.task import TaskSpec
from gui_gym.core.workers import Env
from gui_gym.envs.shared.browser.shared import BrowserLease
from gui_gym.envs.shared.versions import machine_versions
from gui_gym.serving.remote.messages import (
    MAX_PIXELS,
    Json,
    ResetMessage,
    StepMessage,
    check_arguments,
    explained,
    moment_of,
    move_of,
)

MAX_SNAPSHOTS = 256  # in a process; older ones are replayed
_MAX_GLOBS = 200


class SessionHost:
    """What the sessions of a process share. `tasks` are for a reset that names no task and no platform."""

    def __init__(self, tasks: Sequence[str] = ()) -> None:
        self.tasks = list(tasks)
        self._snapshots: OrderedDict[str, Snapshot] = OrderedDict()
        self._lock = threading.Lock()
        self._browser = BrowserLease()
        self._browser.hold()  # or it would end with each last session

    def keep(self, snapshot: Snapshot) -> str:
        with self._lock:
            self._snapshots[handle := uuid.uuid4().hex] = snapshot
            if len(self._snapshots) > MAX_SNAPSHOTS:
                self._snapshots.popitem(last=False)
        return handle

    def kept(self, handle: str) -> Snapshot | None:
        with self._lock:
            return self._snapshots.get(handle)

    def close(self) -> None:
        self._browser.release()


class ServerSession:
    """Answers with the fields of an OpenEnv observation. The screenshot is a PNG's bytes."""

    def __init__(self, host: SessionHost) -> None:
        self._host = host
        self._env: Env | None = None
        self._made_with: object = None
        self._last_frame: Frame | None = None
        self._is_mirrored = False
        self._solution: Iterator[Any] = iter(())

    def answer(self, kind: str, data: Json) -> Json:
        try:
            request = (ResetMessage if kind == "reset" else StepMessage).model_validate(data)
        except ValidationError as error:
            raise explained(error) from None
        return self._reset(request) if isinstance(request, ResetMessage) else self._step(request)

    def close(self) -> None:
        env, self._env, self._made_with = self._env, None, None
        if env:
            env.close()

    def _reset(self, request: ResetMessage) -> Json:
        wanted = request.snapshot.snapshot() if request.snapshot else None
        task = wanted.episode.task if wanted else request.task
        if task is None and not request.platform:
            task = self._host.tasks or None
        env = self._env_for(request, task)
        gui = gui_env(env)
        gui.max_steps, gui.end_on_success = checked_budget(request.max_steps), request.end_on_success
        if request.open_only:
            return {"result": list(map(_described, gui.tasks))}
        options = {"snapshot": self._host.kept(wanted.handle) or wanted} if wanted else {"task": task}
        observation, info = env.reset(seed=request.seed, options=options)
        self._last_frame, self._is_mirrored, self._solution = None, request.mirrored, iter(())
        beginning: Json = {
            "spec": _described(gui.task),
            "alias": gui.alias(),
            "hard_seed": gui.locale.hard_seed,
            "blind_wins": gui.episode.blind_wins,
            "programs": gui.programs(),
            "settings": gui._settings(),
            "allowed_types": list(map(int, gui.context().allowed_types)),
        }
        return self._observed(gui, observation, info, None, beginning)

    def _env_for(self, request: ResetMessage, task: str | list[str] | None) -> Env:
        names = [task] if isinstance(task, str) else task or []
        if sum(map(is_glob, names)) > _MAX_GLOBS:
            raise UsageError(f"A server takes at most {_MAX_GLOBS} globs at once.")
        for name in names:
            if not is_glob(name):
                get_task(name)
        if request.size and request.size[0] * request.size[1] > MAX_PIXELS:
            raise UsageError(f"A server's screenshot has at most {MAX_PIXELS:,} pixels, not {request.size}.")
        implied = select_tasks(names[0], None, "all", None)[0].platform if names else "android"
        env_id = env_id_of(request.platform or implied)
        given = {**(request.model_extra or {}), "size": request.size, "reward": request.reward}
        arguments = {name: value for name, value in given.items() if value is not None or name == "reward"}
        check_arguments(env_class_of(env_id), arguments)
        # Another task needs no other env, unless it is the default, which an env knows only from its making.
        made_with = (env_id, arguments, task is None)
        if not self._env or self._made_with != made_with:
            self.close()
            try:
                self._env, self._made_with = gym.make(env_id, task=task, **arguments), made_with
            except TypeError as error:
                raise UsageError(str(error).partition(" was raised")[0]) from None
        return self._env

    def _step(self, request: StepMessage) -> Json:
        if not self._env:
            raise gym.error.ResetNeeded("This session has no episode: reset it first.")
        gui = gui_env(self._env)
        if request.query:
            return {"result": _plain(self._query(gui, request.query))}
        env = gui if self._is_mirrored else self._env
        observation, reward, *_, info = env.step(request.action().to_dict())
        typed = gui.episode.actions[-1].text
        cut = {} if typed == request.action().text else {"typed": typed}
        return self._observed(gui, observation, info, None if info["env_error"] else float(reward), cut)

    def _query(self, gui: GuiEnv, query: str) -> Any:
        match query:
            case "elements":
                return list(map(vars, gui.elements()))
            case "tools":
                return gui.tools()
            case "machine":
                return machine_versions(gui)
            case "snapshot":
                snapshot = gui.snapshot()
                return moment_of(replace(snapshot, handle=self._host.keep(snapshot)))
            case "oracle" | "shortcut":
                self._solution = getattr(gui, query)()
                return None
        move = next(self._solution, None)
        if isinstance(move, list | tuple):
            return [move_of(Action.read(action)) for action in move]
        return move and move_of(Action.read(move))

    def _observed(
        self, gui: GuiEnv, observation: Observation, info: Info, reward: float | None, beginning: Json
    ) -> Json:
        episode, frame, top = gui.episode, observation["screenshot"], 0
        last, self._last_frame = self._last_frame, frame if self._is_mirrored else None
        if last is not None:
            changed = np.flatnonzero((frame != last).reshape(len(frame), -1).any(axis=1))
            top, bottom = (int(changed[0]), int(changed[-1])) if changed.size else (0, 0)
            frame = frame[top : bottom + 1]
        judged = {"verdict": vars(episode.verdict), "answer": episode.answer, "budget": gui.budget}
        if self._is_mirrored and gui.listed:
            judged["listed"] = list(map(vars, gui.listed))
        fields = {
            **{name: observation[name] for name in ("instruction", "output", *gui.observed)},
            "done": bool(episode.outcome),
            "truncated": episode.outcome in ("out_of_steps", "env_error"),
            "reward": reward,
            "metadata": {**info, "action_mask": info["action_mask"].tolist(), **judged, **beginning},
        }
        return {**_plain(fields), "screenshot": png_of(frame), "top": top}


def _described(task: TaskSpec) -> Json:
    return {name: getattr(task, name) for name in ("id", "version", "tags", "split", "max_steps")}


def _plain(value: Any) -> Any:
    """A page's text may hold half of a surrogate pair, which cannot be sent."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
