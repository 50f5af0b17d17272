"""A key in the text editor on a display that already runs, against a bare XTEST key and the settle time."""

import time
from statistics import median

import gymnasium as gym
from bare_desktop import bare_desktop
from measure import conclude, timed

from gui_gym import actions

ROUNDS = 40
SETTLE_MS = 400

if __name__ == "__main__":
    floors, keys = [], []
    with (
        bare_desktop({}) as bare,
        bare.running(["/usr/bin/mousepad"]),
        gym.make("GUI/Desktop-v0", display=bare.name, settle_time=SETTLE_MS / 1000) as env,
    ):
        env.reset()
        for _ in range(ROUNDS):
            floors.append(bare.key() + SETTLE_MS)
            time.sleep(0.06)  # lets the editor finish
            timed(keys, env.step, actions.key("a"))
    ratio = median(keys) / median(floors)
    print(f"  an XTEST key until mss sees it, and {SETTLE_MS} ms of stillness: {median(floors):.0f} ms")
    print(f"  key: {median(keys):.0f} ms, {ratio:.2f} times that")
    conclude("at most 1.25 times the floor", ratio <= 1.25)
