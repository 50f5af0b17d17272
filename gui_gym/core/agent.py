"""What an agent is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from gui_gym.core.action import ActionDict, ActionType
from gui_gym.core.spaces import Info, Observation


@dataclass(frozen=True)
class AgentContext:
    """What an agent is told at the start of an episode."""

    platform: str
    size: tuple[int, int]
    budget: int
    allowed_types: tuple[ActionType, ...]
    tools: Sequence[dict[str, Any]]
    locale: str = "en"


@dataclass
class Usage:
    """An agent's running totals, if it keeps them in an attribute `usage`."""

    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, input_tokens: int, output_tokens: int) -> None:
        """Count one answer of the model."""
        self.requests += 1
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens


class Agent(Protocol):
    """It may also have `dialect`, `usage`, `reply` and `close`: see docs/evaluation.md."""

    def reset(self, context: AgentContext) -> None: ...

    def act(self, observation: Observation, info: Info) -> ActionDict | Sequence[ActionDict] | str:
        """An action, a list of them, or text in its dialect. `info` holds nothing from the verifier."""


def agent_info(info: Info, alias: str) -> Info:
    """`info` without a verifier's or a judge's opinion, and without the seed, which gives the answer.

    `alias` stands in for the task's id, which would tell an infeasible task from its twin.
    """
    hidden = ("success", "progress", "seed", "step_label", "step_reason")
    return {key: value for key, value in info.items() if key not in hidden} | {"task": alias}
