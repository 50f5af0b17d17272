"""Many envs in one process, stepped at once, sharing one browser."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import concatenate, create_empty_array, iterate

from gui_gym.core.errors import UsageError
from gui_gym.core.spaces import Info, screenshot_space

MAX_ENVS = 1024

Wrap = Callable[[gym.Env[Any, Any]], gym.Env[Any, Any]]


class ThreadedVectorEnv(SyncVectorEnv):
    """`SyncVectorEnv` with a thread for each env. A step mostly waits for a backend, so they overlap."""

    def __init__(self, env_fns: Sequence[Callable[[], gym.Env[Any, Any]]], autoreset_mode: Any) -> None:
        self._pool = ThreadPoolExecutor(len(env_fns), thread_name_prefix="gui-gym-env")
        super().__init__(env_fns, autoreset_mode=autoreset_mode)
        if isinstance(batched := self.observation_space, gym.spaces.Dict):
            for name, part in batched.items():
                if isinstance(part, gym.spaces.Box) and _holds_images(part):
                    batched[name] = screenshot_space((part.shape[-2], part.shape[-3]), *part.shape[:-3])

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Any, Info]:
        count = self.num_envs
        if seed is None or isinstance(seed, int | np.integer):
            seed = [None if seed is None else int(seed) + index for index in range(count)]
        options = dict(options or {})
        mask = options.pop("reset_mask", np.ones(count, bool))
        if len(seed) != count or len(mask) != count:
            raise UsageError(f"A list of seeds, or a reset_mask, needs {count} entries: one for each env.")
        chosen = np.flatnonzero(mask).tolist()
        infos: Info = {}
        results = self._each(chosen, lambda index: self.envs[index].reset(seed=seed[index], options=options))
        for index, (observation, info) in zip(chosen, results, strict=True):
            self._env_obs[index], self._autoreset_envs[index] = observation, False
            infos = self._add_info(infos, info, index)
        return self._batch(), infos

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        listed = list(actions if isinstance(actions, list) else iterate(self.action_space, actions))
        if len(listed) != self.num_envs:
            raise UsageError(f"step needs {self.num_envs} actions, one for each env, not {len(listed)}.")
        results = self._each(range(self.num_envs), lambda index: self._step_one(index, listed[index]))
        rewards, terminations, truncations, env_infos = zip(*results, strict=True)
        infos: Info = {}
        for index, info in enumerate(env_infos):
            infos = self._add_info(infos, info, index)
        self._autoreset_envs = np.logical_or(terminations, truncations)
        return self._batch(), np.array(rewards, float), np.array(terminations), np.array(truncations), infos

    def close_extras(self, **kwargs: Any) -> None:
        self._pool.shutdown()
        super().close_extras(**kwargs)

    def _step_one(self, index: int, action: Any) -> tuple[Any, ...]:
        """The observation replaces the last one at once, so that the next env can use its memory."""
        env = self.envs[index]
        if self.autoreset_mode is AutoresetMode.NEXT_STEP and self._autoreset_envs[index]:
            self._env_obs[index], info = env.reset()
            return 0.0, False, False, info
        observation, reward, terminated, truncated, info = env.step(action)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (terminated or truncated):
            final = {"final_obs": observation, "final_info": info}
            observation, info = env.reset()
            info = {**final, **info}
        self._env_obs[index] = observation
        return reward, terminated, truncated, info

    def _each(self, indices: Sequence[int], work: Callable[[int], Any]) -> list[Any]:
        futures = [self._pool.submit(work, index) for index in indices]
        for future in futures:
            future.exception()  # let all finish before one raises
        return [future.result() for future in futures]

    def _batch(self) -> Any:
        space = self.single_observation_space
        batch: Any = create_empty_array(space, self.num_envs, np.empty)
        return concatenate(space, self._env_obs, batch)


def _holds_images(box: gym.spaces.Box) -> bool:
    is_rgb = box.dtype == np.uint8 and len(box.shape) > 3 and box.shape[-1] == 3
    return is_rgb and (box.low.max(), box.high.min()) == (0, 255)


def make_vec(
    id: str,
    num_envs: int = 1,
    *,
    wrappers: Sequence[Wrap] = (),
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **kwargs: Any,
) -> SyncVectorEnv:
    """Like `gym.make_vec`, but the envs step at once and share one browser.

    Args:
        id: An env id, as `gym.make` takes it.
        num_envs: How many envs to make.
        wrappers: Functions that each env is passed through, in order.
        autoreset_mode: When an env whose episode has ended is reset, as gymnasium means it.
        kwargs: They go to `gym.make`.
    """
    if not 1 <= num_envs <= MAX_ENVS:
        raise UsageError(f"num_envs goes from 1 to {MAX_ENVS}, not {num_envs}.")
    with contextlib.ExitStack() as on_failure:

        def make_one() -> gym.Env[Any, Any]:
            return on_failure.enter_context(make_wrapped(id, wrappers, kwargs))

        envs = ThreadedVectorEnv([make_one] * num_envs, autoreset_mode)
        on_failure.pop_all()
    return envs


def make_wrapped(id: str, wrappers: Sequence[Wrap], arguments: dict[str, Any]) -> gym.Env[Any, Any]:
    env = gym.make(id, **arguments)
    try:
        for wrapper in wrappers:
            env = wrapper(env)
    except BaseException:
        env.close()
        raise
    return env
