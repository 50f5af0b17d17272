"""Spaces for classic RL libraries, such as Stable-Baselines3, which take no text and no dict of actions."""

import itertools
import re
import zlib
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from gui_gym.core.action import FIELDS, Action, ActionDict, ActionType
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.letterbox import checked_size, resized, size_of
from gui_gym.core.spaces import Info, Observation, StepResult
from gui_gym.wrappers.base import GuiWrapper

MAX_CELLS, MAX_WORDS = 2**16, 2**16

_LONGEST_SIDE = 128
_TURNS = ((0, 3), (0, -3), (3, 0), (-3, 0))  # down, up, right and left, in notches
_SAY_NOTHING = (ActionType.DONE, ActionType.FAIL)
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


class FlatSpaces(GuiWrapper):
    """Spaces of plain numbers, for trainers such as Stable-Baselines3. See docs/trainers.md.

    An observation is a small `screenshot` and the `instruction` as numbers. An action has those of these
    parts that `types` need: the type, point, end, direction and text.

    Args:
        types: The types of action that the policy may choose.
        grid: The columns and rows of the cells that it points at. None gives a continuous pointer, with every
            part of an action from -1 to 1.
        size: The width and height of `screenshot`. By default its longest side is 128.
        texts: What the policy picks from, for types that take a text.
        words: The length of `instruction`, into which the words are hashed.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        types: Sequence[str | ActionType] = ("click", "drag", "scroll", "back", "done", "fail"),
        grid: Sequence[int] | None = (16, 16),
        size: Sequence[int] | None = None,
        texts: Sequence[str] = (),
        words: int = 512,
    ) -> None:
        super().__init__(env, types=types, grid=grid, size=size, texts=texts, words=words)
        self._types = list(map(_type_of, [types] if isinstance(types, str | ActionType) else types))
        self._texts, self._grid = [texts] if isinstance(texts, str) else list(texts), _checked_grid(grid)
        if not (self._types and isinstance(words, int) and 1 <= words <= MAX_WORDS):
            raise UsageError(f"FlatSpaces needs a type of action, and words from 1 to {MAX_WORDS:,}.")
        check_choice("the env's action space", type(env.action_space).__name__, ["Dict"])
        fields = {name for kind in self._types if kind not in _SAY_NOTHING for name in FIELDS[kind]}
        if "text" in fields and not self._texts:
            raise UsageError("One of the types takes a text, so give texts=, from which the policy picks.")
        cells = self._grid[0] * self._grid[1] if self._grid else 0
        choices = {"point": cells, "end": cells, "scroll": len(_TURNS), "text": len(self._texts)}
        self._parts = {"type": len(self._types)} if len(self._types) > 1 or not fields & set(choices) else {}
        self._parts |= {name: count for name, count in choices.items() if name in fields}
        counts = list(self._parts.values())
        if not self._grid:
            self.action_space = gym.spaces.Box(-1, 1, (len(counts) + counts.count(0),), np.float32)
        else:
            is_one = len(counts) == 1
            self.action_space = gym.spaces.Discrete(counts[0]) if is_one else gym.spaces.MultiDiscrete(counts)
        parts: Any = env.observation_space
        full = size_of(parts["screenshot"].low)
        shrunk = [max(round(side * min(_LONGEST_SIDE / max(full), 1)), min(side, 36)) for side in full]
        self.size, self._words = checked_size(shrunk if size is None else size), words
        self.observation_space = gym.spaces.Dict(
            screenshot=gym.spaces.Box(0, 255, (self.size[1], self.size[0], 3), np.uint8),
            instruction=gym.spaces.Box(0, 1, (words,), np.float32),
        )

    def step(self, action: Any) -> StepResult:
        return super().step(self.action(action))

    def observe(self, observation: Observation, info: Info) -> Observation:
        screenshot = resized(observation["screenshot"], self.size)
        return {"screenshot": screenshot, "instruction": self._as_numbers(observation["instruction"])}

    def action(self, action: Any) -> ActionDict:
        """The env's action that these numbers stand for."""
        values = self._read(action)
        kind = self._types[values.pop("type", 0)]
        if "scroll" in values:
            values["scroll"] = _TURNS[values["scroll"]]
        if "text" in values:
            values["text"] = "" if kind in _SAY_NOTHING else self._texts[values["text"]]
        return Action(kind, **values).to_dict()

    def _read(self, action: Any) -> dict[str, Any]:
        """An index for each choice, and fractions of the screen for each point."""
        numbers = np.asarray(action).ravel()
        fits = numbers.dtype.kind in "iuf" and numbers.size == np.prod(self.action_space.shape or 1)
        if fits and self._grid:
            fits = all(n % 1 == 0 and 0 <= n < m for n, m in zip(numbers, self._parts.values(), strict=True))
        if not (fits and np.isfinite(numbers).all()):
            raise UsageError(f"{action!r:.80} is not in {self.action_space}.")
        if not self._grid:
            shares = iter(((numbers.clip(-1, 1) + 1) / 2).tolist())
            return {
                name: min(int(next(shares) * count), count - 1) if count else (next(shares), next(shares))
                for name, count in self._parts.items()
            }
        values: dict[str, Any] = dict(zip(self._parts, map(int, numbers), strict=True))
        for name in {"point", "end"} & set(values):
            row, column = divmod(values[name], self._grid[0])
            values[name] = (column + 0.5) / self._grid[0], (row + 0.5) / self._grid[1]
        return values

    def _as_numbers(self, text: str) -> NDArray[np.float32]:
        """Each word, and each pair of neighbours, sets the place that its hash names."""
        words, marks = _WORD.findall(text.casefold()), np.zeros(self._words, np.float32)
        for term in (*words, *map(" ".join, itertools.pairwise(words))):
            marks[zlib.crc32(term.encode()) % self._words] = 1
        return marks


def _type_of(kind: str | ActionType) -> ActionType:
    name = kind.name if isinstance(kind, ActionType) else str(kind).upper()
    if name not in ActionType.__members__:
        known = map(str.lower, ActionType.__members__)
        raise UsageError(f"There is no action type {kind!r}.{suggest(name.lower(), known)}")
    return ActionType[name]


def _checked_grid(grid: Sequence[int] | None) -> tuple[int, int] | None:
    match grid:
        case None:
            return None
        case (int(columns), int(rows)) if min(columns, rows) >= 1 and columns * rows <= MAX_CELLS:
            return columns, rows
    raise UsageError(f"grid is None, or (columns, rows) with at most {MAX_CELLS:,} cells, not {grid!r}.")
