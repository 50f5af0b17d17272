"""Whether memory, threads and open files level off over 500 resets with three steps each."""

from random import Random
from statistics import median
from typing import Any

import gymnasium as gym
from measure import conclude, megabytes, served, total

from gui_gym import actions

WARM_UP, RESETS, SAMPLE_EVERY = 100, 500, 10
MEASURES = {
    "MB": megabytes,
    "threads": lambda: total(lambda process: process.num_threads()),
    "open files": lambda: total(lambda process: process.num_fds()),
}
PAGE = "<a href=/ style='display: block; height: 50vh'>Again</a><script>localStorage.seen = 1</script>"


def levels_off(name: str, **arguments: Any) -> bool:
    """Compares the medians of the first and the last hundred resets after the warm-up."""
    rng, samples = Random(0), []
    with gym.make("GUI/Web-v0", **arguments) as env:
        for seed in range(-WARM_UP, RESETS):
            env.reset(seed=seed + WARM_UP)
            for _ in range(3):
                *_, terminated, _, info = env.step(actions.click(rng.random(), rng.random()))
                assert not info["env_error"], info["env_error"]
                if terminated:
                    break
            if seed >= 0 and seed % SAMPLE_EVERY == 0:
                samples.append([measure() for measure in MEASURES.values()])
    levels = [(median(series[:10]), median(series[-10:])) for series in zip(*samples, strict=True)]
    changes = (
        f"{early:.0f} to {late:.0f} {unit}" for (early, late), unit in zip(levels, MEASURES, strict=True)
    )
    print(f"  {name}: {', '.join(changes)}", flush=True)
    return all(late <= early * 1.05 for early, late in levels)


if __name__ == "__main__":
    with served({"": PAGE}) as url:
        results = [
            levels_off("bundled sites"),
            levels_off("MiniWoB", task="web/miniwob/click-checkboxes", size=(160, 210)),
            levels_off("url=", url=url),
        ]
    conclude("nothing grows by more than 5%", all(results))
