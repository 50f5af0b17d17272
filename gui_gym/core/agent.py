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


class Agent(Protocol):
    def reset(self, context: AgentContext) -> None: ...

    def act(self, observation: Observation, info: Info) -> ActionDict | Sequence[ActionDict]:
        """One action, or several to run in a row. `info` holds nothing from the verifier."""


def agent_info(info: Info) -> Info:
    """`info` without the verifier's opinion, and without the seed, from which the answer follows."""
    return {key: value for key, value in info.items() if key not in ("success", "progress", "seed")}
