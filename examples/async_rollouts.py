"""One GRPO group through the async client, in the shape of an agent loop of verl or a like trainer.

Run: gui-gym serve --envs 8 &  python examples/async_rollouts.py http://127.0.0.1:8000
"""

import asyncio
import random
import sys
from functools import partial

import gui_gym
from gui_gym import dialects
from gui_gym.wrappers import TextActions

DIALECT, TASK, GROUP = "qwen3-vl", "grounding/basic/button", 4


async def generate(messages: list[dict]) -> str:
    """Your trainer's sampling call goes here. This one guesses."""
    return dialects.format(DIALECT, gui_gym.actions.click(random.random(), random.random()), (1280, 720))


async def episode(servers: list[str], seed: int) -> tuple[list[dialects.Turn], float | None]:
    text_in = [partial(TextActions, dialect=DIALECT)]
    async with gui_gym.AsyncEnv("GUI/Grounding-v0", server=servers, task=TASK, wrappers=text_in) as env:
        observation, info = await env.reset(seed=seed)
        context, turns, total = await env.context(), [], 0.0
        while "outcome" not in info:
            turns.append(dialects.Turn(observation))
            turns[-1].reply = await generate(dialects.messages(DIALECT, turns, context))
            observation, reward, _, _, info = await env.step(turns[-1].reply)
            total += reward
    # An env error is no failure of the policy: mask the episode, and leave it out of the group's mean.
    return turns, None if info["env_error"] else total


async def main(servers: list[str]) -> None:
    group = await asyncio.gather(*(episode(servers, seed=0) for _ in range(GROUP)))
    print("Rewards:", [reward for _, reward in group])


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["http://127.0.0.1:8000"]))
