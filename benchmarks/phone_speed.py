"""A tap against a bare CDP tap and decoded screenshot of the same page, and resets and snapshots."""

import itertools
from collections import defaultdict
from statistics import fmean, median
from typing import Any

import gymnasium as gym
from bare_browser import bare_screenshot
from measure import conclude, timed
from playwright.sync_api import CDPSession, sync_playwright

from gui_gym import ActionType
from gui_gym.envs.android.display import HEIGHT, WIDTH
from gui_gym.envs.shared.browser.find import find_browser

WARM_UP, EPISODES, STEPS = 15, 45, 8


def bare_tap(cdp: CDPSession, x: float, y: float) -> None:
    cdp.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    bare_screenshot(cdp)


def page_source(gui: Any) -> str:
    with gui.backend._display() as display:
        return "<!doctype html>" + display.window.tab.evaluate("document.documentElement.outerHTML")


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with sync_playwright() as playwright, gym.make("gui_gym:GUI/Android-v0", split="all") as env:
        gui = env.unwrapped
        # With our one flag that speeds up screenshots, so that the baseline is as fast as it can be.
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=["--disable-frame-rate-limit"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True)
        cdp = page.context.new_cdp_session(page)
        for seed in range(WARM_UP + EPISODES):
            if seed == WARM_UP:
                times.clear()
            timed(times["reset"], env.reset, seed=seed)
            for action in itertools.islice(gui.oracle(), STEPS):
                if action["type"] != ActionType.CLICK:
                    env.step(action)
                    continue
                assert not timed(times["tap"], env.step, action)[-1]["env_error"]
                # The bare page is loaded and drawn beforehand, and its tap changes nothing.
                page.set_content(page_source(gui))
                bare_tap(cdp, 1, 1)
                timed(times["bare screenshot"], bare_screenshot, cdp)
                timed(times["bare tap"], bare_tap, cdp, *(action["point"] * (WIDTH, HEIGHT)).tolist())
            timed(times["snapshot and restore"], lambda: gui.restore(gui.snapshot()))
    for what in ("bare tap", "bare screenshot"):
        print(f"  {what}, median: {median(times[what]):.1f} ms")
    held = True
    for what, base, most in (
        ("tap", "bare tap", 1.3),
        ("reset", "tap", 2),
        ("snapshot and restore", "tap", 2),
    ):
        for average in (median, fmean):
            mine, other = average(times[what]), average(times[base])
            held &= mine <= other * most
            print(f"  {what}, {average.__name__}: {mine:.1f} ms, {mine / other:.2f} times a {base}")
    conclude("a tap in 1.3 bare taps; a reset, or a snapshot and restore, in two taps", held)


if __name__ == "__main__":
    main()
