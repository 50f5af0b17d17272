"""A key and a click in the text editor, until the settled frame, against a bare XTEST key."""

import time
from random import Random
from statistics import median

import gymnasium as gym
from bare_desktop import bare_desktop
from measure import conclude, timed

from gui_gym import actions

ROUNDS = 200

if __name__ == "__main__":
    floors, keys, clicks = [], [], []
    rng = Random(0)
    with (
        bare_desktop({}) as bare,
        bare.running(["/usr/bin/mousepad"]),
        gym.make("GUI/Desktop-v0", task="desktop/editor/setting", max_steps=1000) as env,
    ):
        env.reset(seed=0)
        for _ in range(ROUNDS):
            floors.append(bare.key())
            time.sleep(0.06)  # lets the bare editor finish
            timed(keys, env.step, actions.key("a"))
            timed(clicks, env.step, actions.click(rng.uniform(0.01, 0.3), rng.uniform(0.09, 0.5)))
    floor = median(floors)
    print(f"  an XTEST key until mss sees it: {floor:.1f} ms")
    for name, times in (("key", keys), ("click", clicks)):
        print(f"  {name}: {median(times):.1f} ms, {median(times) / floor:.1f} times that")
    conclude("at most 10 times the floor", max(median(keys), median(clicks)) <= 10 * floor)
