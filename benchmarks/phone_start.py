"""From the start of a new Python process to the phone's first observation, against bare Playwright."""

import os
import subprocess
import sys
from statistics import median

from measure import conclude, timed

from gui_gym.envs.shared.browser.find import find_browser

ROUNDS = 9
PHONE = """
import gymnasium as gym
observation, info = gym.make("gui_gym:GUI/Android-v0").reset()
print(info["env_error"] or "ready", flush=True)
"""
BARE = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=sys.argv[1])
    browser.new_page(viewport={"width": 412, "height": 915}).screenshot()
    print("ready", flush=True)
"""


def main() -> None:
    # pip compiles what it installs, Playwright included. A checkout is compiled by its first run.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    times: dict[str, list[float]] = {PHONE: [], BARE: []}
    for _ in range(1 + ROUNDS):
        for script, taken in times.items():
            command = [sys.executable, "-c", script, find_browser()]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
                if timed(taken, process.stdout.readline) != "ready\n":
                    assert script is BARE  # Playwright sometimes asks a new page too soon
                    taken.pop()
    phone, bare = (median(taken[1:]) for taken in times.values())  # the first round fills the caches
    print(f"  {phone:.0f} ms against {bare:.0f} ms, {phone / bare:.2f} times")
    conclude("the first observation in 1.5 times a bare launch and screenshot", phone <= 1.5 * bare)


if __name__ == "__main__":
    main()
