"""Play many episodes at once, for evaluation and training. See docs/rollouts.md."""

from gui_gym.rollouts.engine import Rollouts
from gui_gym.rollouts.results import Move, Rollout

__all__ = ["Move", "Rollout", "Rollouts"]
