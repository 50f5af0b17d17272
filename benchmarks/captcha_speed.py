"""A reset of each CAPTCHA type, against a browser screenshot of the same size, on one core."""

from collections import defaultdict
from statistics import fmean, median

import gymnasium as gym
from bare_browser import bare_page, keep_to_one_core
from measure import conclude, timed

WARM_UP, ROUNDS = 20, 60
# The plainest page that a browser-drawn CAPTCHA could be.
PAGE = "<h3>Type the characters</h3><div style='height: 240px; background: linear-gradient(pink, teal)'>"

if __name__ == "__main__":
    keep_to_one_core()
    resets: dict[str, list[float]] = defaultdict(list)
    shots: list[float] = []
    with gym.make("gui_gym:GUI/Captcha-v0", split="all") as env, bare_page((448, 448)) as (page, screenshot):
        page.set_content(PAGE)
        for seed in range(WARM_UP + ROUNDS):
            for task in env.unwrapped.tasks:
                assert not timed(resets[task.id], env.reset, seed=seed, options={"task": task})[1][
                    "env_error"
                ]
            screenshot()
            for _ in range(3):
                timed(shots, screenshot)
    # A type's mean counts the puzzles that it draws again.
    costs, shot = {name: fmean(times[WARM_UP:]) for name, times in resets.items()}, median(shots)
    slowest = max(costs, key=costs.get)
    print(f"  a screenshot: {shot:.1f} ms")
    for name, cost in (("the median type", median(costs.values())), (slowest, costs[slowest])):
        print(f"  {name}: {cost:.1f} ms, {cost / shot:.2f} screenshots, {1000 / cost:.0f} a second")
    conclude(
        "the median type in a quarter of a screenshot, and none in more than one",
        median(costs.values()) <= shot / 4 and costs[slowest] <= shot,
    )
