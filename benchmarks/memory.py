"""The memory (PSS) of each further web env, with the default tasks and size, after 250 steps each."""

import time
from random import Random
from statistics import fmean

from measure import conclude, megabytes

import gui_gym
from gui_gym import actions

# Renderers grow until they next collect, so the mean covers a whole cycle.
SAMPLED_STEPS = 20


def after_steps(env_id: str, count: int, steps: int) -> float:
    rng, envs = Random(0), gui_gym.make_vec(env_id, count)
    envs.reset(seed=0)
    samples, stepping = [], 0.0
    for step in range(steps):
        start = time.perf_counter()
        infos = envs.step([actions.click(rng.random(), rng.random()) for _ in range(count)])[-1]
        stepping += time.perf_counter() - start
        assert not any(infos["env_error"]), infos["env_error"]
        if step >= steps - SAMPLED_STEPS:
            samples.append(megabytes())
    envs.close()
    print(
        f"  {count} at once: {fmean(samples):.0f} MB, {count * steps / stepping:.0f} steps a second",
        flush=True,
    )
    return fmean(samples)


def compare(env_id: str, envs: int, steps: int) -> None:
    one, many = after_steps(env_id, 1, steps), after_steps(env_id, envs, steps)
    further = (many - one) / (envs - 1)
    print(f"  {further:.1f} MB for each further env")
    conclude("at most 50 MB for each further env", further <= 50)


if __name__ == "__main__":
    compare("GUI/Web-v0", envs=32, steps=250)
