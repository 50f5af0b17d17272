"""A reset, against the program's own start with a profile that it has used before."""

from statistics import median

import gymnasium as gym
from bare_desktop import bare_desktop
from measure import conclude, timed

PROGRAMS = {
    "editor/setting": ["/usr/bin/mousepad"],
    "calc/sort": ["/usr/bin/localc", "--nologo"],
    "writer/title": ["/usr/bin/lowriter", "--nologo"],
    "impress/retitle": ["/usr/bin/loimpress", "--nologo"],
}
WARM_UP, ROUNDS = 2, 7


def ratio(task: str, command: list[str]) -> float:
    """Each reset has a new seed, so it also makes and reads new files."""
    resets, starts = [], []
    with gym.make("GUI/Desktop-v0", task=f"desktop/{task}") as env:
        timed(resets, env.reset, seed=0)
        path = env.unwrapped.episode.params["path"]
        with bare_desktop({path: env.unwrapped.episode.start.data(path)}) as bare:
            for seed in range(1, WARM_UP + ROUNDS + 1):
                with bare.running([*command, path]) as milliseconds:
                    starts.append(milliseconds)
                timed(resets, env.reset, seed=seed)
    ours, own = median(resets[-ROUNDS:]), median(starts[-ROUNDS:])
    print(
        f"  {task}: {ours:.0f} ms against {own:.0f} ms, {ours / own:.2f}. The first took {resets[0]:.0f} ms."
    )
    return ours / own


if __name__ == "__main__":
    conclude("at most 1.3 times the program's start", max(ratio(*each) for each in PROGRAMS.items()) <= 1.3)
