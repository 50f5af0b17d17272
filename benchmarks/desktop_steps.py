"""The screen's solution against the one with CLI and batches, and what a step of real work takes."""

from statistics import fmean, median

import gymnasium as gym
from measure import conclude, timed

import gui_gym
from gui_gym.wrappers import ActionBatch


def play(env: gym.Env, solution: str, times: list[float]) -> tuple[int, int, bool]:
    """Its actions, the observations that it needs, and whether it succeeds."""
    env.reset(seed=0)
    infos = [timed(times, env.step, move)[-1] for move in getattr(env.unwrapped, solution)()]
    return sum(info["actions_run"] for info in infos), len(infos), infos[-1]["success"]


if __name__ == "__main__":
    step_times: list[float] = []
    succeeded = True
    for name in (name for name in gui_gym.list_tasks("desktop/*") if gui_gym.get_task(name).shortcut):
        with ActionBatch(gym.make("GUI/Desktop-v0", task=name)) as batched:
            screen, mixed = play(batched, "oracle", step_times), play(batched, "shortcut", [])
        succeeded &= screen[2] and mixed[2]
        print(f"  {name}: {screen[0]} screen actions; {mixed[0]} actions in {mixed[1]} batches", flush=True)
    print(f"  a screen step: median {median(step_times):.0f} ms, mean {fmean(step_times):.0f} ms")
    conclude("both solutions succeed", succeeded)
