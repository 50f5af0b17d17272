"""Several actions for one observation."""

from typing import Any

import gymnasium as gym

from gui_gym.core.action import MAX_BATCH, Action, ActionType
from gui_gym.core.constructors import unreadable
from gui_gym.core.spaces import Info, Observation, StepResult, clip_text
from gui_gym.wrappers.base import GuiWrapper


class ActionBatch(GuiWrapper):
    """`step` takes a list of actions, or one. Each costs a step.

    The batch stops at the first `action_error`, after ASK_USER, or when the episode ends. Rewards are
    summed and outputs joined, and `info["actions_run"]` says how many ran.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self.action_space = gym.spaces.Sequence(env.action_space)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        observation, info = super().reset(seed=seed, options=options)
        return observation, {**info, "actions_run": 0}

    def step(self, action: Any) -> StepResult:
        batch = list(action) if isinstance(action, list | tuple) else [action]
        if not 1 <= len(batch) <= MAX_BATCH:
            batch = [unreadable(f"A batch holds 1 to {MAX_BATCH} actions, not {len(batch)}.")]
        kinds = [Action.read(item).type for item in batch]  # a caller's bug raises before anything runs
        total, outputs = 0.0, []
        for item, kind in zip(batch, kinds, strict=True):
            observation, reward, terminated, truncated, info = super().step(item)
            total += reward
            outputs.append(observation["output"])
            if terminated or truncated or info["action_error"] or kind is ActionType.ASK_USER:
                break
        observation = {**observation, "output": clip_text("\n".join(filter(None, outputs)))}
        return observation, total, terminated, truncated, {**info, "actions_run": len(outputs)}
