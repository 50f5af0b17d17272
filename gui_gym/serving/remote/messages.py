"""What a client may send. All of it is plain data, and none of it names a command, a path or a page."""

import json
from typing import Annotated, Any, Literal

import gymnasium as gym
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gui_gym.core import errors
from gui_gym.core.action import Action
from gui_gym.core.env import GuiEnv
from gui_gym.core.episode import OUTCOMES, Episode, Snapshot
from gui_gym.core.errors import ActionError, BackendError, UsageError
from gui_gym.core.spaces import clip_text
from gui_gym.core.trajectory import encode_action
from gui_gym.core.verifier import Verdict

PROTOCOL = 2
MAX_REQUEST = 4 * 2**20  # bytes
MAX_ARGUMENTS = 10_000  # characters
MAX_PIXELS = 3840 * 2160
MAX_REPLAYED = 10_000  # actions

Json = dict[str, Any]
Name = Annotated[str, Field(max_length=200)]


class ClientMessage(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ActionMessage(ClientMessage):
    """An action as in a trajectory. `type` is a name or a number."""

    type: Name | int | None = None
    point: tuple[float, float] | None = None
    end: tuple[float, float] | None = None
    scroll: tuple[float, float] | None = None
    duration: float | tuple[float] | None = None
    text: str | None = None
    refusal: str | None = None

    def action(self) -> Action:
        return Action.read(self.model_dump(include=set(ActionMessage.model_fields), exclude_none=True))


class StepMessage(ActionMessage):
    """An action, or a `query`, which costs no step. "next" goes on with an oracle or a shortcut."""

    query: Literal["elements", "tools", "snapshot", "oracle", "shortcut", "next", "machine"] | None = None


class SnapshotMessage(ClientMessage):
    """A snapshot. The server that kept it under `handle` copies it, and any other replays it."""

    handle: Name = ""
    settings: Json
    task: Name
    seed: int
    instruction: str
    actions: Annotated[list[ActionMessage], Field(max_length=MAX_REPLAYED)]
    outcome: Annotated[str, Field(pattern=f"^({'|'.join(OUTCOMES)})?$")]
    verdict: Verdict

    def snapshot(self) -> Snapshot:
        moves = [move.action() for move in self.actions]
        episode = Episode(self.task, self.seed, self.instruction, actions=moves)
        episode.verdict, episode.outcome = self.verdict, self.outcome
        return Snapshot(episode, read_settings(self.settings), (), None, self.handle)


class ResetMessage(ClientMessage):
    """Any other field is one of the env's `server_arguments`. With `open_only`, no episode begins.

    `mirrored` is for our own client, whose wrappers keep the budget and pay the reward. A step's screenshot
    then holds only the rows that changed, from row `top`.
    """

    model_config = ConfigDict(extra="allow")

    platform: Name | None = None
    size: tuple[int, int] | None = None
    reward: Name | None = "success"
    task: Name | Annotated[list[Name], Field(max_length=20_000)] | None = None
    seed: Annotated[int, Field(ge=0)] | None = None
    episode_id: Name | None = None
    max_steps: int | None = None
    end_on_success: bool = False
    snapshot: SnapshotMessage | None = None
    open_only: bool = False
    mirrored: bool = False


def moment_of(snapshot: Snapshot) -> Json:
    episode = snapshot.episode
    return {
        **{name: getattr(episode, name) for name in ("task", "seed", "instruction", "outcome")},
        "handle": snapshot.handle,
        "settings": snapshot.settings,
        "actions": list(map(move_of, episode.actions)),
        "verdict": vars(episode.verdict),
    }


def move_of(action: Action) -> Json:
    """An action as a message. JSON cannot hold every bad action, so one travels as its refusal."""
    try:
        action.check()
    except ActionError as error:
        refusal = clip_text(str(error)).encode(errors="replace").decode()
        action = Action(action.type, refusal=refusal)
    return encode_action(action.to_dict())


def read_settings(settings: Json) -> Json:
    return {**settings, "size": tuple(settings.get("size", ()))}


def check_arguments(kind: type[GuiEnv], arguments: Json) -> None:
    if refused := sorted(set(arguments) - set(kind.server_arguments)):
        raise UsageError(
            f"{refused[0][:100]}= does not go with server=, which runs only its registered tasks. "
            f"For this env it takes {', '.join(kind.server_arguments)}."
        )
    if len(json.dumps(arguments)) > MAX_ARGUMENTS:
        raise UsageError(f"A server takes arguments of at most {MAX_ARGUMENTS:,} characters, as JSON.")


def explained(error: ValidationError) -> UsageError:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))[:100]
    if first["type"] == "extra_forbidden":
        return UsageError(f"A server does not take {place!r}: a client picks among its registered tasks.")
    return UsageError(f"{place}: {first['msg']}.")


_ERRORS: dict[str, type[Exception]] = {
    **{name: kind for name, kind in vars(errors).items() if name.endswith("Error") or name == "NoRoom"},
    "ResetNeeded": gym.error.ResetNeeded,
}


def error_text(error: Exception) -> str:
    """An error as text for `error_of`. OpenEnv carries only a message, so it begins with the class."""
    return f"{type(error).__name__}: {error}"


def error_of(text: str) -> Exception:
    name, _, message = text.partition(": ")
    return _ERRORS[name](message) if name in _ERRORS else BackendError(f"The server failed: {text}")
