"""What a recipe may ask of a policy."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from isal import isal_zlib
from numpy.typing import NDArray
from torch import Tensor

from gui_gym import ActionType, AgentContext

Action = dict[str, Any]


class Role(IntEnum):
    REASONING = 0
    TYPE = 1
    ARGUMENT = 2


class Screenshot:
    """A compressed frame, since a data set holds thousands.

    `thumbnail` is for a policy to keep its own view in.
    """

    def __init__(self, frame: NDArray[np.uint8]) -> None:
        self.size = frame.shape[1], frame.shape[0]
        self._data = isal_zlib.compress(np.ascontiguousarray(frame).data, 1)
        self.key = self.size, hashlib.blake2b(self._data, digest_size=16).digest()
        self.thumbnail: Tensor | None = None

    @property
    def nbytes(self) -> int:
        """Its size in memory, with room for a thumbnail."""
        return len(self._data) + 3 * 128 * 128

    def pixels(self) -> NDArray[np.uint8]:
        data = isal_zlib.decompress(self._data, bufsize=3 * self.size[0] * self.size[1] + 1)
        return np.frombuffer(data, np.uint8).reshape(*self.size[::-1], 3)


@dataclass(frozen=True, eq=False)
class Prompt:
    """All that a policy knows at one step. Only a teacher gets the right type of action as a `hint`."""

    context: AgentContext
    instruction: str
    screenshot: Screenshot
    output: str = ""
    previous: "PolicyStep | None" = None
    hint: ActionType | None = None

    def past(self) -> list["PolicyStep"]:
        """The episode's earlier steps, oldest first."""
        steps, step = [], self.previous
        while step:
            steps.append(step)
            step = step.prompt.previous
        return steps[::-1]


@dataclass(frozen=True)
class Response:
    """What a policy answered. `actions` is empty if the tokens cannot be read."""

    tokens: tuple[int, ...]
    roles: tuple[Role, ...]
    actions: tuple[Action, ...]
    text: str = ""


@dataclass(frozen=True, eq=False)
class PolicyStep:
    prompt: Prompt
    response: Response


class Scores(NamedTuple):
    """A row for each response and a column for each of its tokens. Past its end, all three are 0."""

    log_probs: Tensor
    entropy: Tensor
    mask: Tensor


@dataclass(frozen=True)
class Windows:
    """Overlapping runs of steps. Each step belongs to the first that holds it."""

    size: int = 5
    overlap: int = 1

    def first_of(self, step: int) -> int:
        """Where the window of this step begins."""
        stride = self.size - self.overlap
        return 0 if step < self.size else (step - self.overlap) // stride * stride


class Defaults(NamedTuple):
    """What suits a policy's size. A pass is one forward and backward."""

    supervised_rate: float
    reinforced_rate: float
    steps_per_batch: int
    steps_per_pass: int
    groups: int


class Policy(torch.nn.Module, ABC):
    """A model that can be trained to act.

    `settings` are stored with its weights. `dialect` is that of its text, if it writes any.
    """

    defaults: Defaults
    settings: dict[str, Any]
    windows = Windows()
    dialect: str | None = None

    @abstractmethod
    def sample(self, prompts: Sequence[Prompt], temperature: float = 1.0) -> list[Response]:
        """A response to each prompt. A temperature of 0 takes the likeliest token."""

    @abstractmethod
    def score(self, steps: Sequence[PolicyStep]) -> Scores:
        """Score the tokens of each response, as `sample` draws them at temperature 1."""

    @abstractmethod
    def write(self, prompt: Prompt, action: Action, thought: str = "") -> Response:
        """The response that says this action. Raises `FormatError` if there is none."""

    @abstractmethod
    def vocabulary(self) -> object:
        """A value that is equal for two policies only if one can score the other's tokens."""

    @abstractmethod
    def save_weights(self, folder: Path) -> None:
        """Write the weights into a folder. The policy cannot be trained afterwards."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def trainable(self) -> dict[str, torch.nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}


def padded(rows: Sequence[Tensor]) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True)


def token_scores(logits: Tensor, tokens: Tensor) -> Tensor:
    """For each row of logits, its token's log-probability and its entropy."""
    logs = logits.float().log_softmax(-1)
    return torch.stack([logs.gather(-1, tokens[..., None])[..., 0], -(logs.exp() * logs).sum(-1)], -1)
