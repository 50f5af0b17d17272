"""What our wrappers share."""

from typing import Any

import gymnasium as gym

from gui_gym.core.env import gui_env
from gui_gym.core.spaces import Info, Observation, StepResult


class GuiWrapper(gym.Wrapper[Observation, Any, Observation, Any], gym.utils.RecordConstructorArgs):
    """The base of our wrappers. It records `arguments`, so that `gym.make(env.spec)` rebuilds it."""

    def __init__(self, env: gym.Env[Any, Any], **arguments: Any) -> None:
        gym.utils.RecordConstructorArgs.__init__(self, **arguments)
        gym.Wrapper.__init__(self, env)
        self.gui = gui_env(env)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        return self.observe(observation, info), info

    def step(self, action: Any) -> StepResult:
        observation, reward, terminated, truncated, info = self.env.step(action)
        return self.observe(observation, info), float(reward), terminated, truncated, info

    def observe(self, observation: Observation, info: Info) -> Observation:
        """Override to change each observation, or to add to `info`."""
        return observation

    def set_observation_part(self, key: str, space: gym.Space[Any]) -> None:
        parts: Any = self.env.observation_space
        self.observation_space = gym.spaces.Dict({**parts, key: space})
