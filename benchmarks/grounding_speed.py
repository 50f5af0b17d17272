"""A grounding sample, against a browser screenshot of the same screens, on one core."""

from statistics import fmean

import gymnasium as gym
from bare_browser import bare_page, keep_to_one_core
from measure import conclude, timed

import gui_gym
from gui_gym.envs.grounding.seeds import GROUP, SCREENS
from gui_gym.tasks.grounding.generated import _Sheet

GENERATED = [name for name in gui_gym.list_tasks("grounding/*") if "generated" in gui_gym.get_task(name).tags]


def cost(name: str, tasks: list[str] | None, size: tuple[int, int], groups: int) -> float:
    """Only samples that differ are counted. The first group warms up."""
    resets, shots, different = [], [], set()
    with (
        gym.make("GUI/Grounding-v0", task=tasks, size=size, split="all") as env,
        gym.make("GUI/Grounding-v0", task=GENERATED, size=size) as shown,
        bare_page(size) as (page, screenshot),
    ):
        for group in range(groups + 1):
            if group == 1:
                resets, shots, different = [], [], set()
            for seed in range(group * GROUP, (group + 1) * GROUP):
                observation, info = timed(resets, env.reset, seed=seed)
                assert not info["env_error"]
                different.add(
                    (group, seed % SCREENS, observation["instruction"], env.unwrapped.episode.params["box"])
                )
            for seed in range(group * GROUP, group * GROUP + SCREENS):
                shown.reset(seed=seed)
                tab = shown.unwrapped.backend._studio.tool(_Sheet, _Sheet)._window.tab
                page.set_content("<!doctype html>" + tab.evaluate("document.documentElement.outerHTML"))
                screenshot()
                timed(shots, screenshot)
    each, shot = sum(resets) / len(different), fmean(shots)
    print(
        f"  {name}, {size[0]}x{size[1]}: {each:.1f} ms against {shot:.0f} ms, {each / shot:.2f}; "
        f"{len(different) / len(resets):.0%} of the seeds differ"
    )
    return each / shot


if __name__ == "__main__":
    keep_to_one_core()
    ratios = [cost("generated", GENERATED, (1280, 720), 6), cost("generated", GENERATED, (3840, 2160), 2)]
    cost("bundled apps", ["grounding/phone-apps/*", "grounding/web-sites/*"], (1280, 720), 3)
    conclude("a generated sample in a quarter of a screenshot", max(ratios) <= 0.25)
