"""Envs for TRL's `GRPOTrainer`, as its `environment_factory`. See docs/trainers.md."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gui_gym import dialects
from gui_gym.core.env import SEED_LIMIT, gui_env
from gui_gym.core.errors import UsageError
from gui_gym.core.extras import import_extra
from gui_gym.core.spaces import Observation
from gui_gym.core.vector import Wrap, make_wrapped
from gui_gym.core.workers import Env
from gui_gym.dialects.dialect import PHONES
from gui_gym.dialects.prompts import SEEN, Part
from gui_gym.dialects.tool_calls import tagged
from gui_gym.wrappers import TextActions

__all__ = ["Environments"]

_QWEN = "qwen3-vl"
_OVER = "The episode is over. Call no more tools."
_SCREEN_LAST = f"[[user]]\n{{instruction}}\n[[user]]\n{SEEN}"


class Environments:
    """Makes the envs of TRL's rollouts, one at each call.

    Args:
        id: The env's id, for `gym.make`.
        dialect: In qwen3-vl, the env's tool is the one that Qwen was trained with. In any other, it is `act`.
        wrappers: Functions that each wrap the env.
        arguments: Any others of `gym.make`.
    """

    def __init__(
        self, id: str, *, dialect: str = _QWEN, wrappers: Sequence[Wrap] = (), **arguments: Any
    ) -> None:
        self._make: Callable[[], TextActions] = lambda: TextActions(
            make_wrapped(id, wrappers, arguments), dialect
        )
        self._envs, self._handed_out = [self._make()], 0

    def __call__(self) -> "_Episodes":
        if self._handed_out == len(self._envs):
            self._envs.append(self._make())
        env = self._envs[self._handed_out]
        self._handed_out += 1
        if env.dialect != _QWEN:
            return GuiReply(env, env.dialect)
        return (GuiPhone if env.gui.platform in PHONES else GuiComputer)(env, env.dialect)

    def dataset(self, count: int, first_seed: int = 0) -> Any:
        """A row for each of `count` groups. Its task and seed give all of a group the same start."""
        if not (count >= 1 and 0 <= first_seed <= SEED_LIMIT - count):
            raise UsageError(f"A data set needs a row, and seeds from 0 to {SEED_LIMIT - 1}.")
        tasks, seeds = self._envs[0].gui.tasks, range(first_seed, first_seed + count)
        columns = {
            "prompt": [[{"role": "user", "content": ""}]] * count,
            "task": [tasks[seed % len(tasks)].id for seed in seeds],
            "seed": list(seeds),
        }
        return import_extra("datasets", "trl").Dataset.from_dict(columns)

    def close(self) -> None:
        while self._envs:
            self._envs.pop().close()
        self._handed_out = 0

    def __enter__(self) -> "Environments":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class _Episodes:
    """TRL offers every public method but `reset` and `get_reward` to the model, as a tool."""

    _how_to_reply = ""

    def __init__(self, env: Env, dialect: str) -> None:
        self._env, self._gui, self._dialect = env, gui_env(env), dialect
        self._reward: float | None = None
        self._is_playing = False
        # TRL awaits all calls at once. Those of one reply must run in their order.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="gui-gym-trl")

    def reset(self, seed: int | None = None, task: str | None = None, **other_columns: Any) -> list[Part]:
        if seed is None:
            raise UsageError(
                "The data set needs a `seed` column, or a group would compare episodes of different starts. "
                "Pass train_dataset=environments.dataset(count)."
            )
        observation, _ = self._env.reset(seed=seed, options={"task": task})
        self._reward, self._is_playing = 0.0, True
        system, *users = dialects.messages(self._dialect, observation, self._gui.context(), images="pil")
        rules = {"type": "text", "text": f"{system['content'][0]['text']}{self._how_to_reply}\n\n"}
        return [rules, *(part for user in users for part in user["content"])]

    def get_reward(self) -> float | None:
        """With None, TRL leaves the episode out of its group. One that was left unfinished has failed."""
        return None if self._reward is None or self._gui.episode.env_error else self._reward

    async def _reply(self, text: str) -> list[Part]:
        return await asyncio.wrap_future(self._thread.submit(self._step, text))

    async def _call(self, tool: str, **arguments: Any) -> list[Part]:
        return await self._reply(tagged(tool, {key: v for key, v in arguments.items() if v is not None}))

    def _step(self, text: str) -> list[Part]:
        if self._is_playing:
            # TRL shows an exception to the model and goes on, so one must leave no reward behind.
            earned, self._reward, self._is_playing = self._reward or 0, None, False
            observation, reward, terminated, truncated, _ = self._env.step(text)
            self._reward, self._is_playing = earned + float(reward), not (terminated or truncated)
            if self._is_playing:
                return self._shown(observation)
        return [{"type": "text", "text": _OVER}]

    def _shown(self, observation: Observation) -> list[Part]:
        chat = dialects.messages(self._dialect, observation, template=_SCREEN_LAST, images="pil")
        return list(chat[-1]["content"])


class GuiComputer(_Episodes):
    async def computer_use(
        self,
        action: str,
        coordinate: list[int] | None = None,
        text: str | None = None,
        keys: list[str] | None = None,
        pixels: float | None = None,
        time: float | None = None,
        status: str | None = None,
    ) -> list[Part]:
        """Use the mouse or the keyboard, and see the screen afterwards.

        Args:
            action: The name of one of your actions.
            coordinate: x and y, each from 0 to 999.
            text: What to type, or the answer.
            keys: The keys to press together.
            pixels: How far to scroll.
            time: Seconds to wait.
            status: How the task ended: success or failure.
        """
        rest = {"text": text, "keys": keys, "pixels": pixels, "time": time, "status": status}
        return await self._call("computer_use", action=action, coordinate=coordinate, **rest)


class GuiPhone(_Episodes):
    async def mobile_use(
        self,
        action: str,
        coordinate: list[int] | None = None,
        coordinate2: list[int] | None = None,
        text: str | None = None,
        button: str | None = None,
        time: float | None = None,
        status: str | None = None,
    ) -> list[Part]:
        """Use the touch screen, and see it afterwards.

        Args:
            action: The name of one of your actions.
            coordinate: x and y, each from 0 to 999.
            coordinate2: Where a swipe ends.
            text: What to type, the app to open, the key, or the answer.
            button: Back, Home, Menu or Enter.
            time: Seconds to hold or to wait.
            status: How the task ended: success or failure.
        """
        rest = {"coordinate2": coordinate2, "text": text, "button": button, "time": time, "status": status}
        return await self._call("mobile_use", action=action, coordinate=coordinate, **rest)


class GuiReply(_Episodes):
    _how_to_reply = "\n\nGive that reply to the tool `act`."

    async def act(self, reply: str) -> list[Part]:
        """Act on the screen, and see it afterwards.

        Args:
            reply: Your actions, in the form that you were given.
        """
        return await self._reply(str(reply))
