"""Step and reset on the bundled sites, with their oracles' actions. There is no target."""

import time
from statistics import median

import gymnasium as gym
from measure import timed

import gui_gym
from gui_gym import actions


def one_env(size: tuple[int, int]) -> None:
    steps: list[float] = []
    resets: list[float] = []
    with gym.make("GUI/Web-v0", split="all", size=size) as env:
        env.reset(seed=0)
        for task in env.unwrapped.tasks:
            timed(resets, env.reset, seed=0, options={"task": task.id})
            for action in env.unwrapped.oracle():
                # DONE and FAIL take no screenshot, and would flatter the figure.
                timed([] if action["type"] >= actions.ActionType.ANSWER else steps, env.step, action)
    print(f"  {size[0]}x{size[1]}: step {median(steps):.0f} ms, reset {median(resets):.0f} ms (medians)")


def steps_per_second(count: int) -> float:
    envs = gui_gym.make_vec("GUI/Web-v0", count, max_steps=1000)
    envs.reset(seed=0)
    rounds, start = 240 // count, time.perf_counter()
    for turn in range(rounds):
        envs.step([actions.scroll(0.6, 0.6, dy=(-1) ** turn * 2)] * count)
    seconds = time.perf_counter() - start
    envs.close()
    return rounds * count / seconds


if __name__ == "__main__":
    one_env((1280, 720))
    alone, together = steps_per_second(1), steps_per_second(8)
    print(
        f"  scrolling: {alone:.0f} steps/s with 1 env, {together:.0f} with 8 ({together / alone:.1f} times)"
    )
