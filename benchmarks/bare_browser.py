"""The browser through Playwright, with nothing of ours in between."""

import contextlib
import os
from collections.abc import Callable, Iterator

from playwright.sync_api import CDPSession, Page, sync_playwright

from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.screenshots import decode_screenshot


def keep_to_one_core() -> None:
    """For this process, and all that it starts from now on."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


def bare_screenshot(cdp: CDPSession) -> None:
    decode_screenshot(cdp.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True}))


@contextlib.contextmanager
def bare_page(size: tuple[int, int]) -> Iterator[tuple[Page, Callable[[], None]]]:
    """A page, and a function that takes its screenshot."""
    with sync_playwright() as playwright:
        # With our one flag that speeds up screenshots, so that the baseline is as fast as it can be.
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=["--disable-frame-rate-limit"]
        )
        page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        cdp = page.context.new_cdp_session(page)
        yield page, lambda: bare_screenshot(cdp)
