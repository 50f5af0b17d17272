"""What the toolbar adds to a step on the bundled sites, with their oracles' actions."""

from statistics import median

import gymnasium as gym
from measure import conclude, timed

import gui_gym  # noqa: F401 - it registers the envs
from gui_gym import actions

if __name__ == "__main__":
    envs = {shown: gym.make("GUI/Web-v0", split="all", toolbar=shown) for shown in (False, True)}
    steps: dict[bool, list[float]] = {shown: [] for shown in envs}
    for task in envs[False].unwrapped.tasks[::4]:
        for shown, env in envs.items():
            env.reset(seed=0, options={"task": task.id})
            for action in env.unwrapped.oracle():
                # DONE and FAIL take no screenshot.
                timed([] if action["type"] >= actions.ActionType.ANSWER else steps[shown], env.step, action)
    for env in envs.values():
        env.close()
    bare, framed = median(steps[False]), median(steps[True])
    print(f"  step {bare:.0f} ms without, {framed:.0f} ms with the toolbar: {framed / bare:.2f} times")
    conclude("a step with the toolbar costs at most 1.2 times one without", framed <= 1.2 * bare)
