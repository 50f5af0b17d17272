"""Count frames that change after the step has returned them."""

import itertools
import time
from random import Random

import gymnasium as gym
import numpy as np
from measure import conclude

from gui_gym import actions

# The programs' clocks run ten times as fast, so this is three seconds to them.
LATER = 0.3


def rounds(rng: Random):
    """Typing, clicks, a menu, and the file chooser, which is slow to open."""
    while True:
        yield from (actions.key(rng.choice("abcdef")) for _ in range(3))
        yield from (actions.key("enter"), actions.type("some words 中文"))
        yield actions.click(rng.uniform(0.2, 0.6), rng.uniform(0.35, 0.6))
        yield from (
            actions.click(0.015, 0.05),
            actions.key("escape"),
            actions.key("ctrl+o"),
            actions.key("escape"),
        )


def stale_frames(task: str, steps: int) -> int:
    stale = 0
    with gym.make("GUI/Desktop-v0", task=f"desktop/{task}", max_steps=steps + 1) as env:
        env.reset(seed=0)
        for action in itertools.islice(rounds(Random(0)), steps):
            frame = env.step(action)[0]["screenshot"]
            time.sleep(LATER)
            stale += not np.array_equal(frame, env.unwrapped.backend.desktop._server.frame())
    print(f"  {task}: {stale} of {steps}", flush=True)
    return stale


if __name__ == "__main__":
    counts = [
        stale_frames("editor/setting", 500),
        stale_frames("calc/sort", 100),
        stale_frames("writer/title", 100),
    ]
    conclude("no stale frame", not any(counts))
