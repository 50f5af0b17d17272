"""A step through `gui-gym serve` on loopback, against the same step of a local env. They take turns."""

import itertools
import re
import subprocess
import sys
from collections.abc import Iterator
from statistics import fmean, median

import gymnasium as gym
from measure import conclude, timed

from gui_gym import actions
from gui_gym.core.frames import png_of


def oracle(env: gym.Env) -> Iterator[dict]:
    """Without the last step, which draws nothing."""
    return itertools.takewhile(
        lambda action: action["type"] < actions.ActionType.ANSWER, env.unwrapped.oracle()
    )


def typing(env: gym.Env) -> Iterator[dict]:
    return map(actions.type, "the quick brown fox " * 3)


CASES = (
    ("GUI/Android-v0", {}, oracle, 25),
    ("GUI/Web-v0", {}, oracle, 25),
    ("GUI/Desktop-v0", {"task": "desktop/editor/setting", "max_steps": 100}, typing, 3),
    ("GUI/Captcha-v0", {}, oracle, 150),
)


def compare(url: str, env_id: str, arguments: dict, moves: object, episodes: int) -> float:
    here, there, sizes = [], [], []
    with gym.make(env_id, **arguments) as local, gym.make(env_id, server=url, **arguments) as remote:
        sides = [(local, here), (remote, there)]
        for seed in range(episodes):
            for env, _ in sides:
                env.reset(seed=seed)
            for action in moves(local):
                sides.reverse()
                for env, times in sides:
                    observation, *_, info = timed(times if seed else [], env.step, action)
                    assert not info["env_error"]
                sizes.append(len(png_of(observation["screenshot"])))
    ratio = median(there) / median(here)
    print(
        f"  {env_id}: {median(there):.1f} ms against {median(here):.1f} ms, {ratio:.2f}; "
        f"by means, {fmean(there) / fmean(here):.2f}; a whole frame has {fmean(sizes) / 1000:.0f} kB"
    )
    return ratio


def main() -> None:
    command = [sys.executable, "-m", "gui_gym", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            ratios = [compare(url, *case) for case in CASES]
        finally:
            server.terminate()
    conclude("under 20% more on the phone, the web and the desktop", max(ratios[:3]) < 1.2)


if __name__ == "__main__":
    main()
