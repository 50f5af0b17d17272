"""Lend an env's window to Playwright between steps.

While it is lent, its pages run in real time, so that locators can wait for them, and a thread handles its
events as a step would. The env takes it back whenever it needs it.
"""

import contextlib
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from gui_gym.core.errors import BackendError
from gui_gym.envs.shared.browser.bridge import PlaywrightBridge
from gui_gym.envs.shared.browser.channel import Blocked
from gui_gym.envs.shared.browser.playwright_driver import PlaywrightDriver, loop_set_aside
from gui_gym.envs.shared.browser.tab import GYM, Tab
from gui_gym.envs.shared.browser.window import Window

if TYPE_CHECKING:
    from playwright.sync_api import Page

_SLICE_SECONDS = 0.02


class Loan:
    """For one window and one thread. `serve` takes what pages post. `holds_still` stops their time."""

    def __init__(
        self,
        window: Window,
        driver: PlaywrightDriver,
        serve: Callable[[list[Any]], None],
        holds_still: Callable[[], bool],
    ) -> None:
        self.driver, self._window, self._serve, self._holds_still = driver, window, serve, holds_still
        self._keeper: threading.Thread | None = None
        self._is_recalled, self._has_started_time, self._is_closed = threading.Event(), False, False
        self._marked: set[str] = set()
        self._bridge = PlaywrightBridge(window, self._on_use)
        try:
            self._browser = driver.playwright.chromium.connect_over_cdp(self._bridge.url)
        except BaseException:
            self._bridge.close()
            raise
        self._bridge.admit_no_more()

    @property
    def is_usable(self) -> bool:
        return self.driver.is_here and self._browser.is_connected()

    def page(self) -> "Page":
        """The tab in front. Asking the page also lets Playwright catch up with the steps."""
        from playwright.sync_api import Error

        self.recall()
        window = self._window
        window.channel.allow(window.timeout)
        tab, deadline = window.tab, time.monotonic() + window.timeout
        if tab.target not in self._marked:  # Playwright does not say which tab a page is
            self._marked.add(tab.target)
            mark = f"{GYM}.target = {tab.target!r}"
            tab.post("Page.addScriptToEvaluateOnNewDocument", source=mark, runImmediately=True)
        self._lend()
        while time.monotonic() < deadline and self._browser.is_connected():
            for page in reversed(self._browser.contexts[0].pages):
                with contextlib.suppress(Error):
                    if page.evaluate(f"{GYM}?.target") == tab.target:
                        return page
            with contextlib.suppress(Error):
                self._browser.contexts[0].wait_for_event("page", timeout=100)
        raise window.channel.fault or BackendError("Playwright did not find the episode's tab.")

    def recall(self) -> None:
        if keeper := self._keeper:
            self._is_recalled.set()
            if keeper is not threading.current_thread():
                keeper.join()
            self._keeper, self._bridge.shows_dialogs = None, False
            if self._has_started_time and self._window.tabs:
                self._window.configure(realTime=False)

    def close(self) -> None:
        self._is_closed, self._has_started_time = True, False
        self.recall()
        self._bridge.close()

    def _on_use(self) -> None:
        """Playwright's loop turns only while its caller waits for it, so never in the middle of a step."""
        if not self._keeper:
            with contextlib.suppress(RuntimeError):  # it has stopped
                self.driver.loop.call_soon_threadsafe(self._lend)

    def _lend(self) -> None:
        if self._keeper or self._is_closed:
            return
        self._has_started_time = not (self._holds_still() or self._window.settings.get("realTime"))
        if self._has_started_time:
            self._window.configure(realTime=True)
        self._is_recalled.clear()
        self._bridge.shows_dialogs = True
        self._keeper = threading.Thread(target=self._keep, name="gui-gym-loan", daemon=True)
        self._keeper.start()

    def _keep(self) -> None:
        channel = self._window.channel
        try:
            while not self._is_recalled.is_set():
                channel.allow(self._window.timeout)
                try:
                    self._bridge.show_tabs()
                    self._await_sign_of_life(self._window.tab)
                except Blocked:  # Playwright answers the dialog
                    time.sleep(_SLICE_SECONDS)
            with contextlib.suppress(Blocked):  # it may have done so during that sleep
                channel.wait(lambda: True)
        except BackendError as error:
            channel.fault = channel.fault or error  # the next step reports it
            self._bridge.hang_up()

    def _await_sign_of_life(self, tab: Tab) -> None:
        """Playwright would wait for ever for a page that has hung."""
        window, ticket = self._window, tab.start("Runtime.evaluate", expression="0")
        while not self._is_recalled.is_set():
            window.channel.wait(lambda: window.messages, _SLICE_SECONDS)
            messages, window.messages = window.messages, []
            self._serve(messages)
            if window.channel.has_reply(ticket) or tab.navigating or tab.closed:
                return


class Lender:
    """An env's loans, one after another. Playwright's process stays from the first until `close`."""

    def __init__(self) -> None:
        self.holds_still = False  # while checkpoints read the page, so that they cannot change it by waiting
        self._loan: Loan | None = None
        self._driver: PlaywrightDriver | None = None
        self._user = object()
        self._if_dropped: Any = None

    @property
    def has_loan(self) -> bool:
        return self._loan is not None

    def page(self, window: Window, serve: Callable[[list[Any]], None]) -> "Page":
        driver = PlaywrightDriver.claim(self._user)
        if driver is not self._driver:  # this is another thread
            self.close()
            self._driver = driver
            self._if_dropped = weakref.finalize(self, driver.release, self._user, may_wait=False)
        if not (self._loan and self._loan.is_usable):
            self.end_loan()
            lender = weakref.ref(self)  # or a loan's threads would keep a dropped env's browser
            self._loan = Loan(window, driver, serve, lambda: getattr(lender(), "holds_still", True))
            self._end_loan = weakref.finalize(self, _close, self._loan, os.getpid())
        return self._loan.page()

    def recall(self) -> None:
        if self._loan:
            self._loan.recall()

    def end_loan(self) -> None:
        if self._loan:
            self._loan = None
            self._end_loan()

    def close(self) -> None:
        self.end_loan()
        if driver := self._driver:
            self._driver = None
            self._if_dropped.detach()
            driver.release(self._user)

    @contextlib.contextmanager
    def env_at_work(self) -> Iterator[None]:
        """Around a reset or a step, in which a task's functions may borrow the page."""
        self.recall()
        self.holds_still = True
        try:
            with loop_set_aside():
                yield
        finally:
            self.holds_still = False
            self.recall()


def _close(loan: Loan, owner: int) -> None:
    if owner == os.getpid():  # a forked child leaves its parent's loan alone
        loan.close()
