"""The memory (PSS) of each further env, with the default tasks and size, at 32 envs after 250 steps each."""

from random import Random

from measure import conclude, megabytes

import gui_gym
from gui_gym import actions

ENVS, STEPS = 32, 250


def after_steps(count: int) -> float:
    rng, envs = Random(0), gui_gym.make_vec("GUI/Web-v0", count)
    envs.reset(seed=0)
    for _ in range(STEPS):
        *_, infos = envs.step([actions.click(rng.random(), rng.random()) for _ in range(count)])
        assert not any(infos["env_error"]), infos["env_error"]
    used = megabytes()
    envs.close()
    return used


if __name__ == "__main__":
    one, many = after_steps(1), after_steps(ENVS)
    further = (many - one) / (ENVS - 1)
    print(f"  {one:.0f} MB with 1 env, {many:.0f} MB with {ENVS}: {further:.1f} MB for each further env")
    conclude("at most 50 MB for each further env", further <= 50)
