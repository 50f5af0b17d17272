"""Pay a model's verdict on the episode as the reward."""

from typing import Any

import gymnasium as gym

from gui_gym.core.free_play import is_free_play
from gui_gym.core.spaces import StepResult
from gui_gym.judges.model import Models
from gui_gym.judges.panel import is_left_out, is_success
from gui_gym.wrappers.judging import Judging


class JudgeReward(Judging):
    """In place of the env's reward, pay 1 at the end if `models` find the task done, or rightly refused.

    In free play their verdict is also `info["success"]`. If they do not decide, it pays 0. Only a
    failure of their server gives the episode an `env_error`.
    """

    def __init__(self, env: gym.Env[Any, Any], models: Models) -> None:
        super().__init__(env, models)

    def step(self, action: Any) -> StepResult:
        observation, _, terminated, truncated, info = super().step(action)
        if not (terminated or truncated):
            return observation, 0.0, False, False, info
        case, episode = self._case, self.gui.episode
        case.is_out_of_steps, case.env_error = truncated and not episode.env_error, episode.env_error
        ruling = self._panel.judge(case)
        if is_left_out(case, ruling):
            episode.end_by_fault(f"The judge's server failed. {ruling.reason}")
            terminated, truncated = False, True
        elif is_success(case, ruling) and is_free_play(episode.task):
            episode.outcome = "success"
        said = {"verdict": ruling.verdict, "verdict_reason": ruling.reason, "verdict_steps": (*ruling.steps,)}
        reward = float(is_success(case, ruling))
        return observation, reward, terminated, truncated, {**info, **episode.info(), **said}
