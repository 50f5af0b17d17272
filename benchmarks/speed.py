"""Step and reset on `click-checkboxes` at 160x210, against the `miniwob` package's own env."""

import os
import shutil
import sys
from collections import defaultdict
from statistics import fmean, median

import gymnasium as gym
import miniwob
import numpy as np
from measure import conclude, timed
from miniwob.action import ActionTypes

import gui_gym  # noqa: F401

SIZE, WARM_UP, EPISODES = (160, 210), 5, 100


def main() -> None:
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not browser or not driver:
        sys.exit("  The miniwob package needs the Debian packages chromium and chromium-driver.")
    os.environ.update(MINIWOB_CHROME_BINARY=browser, MINIWOB_CHROMEDRIVER=driver, SE_OFFLINE="true")
    gym.register_envs(miniwob)
    ours = gym.make("GUI/Web-v0", task="web/miniwob/click-checkboxes", size=SIZE)
    theirs = gym.make("miniwob/click-checkboxes-v1")
    times: dict[str, list[float]] = defaultdict(list)
    # The two take turns, so that a busy moment slows both. Both play the same seed with the same clicks.
    for seed in range(WARM_UP + EPISODES):
        if seed == WARM_UP:
            times.clear()
        clicks = []
        instruction = timed(times["our reset"], ours.reset, seed=seed)[0]["instruction"]
        for action in ours.unwrapped.oracle():
            reward = timed(times["our step"], ours.step, action)[1]
            clicks.append(np.round(action["point"] * SIZE))
        assert reward == 1
        assert timed(times["their reset"], theirs.reset, seed=seed)[0]["utterance"] == instruction
        for point in clicks:
            action = theirs.unwrapped.create_action(ActionTypes.CLICK_COORDS, coords=point)
            info = timed(times["their step"], theirs.step, action)[-1]
        assert info["raw_reward"] == 1
    ours.close()
    theirs.close()
    ratios = []
    for what in ("step", "reset"):
        for average in (median, fmean):
            mine, other = average(times[f"our {what}"]), average(times[f"their {what}"])
            ratios.append(other / mine)
            print(
                f"  {what}, {average.__name__}: {mine:.1f} ms against {other:.1f} ms, {ratios[-1]:.1f} times"
            )
    conclude("step and reset at least 4 times as fast", min(ratios) >= 4)


if __name__ == "__main__":
    main()
