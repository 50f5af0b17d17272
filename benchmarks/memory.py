"""The memory (PSS) of each further env, with the default tasks and size, at 32 envs after 250 steps each."""

from random import Random
from statistics import fmean

from measure import conclude, megabytes

import gui_gym
from gui_gym import actions

ENVS, STEPS = 32, 250
# Renderers grow until they next collect, so the mean covers a whole cycle.
SAMPLED = 20


def after_steps(count: int) -> float:
    rng, envs = Random(0), gui_gym.make_vec("GUI/Web-v0", count)
    envs.reset(seed=0)
    samples = []
    for step in range(STEPS):
        infos = envs.step([actions.click(rng.random(), rng.random()) for _ in range(count)])[-1]
        assert not any(infos["env_error"]), infos["env_error"]
        if step >= STEPS - SAMPLED:
            samples.append(megabytes())
    envs.close()
    return fmean(samples)


if __name__ == "__main__":
    one, many = after_steps(1), after_steps(ENVS)
    further = (many - one) / (ENVS - 1)
    print(f"  {one:.0f} MB with 1 env, {many:.0f} MB with {ENVS}: {further:.1f} MB for each further env")
    conclude("at most 50 MB for each further env", further <= 50)
