"""A step in a hard world against one in a medium world, on the same tasks' oracles."""

from random import Random
from statistics import fmean, median

import gymnasium as gym
from measure import conclude, timed

from gui_gym import ActionType, list_tasks
from gui_gym.core.platforms import env_id_of

TASKS = {"android": 30, "web": 20, "desktop": 12}
MOST = 1.5


def play(env: gym.Env, task: str, times: list[float]) -> None:
    env.reset(seed=0, options={"task": task})
    for action in env.unwrapped.oracle():
        # DONE and FAIL take no screenshot.
        info = timed([] if action["type"] >= ActionType.ANSWER else times, env.step, action)[-1]
    assert info["success"], task


def ratios(platform: str, count: int) -> list[float]:
    with (
        gym.make(env_id_of(platform), split="all") as medium,
        gym.make(env_id_of(platform), split="all", difficulty="hard") as hard,
    ):
        in_both = {*list_tasks(f"{platform}/*")} & {task.id for task in hard.unwrapped.tasks}
        first, *tasks = Random(0).sample(sorted(in_both), count + 1)
        times: dict[gym.Env, list[float]] = {medium: [], hard: []}
        for env in times:
            play(env, first, [])  # to warm up
        for task in tasks:
            for env, own in times.items():
                play(env, task, own)
    found = []
    for average in (median, fmean):
        easier, harder = map(average, times.values())
        found.append(harder / easier)
        print(
            f"  {platform}, {average.__name__}: {harder:.0f} against {easier:.0f} ms, {found[-1]:.2f} times"
        )
    return found


if __name__ == "__main__":
    worst = max(ratio for platform, count in TASKS.items() for ratio in ratios(platform, count))
    conclude(f"a hard step in at most {MOST} medium ones", worst <= MOST)
