"""The client's end of a remote env. It mirrors the episode, so that every wrapper works on it."""

import contextlib
import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import gymnasium as gym
import numpy as np

from gui_gym.core import spaces
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Element
from gui_gym.core.checks import check_choice, checked_budget, checked_snapshot, read_options
from gui_gym.core.env import REWARDS, GuiEnv
from gui_gym.core.episode import Episode, Snapshot
from gui_gym.core.errors import BackendError, NoRoom, SnapshotError, UsageError
from gui_gym.core.frames import frame_of
from gui_gym.core.letterbox import checked_size
from gui_gym.core.locale import Locale
from gui_gym.core.observing import checked_parts
from gui_gym.core.registry import TaskChoice, files_as_ids
from gui_gym.core.secrets import revealed
from gui_gym.core.spaces import Frame, Info, Observation
from gui_gym.core.task import Evidence, Params, TaskSpec
from gui_gym.core.verifier import Verdict
from gui_gym.core.viewer import Viewer
from gui_gym.serving.remote.link import Link, LinkLost, Machines
from gui_gym.serving.remote.messages import Json, check_arguments, moment_of, move_of, read_settings
from gui_gym.serving.remote.servers import Servers

logger = logging.getLogger("gui_gym")

_MOVES = 3  # of an episode to other machines, for one request


class RemoteEnv(GuiEnv):
    """What `gym.make(..., server=URL)` gives. It has no backend, and needs no browser or task here."""

    @classmethod
    def of(
        cls, local: type[GuiEnv], *arguments: Any, server: Any, token: str | None = None, **options: Any
    ) -> "RemoteEnv":
        machines = server if isinstance(server, Machines) else Servers(server, revealed(token))
        return cls(local, machines, *arguments, **options)

    def __init__(
        self,
        local: type[GuiEnv],
        machines: Machines,
        task: TaskChoice | None = None,
        *,
        size: Sequence[int] | None = None,
        reward: str | None = "success",
        max_steps: int | None = None,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        check_choice("reward", reward, REWARDS)
        check_choice("render_mode", render_mode, (*self.metadata["render_modes"], None))
        given = {name: value for name, value in arguments.items() if value is not None}
        if given.get("device") == "sim":
            del given["device"]
        check_arguments(local, dict.fromkeys(given))
        self.platform = local.platform  # type: ignore[misc]
        self.size = checked_size(local.default_size if size is None else size)
        self.reward_mode, self.max_steps, self.render_mode = reward, checked_budget(max_steps), render_mode
        self.end_on_success = False
        self.observed, self.listed = checked_parts(given.get("observe", ())), []
        self.observation_space = spaces.observation_space(self.size, self.observed)
        self.action_space = spaces.action_space()
        self.loss = ""  # why the session of this episode is gone
        self.carries_on = False  # on another machine, by replay, where the session is lost midway
        self._split = given.get("split", "train")
        self._machines, self._choice = machines, _names(task, self._split)
        self._arguments = _as_json({"platform": self.platform, "size": self.size, **given})
        self._viewer = Viewer() if render_mode == "human" else None
        self._episode, self._frame = None, np.zeros((self.size[1], self.size[0], 3), np.uint8)
        self._link: Link | None = None
        self._beginning: Json = {}
        try:
            self.tasks = list(map(_stand_in, self._open(task=self._choice, open_only=True)["result"]))
        except BaseException:
            self._disconnect()
            raise
        self.task, self._budget = self.tasks[0], self.tasks[0].max_steps
        self.locale = Locale(given.get("locale", "en"))

    @property
    def budget(self) -> int:
        return self.max_steps or self._budget

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        choice, snapshot = read_options(options)
        if snapshot is not None:
            return self.restore(snapshot)
        seed = int(seed) if isinstance(seed, np.integer) else seed
        names = _names(choice, self._split) or self._choice
        gym.Env.reset(self, seed=seed)
        try:
            self._begin_as(self._open(task=names, seed=seed), [])
        except (BackendError, NoRoom) as error:
            self.task = next((task for task in self.tasks if task.id == names), self.task)
            self._episode = Episode(self.task.id, self._draw_seed() if seed is None else seed)
            self._episode.env_error, self._frame = str(error), np.zeros_like(self._frame)
            self._allowed = frozenset({ActionType.DONE, ActionType.FAIL})
            self.loss = "" if self._link else str(error)
        return self.observation(), self.info()

    def snapshot(self) -> Snapshot:
        if self.episode.env_error:
            raise SnapshotError(f"The episode broke, so there is nothing to copy: {self.episode.env_error}")
        handle = ""
        with contextlib.suppress(LinkLost):  # it can be replayed all the same
            handle = self.ask("snapshot")["handle"]
        episode = replace(self.episode, actions=list(self.episode.actions))
        return Snapshot(episode, self._settings(), (), None, handle)

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        moment = _as_json(moment_of(checked_snapshot(snapshot)))
        try:
            self._begin_as(self._open(snapshot=moment), list(snapshot.episode.actions))
        except (BackendError, NoRoom) as error:
            self._episode, self.loss = None, "" if self._link else str(error)
            raise SnapshotError(f"Restoring {snapshot.episode.task!r} failed: {error}") from None
        self.episode.outcome = snapshot.episode.outcome  # which a wrapper here may have set
        return self.observation(), self.info()

    def elements(self) -> list[Element]:
        return list(map(_element_of, self._list("elements")))

    def tools(self) -> list[dict[str, Any]]:
        return self._list("tools") if self.info()["action_mask"][ActionType.API] else []

    def context(self) -> AgentContext:
        """With several devices, it lists more actions than the mask of the one in front."""
        if self.episode.env_error:
            return super().context()
        return replace(
            super().context(), allowed_types=tuple(map(ActionType, self._beginning["allowed_types"]))
        )

    def programs(self) -> dict[str, str]:
        return {} if self.episode.env_error else dict(self._beginning["programs"])

    def oracle(self, params: Params | None = None) -> Iterator[ActionDict]:
        if params is not None:
            raise UsageError("A task's parameters stay on the server, so its oracle takes none.")
        return self._solved_by("oracle")

    def shortcut(self) -> Iterator[ActionDict | list[ActionDict]]:
        return self._solved_by("shortcut")

    def evidence(self, answer: str = "") -> Evidence:
        raise UsageError("The evidence is the app's own state, which stays on the server.")

    def ask(self, query: str) -> Any:
        return self._in_episode({"query": query})["result"]

    def check_link(self) -> None:
        """Set `loss` if the session is gone."""
        with contextlib.suppress(BackendError):
            self._call("step", {"query": "tools"})

    def close(self) -> None:
        self._episode = None
        self._disconnect()
        if self._viewer:
            self._viewer.close()

    def _open(self, **request: Any) -> Json:
        """A session that expired between episodes is replaced unnoticed."""
        request = {**self._arguments, **request, "end_on_success": self.end_on_success, "mirrored": True}
        with contextlib.suppress(LinkLost):
            return self._call("reset", request)
        with contextlib.suppress(LinkLost):
            self._link, self.loss = self._machines.connect(), ""
            return self._call("reset", request)
        raise NoRoom(self.loss)

    def _in_episode(self, request: Json) -> Json:
        for _ in range(_MOVES if self.carries_on and self._episode else 0):
            with contextlib.suppress(LinkLost):
                return self._call("step", request)
            logger.warning("An episode moves to another machine. %s", loss := self.loss)
            moment = moment_of(Snapshot(self.episode, self._settings(), (), None))
            try:
                self._mirror(self._open(snapshot=_as_json(moment)))
            except (BackendError, NoRoom, SnapshotError, UsageError) as error:
                self._disconnect()
                self.loss = f"{loss} {error}"
                break
        return self._call("step", request)

    def _call(self, kind: str, data: Json) -> Json:
        if not self._link:
            raise LinkLost(self.loss or "The env was closed.")
        try:
            return self._link.call(kind, data)
        except LinkLost as error:
            self.loss = str(error)
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()

    def _advance(self, action: Action) -> None:
        episode = self.episode
        try:
            if episode.env_error:
                episode.outcome, episode.output = "env_error", ""
            else:
                self._mirror(reply := self._in_episode(move_of(action)))
                action = replace(action, text=reply["metadata"].get("typed", action.text))  # if cut short
        except BackendError as error:
            episode.action_error = ""
            episode.end_by_fault(str(error))
        episode.actions.append(action)

    def alias(self) -> str:
        return str(self._beginning["alias"])

    def _begin_as(self, reply: Json, actions: list[Action]) -> None:
        self._beginning = said = reply["metadata"]
        self.task, self.locale = _stand_in(said["spec"]), Locale(self.locale.code, said.get("hard_seed"))
        self._episode = Episode(said["task"], said["seed"], reply["instruction"], actions=actions)
        self._episode.blind_wins = None if said["blind_wins"] is None else tuple(said["blind_wins"])
        self._mirror(reply)

    def _mirror(self, reply: Json) -> None:
        episode, said, rows = self.episode, reply["metadata"], frame_of(reply["screenshot"])
        self._frame[reply["top"] : reply["top"] + len(rows)] = rows
        episode.output, episode.outcome = reply["output"], said.get("outcome", "")
        for name in ("answer", "action_error", "env_error"):
            setattr(episode, name, said[name])
        checkpoints, effects, progress, harmed = (said["verdict"][name] for name in vars(episode.verdict))
        episode.verdict = Verdict(tuple(map(tuple, checkpoints)), tuple(effects), progress, harmed)
        self._allowed = frozenset(map(ActionType, np.flatnonzero(said["action_mask"]).tolist()))
        self._budget, self._last_seen = said["budget"], (reply.get("location"), said.get("listed", ()))

    def _location(self) -> str:
        return str(self._last_seen[0])

    def _seen_elements(self) -> list[Element]:
        return list(map(_element_of, self._last_seen[1]))

    def _list(self, query: str) -> list[Json]:
        with contextlib.suppress(BackendError):  # the next step reports the fault
            return [] if self.episode.env_error else list(self.ask(query))
        return []

    def _solved_by(self, name: str) -> Iterator[Any]:
        def moves() -> Iterator[Any]:
            while not episode.outcome and (move := self.ask("next")):
                is_batch = isinstance(move, list)
                read = [Action.read(each).to_dict() for each in (move if is_batch else [move])]
                yield read if is_batch else read[0]

        episode = self.episode
        with contextlib.suppress(LinkLost):  # its first move raises, as one on a dead backend does
            self.ask(name)
        return moves()

    def _settings(self) -> dict[str, Any]:
        return read_settings(self._beginning["settings"])

    def _screenshot(self) -> Frame:
        return self._frame.copy()


def _names(choice: TaskChoice | None, split: str) -> str | list[str] | None:
    choice = files_as_ids(choice, split)  # a server reads no file that a client names
    if choice is None or isinstance(choice, str):
        return choice
    if isinstance(choice, list | tuple) and all(isinstance(name, str) for name in choice):
        return list(choice)
    raise UsageError("A remote env takes ids and globs. Install a TaskSpec on the server, as a plugin.")


def _element_of(found: Json) -> Element:
    return Element(**{**found, "box": tuple(found["box"])})


def _stand_in(spec: Json) -> TaskSpec:
    """All that a client learns of a task."""
    return TaskSpec(instruction="", feasible=False, **spec)


def _as_json(value: Json) -> Json:
    def plain(item: object) -> object:
        if not isinstance(item, np.generic | np.ndarray):
            raise UsageError(f"A remote env takes only numbers, texts and lists, not {item!r:.80}.")
        return item.tolist()

    copied: Json = json.loads(json.dumps(value, default=plain))
    return copied
