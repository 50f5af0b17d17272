"""Peak memory of `gui-gym eval` over 1,000 and 10,000 CAPTCHA episodes, and how fast their reports are."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import conclude, timed
from playwright.sync_api import Page, sync_playwright

import gui_gym
from gui_gym.envs.shared.browser.find import find_browser

TYPES = 50
DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
FILTER = f"""async (word) => {{
  const search = Object.assign(document.getElementById('search'), {{value: word}});
  const started = performance.now();
  search.dispatchEvent(new Event('input'));
  await {DRAWN};
  return performance.now() - started;
}}"""


def peak_megabytes(episodes: int, folder: Path) -> float:
    """Of the whole command, the writing of its report included."""
    tasks = [f"--task={task}" for task in gui_gym.list_tasks("captcha/*")[:TYPES]]
    command = [sys.executable, "-m", "gui_gym", "eval", "--agent=oracle", f"--seeds={episodes // TYPES}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    usage = os.wait4(subprocess.Popen([*command, *tasks, f"--out={folder}"], **quiet).pid, 0)[2]
    assert json.loads((folder / "summary.json").read_text())["successes"] == episodes
    return usage.ru_maxrss / 1000


def report_milliseconds(page: Page, folder: Path) -> tuple[float, float]:
    opening, filtering = [], []
    for word in ("slider", "click", "captcha/grid", "dice", "the"):
        page.goto("about:blank")
        timed(opening, lambda: (page.goto((folder / "report.html").as_uri()), page.evaluate(DRAWN)))
        filtering.append(page.evaluate(FILTER, word))
        assert page.locator("#episodes button").count()
    return median(opening), median(filtering)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {episodes: Path(scratch, str(episodes)) for episodes in (1000, 10_000)}
        peaks = {episodes: peak_megabytes(episodes, folder) for episodes, folder in folders.items()}
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=find_browser()).new_page()
            for episodes, folder in folders.items():
                opening, filtering = report_milliseconds(page, folder)
                print(
                    f"  {episodes:,} episodes: {peaks[episodes]:.0f} MB at the peak. The report, of "
                    f"{(folder / 'report.html').stat().st_size / 1e6:.1f} MB, opens in {opening:.0f} ms "
                    f"and filters in {filtering:.0f} ms"
                )
    growth = peaks[10_000] / peaks[1000]
    print(f"  memory grows {growth:.2f} times")
    conclude(
        "10% more memory, opening in 1 s, filtering in 0.2 s",
        growth < 1.1 and opening < 1000 and filtering < 200,
    )


if __name__ == "__main__":
    main()
