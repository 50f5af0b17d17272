"""The floor that any policy should beat."""

import zlib

import numpy as np

from gui_gym import AgentContext, actions
from gui_gym.actions import ActionType

_WORDS = ("a", "1", "hello", "你好", "\n")
_KEYS = ("enter", "tab", "escape", "backspace", "down")


class RandomAgent:
    """Picks among the allowed types, with random arguments. The same screen gives the same episode."""

    def reset(self, context: AgentContext) -> None:
        self._types = context.allowed_types
        self._rng: np.random.Generator | None = None

    def act(self, observation: dict[str, object], info: dict[str, object]) -> dict[str, object]:
        if self._rng is None:
            self._rng = np.random.default_rng(zlib.crc32(np.asarray(observation["screenshot"]).tobytes()))
        rng = self._rng
        kind = ActionType(rng.choice(self._types))
        is_key = kind in (ActionType.KEY, ActionType.KEY_DOWN, ActionType.KEY_UP)
        x, y, x2, y2 = rng.random(4)
        return {
            **actions.drag(x, y, x2, y2),
            "type": np.int64(kind),
            "scroll": rng.uniform(-5, 5, 2).astype(np.float32),
            "text": str(rng.choice(_KEYS if is_key else _WORDS)),
        }
