"""An env for asyncio."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import gymnasium as gym

from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Element
from gui_gym.core.env import gui_env
from gui_gym.core.episode import Snapshot
from gui_gym.core.spaces import Info, Observation
from gui_gym.core.vector import Wrap, make_wrapped
from gui_gym.core.workers import Env

Result = TypeVar("Result")


class AsyncEnv:
    """`gym.make(id, **kwargs)` inside `wrappers`, with methods to await. It is made at its first use.

    Calls run in their order on one thread, so a cancelled one never overlaps the next.

    Args:
        id: An env id, as `gym.make` takes it.
        wrappers: Functions that the env is passed through, in order.
        kwargs: They go to `gym.make`.
    """

    def __init__(self, id: str, *, wrappers: Sequence[Wrap] = (), **kwargs: Any) -> None:
        self._make = partial(make_wrapped, id, wrappers, kwargs)
        self._thread: ThreadPoolExecutor | None = ThreadPoolExecutor(1, thread_name_prefix="gui-gym-async")
        self._env: Env | None = None

    async def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        return await self._run(lambda env: env.reset(seed=seed, options=options))

    async def step(self, action: Any) -> tuple[Any, Any, bool, bool, Info]:
        return await self._run(lambda env: env.step(action))

    async def context(self) -> AgentContext:
        return await self._run(lambda env: gui_env(env).context())

    async def elements(self) -> list[Element]:
        return await self._run(lambda env: gui_env(env).elements())

    async def snapshot(self) -> Snapshot:
        return await self._run(lambda env: gui_env(env).snapshot())

    async def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        return await self.reset(options={"snapshot": snapshot})

    async def close(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            closing = thread.submit(lambda: self._env.close() if self._env else None)
            thread.shutdown(wait=False)
            await asyncio.shield(asyncio.wrap_future(closing))

    async def __aenter__(self) -> "AsyncEnv":
        try:
            await self._run(lambda env: None)
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def _run(self, work: Callable[[Env], Result]) -> Result:
        def on_thread() -> Result:
            self._env = self._env or self._make()
            return work(self._env)

        if not self._thread:
            raise gym.error.ClosedEnvironmentError("This AsyncEnv was closed.")
        return await asyncio.wrap_future(self._thread.submit(on_thread))
