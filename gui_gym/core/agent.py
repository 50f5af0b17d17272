"""What an agent is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from gui_gym.core.action import ActionDict, ActionType
from gui_gym.core.spaces import Info, Observation


@dataclass(frozen=True)
class AgentContext:
    """What an agent is told at the start of an episode.

    Args:
        platform: The kind of screen, as in the first part of a task's id.
        size: The screenshot's width and height, in pixels.
        budget: The number of steps that the episode may take.
        allowed_types: The types of action that it may use.
        tools: The name, description and JSON schema of each API call that it allows.
        locale: The language of the instruction and the screen.
    """

    platform: str
    size: tuple[int, int]
    budget: int
    allowed_types: tuple[ActionType, ...]
    tools: Sequence[dict[str, Any]]
    locale: str = "en"


@dataclass
class Usage:
    """An agent's running totals of model calls and their tokens, if it keeps them as `usage`."""

    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, input_tokens: int, output_tokens: int) -> None:
        """Count one answer of the model."""
        self.requests += 1
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens


class Agent(Protocol):
    """A policy. It may also have `dialect`, `usage`, `reply` and `close`: see docs/evaluation.md."""

    def reset(self, context: AgentContext) -> None: ...

    def act(self, observation: Observation, info: Info) -> ActionDict | Sequence[ActionDict] | str:
        """An action, a list of them, or text in its dialect. `info` holds nothing from the verifier."""


def agent_info(info: Info, alias: str) -> Info:
    """`info` without a verifier's or a judge's opinion, and without the seed, which gives the answer.

    `alias` stands in for the task's id, which would tell an infeasible task from its twin.
    """
    hidden = ("success", "progress", "seed", "step_label", "step_reason")
    return {key: value for key, value in info.items() if key not in hidden} | {"task": alias}
