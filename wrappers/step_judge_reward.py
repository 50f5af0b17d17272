"""Add a model's opinion of each action to the reward."""

from typing import Any

import gymnasium as gym

from gui_gym.core.action import Action
from gui_gym.core.spaces import StepResult
from gui_gym.dialects.scanning import thought_of
from gui_gym.judges.model import Models
from gui_gym.judges.panel import lacks_a_label
from gui_gym.judges.step import REWARDS
from gui_gym.wrappers.judging import Judging


class StepJudgeReward(Judging):
    """Before an action runs, `models` label it, and `weight` times the label's worth joins the reward.

    Correct is worth 1, exploratory 0.3, ineffective and undecided 0, and incorrect -1. A failure of
    their server ends the episode with an `env_error`.
    """

    def __init__(self, env: gym.Env[Any, Any], models: Models, weight: float = 1.0) -> None:
        super().__init__(env, models, weight=weight)
        self._weight = weight

    def step(self, action: Any) -> StepResult:
        case, episode = self._case, self.gui.episode
        if episode.outcome or episode.env_error:
            return super().step(action)
        step, thought = len(case.moves) + 1, thought_of(episode.reply)
        ruling = self._panel.judge_step(case, step, Action.read(action), thought)
        observation, reward, terminated, truncated, info = super().step(action)
        said = {"step_label": ruling.verdict, "step_reason": ruling.reason}
        if lacks_a_label(ruling) and not truncated:
            episode.end_by_fault(f"The step judge's server failed. {ruling.reason}")
            return observation, 0.0, False, True, info | episode.info() | said
        return (
            observation,
            reward + self._weight * REWARDS[ruling.verdict],
            terminated,
            truncated,
            info | said,
        )
