"""Wait until a window has nothing left to do, and take its picture.

Pages run on a virtual clock (scripts/clock.js). Settling waits in real time for the network, with that
clock stopped, then runs the clock forward through short timers and animations, until neither has work.
"""

import contextlib
import itertools
import time
from collections.abc import Callable
from typing import Any

from gui_gym.core.spaces import Frame
from gui_gym.envs.browser.channel import CommandFailed
from gui_gym.envs.browser.tab import Tab
from gui_gym.envs.browser.window import Window

# Page time that passes in every step, even if nothing is pending.
STEP_SECONDS = 0.05

_SLICE_SECONDS = 0.1
_MAX_CAPTURES = 6
# Left for a screenshot when a page that does not load is stopped.
_RESERVE = 1 / 3
_rounds = itertools.count(1)


class Settler:
    """`serve` takes the messages that pages have posted, and may change the page in turn."""

    def __init__(self, window: Window, serve: Callable[[list[Any]], None]) -> None:
        self._window, self._serve = window, serve
        self._slow_downloads: set[str] = set()

    def run(self, seconds: float = STEP_SECONDS, follow_through: bool = True) -> None:
        """Let `seconds` of page time pass, and with `follow_through` all that is about to happen."""
        self._run(next(_rounds), seconds, follow_through, self._give_up_time())

    def capture(self) -> Frame:
        """Settle, and return a frame after which the page had nothing more to show."""
        window, round_id, give_up = self._window, next(_rounds), self._give_up_time()
        captures = 0
        while True:
            self._run(round_id, STEP_SECONDS, True, give_up)
            tab = window.tab
            try:
                reply = window.channel.finish(tab.start_screenshot(), lambda: tab.closed or tab.navigating)  # noqa: B023
            except CommandFailed:
                window.channel.wait(bool, 0.005)  # the page changed under us; the step's deadline bounds this
                continue
            captures += 1
            # Scroll, resize, observer and animation events fire only in a real frame, such as this one.
            stirred = any(tab.in_frames("stirred").values()) or window.messages or self._awaited_for()
            if tab is window.tab and (not stirred or captures >= _MAX_CAPTURES or time.monotonic() > give_up):
                for running in window.running_tabs:
                    running.activity.end_step()
                return window.channel.connection.decoders.decode(reply)

    def pass_real_time(self, seconds: float) -> None:
        """For a live page, whose server needs the time too. A busy machine takes none from the page."""
        began, passed = time.monotonic(), 0.0
        while passed < seconds:
            self._window.channel.wait(bool, min(began + seconds - time.monotonic(), _SLICE_SECONDS))
            before, passed = passed, min(time.monotonic() - began, seconds)
            self._run(next(_rounds), passed - before, False, 0.0)

    def _give_up_time(self) -> float:
        return time.monotonic() + 2 * self._window.patience

    def _run(self, round_id: int, seconds: float, follow_through: bool, give_up: float) -> None:
        window = self._window
        while True:
            self._await_outside(give_up)
            tabs, hurry = window.running_tabs, time.monotonic() > give_up
            tab = tabs[0]
            reports, *behind = [
                each.in_frames("settle", round_id, seconds * 1000, follow_through, hurry) for each in tabs
            ]
            if main := reports.get(tab.target):
                window.settings["now"] = main["now"]
            messages, window.messages = window.messages, []
            self._serve(messages)
            again = messages or any(
                report and report["again"] for frames in (reports, *behind) for report in frames.values()
            )
            moved = tab is not window.tab or tab.navigating or reports.keys() != tab.contexts.keys()
            if hurry or not (again or moved or self._awaited_for()):
                return

    def _awaited_for(self) -> float:
        """Seconds until the first thing that we wait for from outside is given up. 0 if there is none."""
        window = self._window
        if window.tab.navigating or window.files.in_progress.keys() - self._slow_downloads:
            return window.patience
        busy_for = max(tab.activity.busy_for() for tab in window.running_tabs)
        return busy_for or max(window.announced_until - time.monotonic(), 0)

    def _await_outside(self, give_up: float) -> None:
        window, channel = self._window, self._window.channel
        channel.wait(lambda: True)
        while True:
            # Chromium holds back all commands to a tab until its navigation commits.
            if not channel.wait(lambda: not window.tab.navigating, channel.seconds_left * (1 - _RESERVE)):
                self._stop_loading(window.tab)
            if not (seconds := min(self._awaited_for(), give_up - time.monotonic())) > 0:
                self._slow_downloads |= window.files.in_progress.keys()
                return
            # Short waits, because an event may bring the next time-out nearer.
            channel.wait(lambda: window.tab.navigating or not self._awaited_for(), min(seconds, 0.02))

    def _stop_loading(self, tab: Tab) -> None:
        self._window.load_error = "The page took too long to answer, so loading was stopped."
        self._window.note(self._window.load_error)
        with contextlib.suppress(CommandFailed):
            tab.call("Page.stopLoading")
        tab.navigating = False
