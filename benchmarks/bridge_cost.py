"""A BrowserGym step through the bridge, against the same step in BrowserGym alone. They take turns.

GUI_GYM_BROWSERGYM names the interpreter that has BrowserGym, and MINIWOB_URL the folder of MiniWoB++'s pages.
"""

import os
import sys
import time
from functools import partial
from statistics import fmean, median

TASKS = ("click-checkboxes", "email-inbox", "enter-text", "book-flight", "social-media", "use-slider")
# Each as our action, and as BrowserGym's. None of them ends an episode.
MOVES = (
    (("click", 300, 40), "mouse_click(300, 40)"),
    (("type", "hello"), "keyboard_type('hello')"),
    (("scroll", 100, 200, 0, 1), "scroll_at(100, 200, 0, 100)"),
    (("move", 60, 150), "mouse_move(60, 150)"),
) * 2


class Driver:
    """The baseline. It is timed inside its own process, so nothing of the bridge counts."""

    def __init__(self, browser: str) -> None:
        import browsergym.core
        import browsergym.miniwob

        chromium = browsergym.core._get_global_playwright().chromium
        chromium.launch = partial(chromium.launch, executable_path=browser)
        self.env = None

    def reset(self, name: str, seed: int) -> None:
        import gymnasium as gym
        from browsergym.core.action.highlevel import HighLevelActionSet

        if self.env:
            self.env.close()
        mapping = HighLevelActionSet(["coord"], multiaction=False).to_python_code
        self.env = gym.make(f"browsergym/{name}", action_mapping=mapping, disable_env_checker=True)
        self.env.reset(seed=seed)

    def step(self, action: str) -> float:
        start = time.perf_counter()
        observation, _, has_ended, *_ = self.env.step(action)
        assert not (observation["last_action_error"] or has_ended)
        return (time.perf_counter() - start) * 1000


def main() -> None:
    import gymnasium as gym
    from measure import conclude, timed

    from gui_gym import actions
    from gui_gym.benchmarks import load_benchmark
    from gui_gym.envs.outside.bridge import Bridge
    from gui_gym.envs.shared.browser.find import find_browser

    if not ((python := os.environ.get("GUI_GYM_BROWSERGYM")) and os.environ.get("MINIWOB_URL")):
        print("  skipped: it needs GUI_GYM_BROWSERGYM and MINIWOB_URL")
        sys.exit()
    tasks = load_benchmark("browsergym", python=python, fixed_seeds=False, browser=find_browser())
    bridged, alone, crossings = [], [], []
    with (
        gym.make("GUI/Web-v0", task=tasks) as env,
        Bridge(python, __file__, {"browser": find_browser()}) as plain,
    ):

        def ours(move: tuple) -> None:
            (verb, *values), (width, height) = move[0], env.unwrapped.size
            if verb != "type":
                values[:2] = values[0] / width, values[1] / height
            info = timed(bridged, env.step, getattr(actions, verb)(*values))[4]
            assert not (info["action_error"] or info.get("outcome"))
            timed(crossings, env.unwrapped.backend.observe)

        sides = [ours, lambda move: alone.append(plain.call("step", action=move[1]))]
        for seed, name in enumerate(TASKS):
            env.reset(seed=seed, options={"task": f"web/browsergym/miniwob.{name}"})
            plain.call("reset", name=f"miniwob.{name}", seed=seed)
            for move in MOVES:
                for side in sides:
                    side(move)
                sides.reverse()
            sides.reverse()  # so that each kind of action goes first on both sides
    ratio = fmean(bridged) / fmean(alone)
    print(
        f"  {len(alone)} steps each: {fmean(bridged):.0f} ms against {fmean(alone):.0f} ms, {ratio:.3f}; by "
        f"medians, {median(bridged) / median(alone):.3f}; a frame crosses in {median(crossings):.1f} ms"
    )
    conclude("under 10% more than a step of BrowserGym alone", ratio < 1.1)


if __name__ == "__main__":
    main()
