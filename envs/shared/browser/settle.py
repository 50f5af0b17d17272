"""Wait until a window has nothing left to do, and take its picture.

Pages run on a virtual clock (scripts/clock.js). Settling waits in real time for the network, then runs the
clock forward through short timers and animations, until neither has work. If it has to stop before that, it
says so in a note.
"""

import itertools
import time
from collections.abc import Callable
from typing import Any

from gui_gym.core.spaces import Frame
from gui_gym.envs.shared.browser.channel import Blocked, CommandFailed
from gui_gym.envs.shared.browser.window import Window

# Page time that passes in every step, even if nothing is pending.
STEP_SECONDS = 0.05

STILL_WAITING = "The page is still waiting for its server, so the screenshot may not show the result yet."
STILL_CHANGING = "The page was still changing when the screenshot was taken."
STILL_DOWNLOADING = "A download is still under way."
STOPPED_LOADING = "The page took too long to answer, so loading was stopped."

_SLICE_SECONDS = 0.1
_MAX_CAPTURES = 6
_rounds = itertools.count(1)


class Settler:
    """Waits until a page has nothing more to show.

    `serve` takes the messages that pages have posted, and may change the page in turn. At least
    `step_seconds` of page time pass before each frame.
    """

    def __init__(
        self, window: Window, serve: Callable[[list[Any]], None], step_seconds: float = STEP_SECONDS
    ) -> None:
        self._window, self._serve, self._step_seconds = window, serve, step_seconds
        self._slow_downloads: set[str] = set()
        self._is_in_step = True
        self._is_cut_short = False
        self._lacks_reply = False  # of a worker, which may yet come while the step waits for its request
        self._worked = 0.0  # seconds that pages have run in this step

    def begin_step(self) -> None:
        """Before an action: what the page has begun until now is not that action's doing."""
        tab = self._window.tab
        # Input takes a quicker way to the page than its settings do.
        try:
            self._window.channel.wait(lambda: tab.is_configured or tab.navigating or tab.closed)
        except Blocked:
            self._window.note("The page opened a dialog first, so the action was not carried out.")
            raise
        self._enter_step()

    def run(self, seconds: float = STEP_SECONDS, follow_through: bool = True) -> None:
        """Let `seconds` of page time pass, and with `follow_through` all that is about to happen."""
        if not self._is_in_step:
            self._enter_step()
        self._run(next(_rounds), seconds, follow_through, time.monotonic() + self._window.timeout)

    def capture(self) -> Frame:
        """Settle, and return a frame after which the page had nothing more to show."""
        window, round_id, give_up = self._window, next(_rounds), time.monotonic() + self._window.timeout
        if not self._is_in_step:
            self._enter_step()
        captures = 0
        while True:
            self._run(round_id, self._step_seconds, True, give_up)
            tab = window.tab
            try:
                reply = window.channel.finish(tab.start_screenshot(), lambda: tab.closed or tab.navigating)  # noqa: B023
            except CommandFailed:
                window.channel.wait(bool, 0.005)  # the page changed under us; the step's deadline bounds this
                continue
            captures += 1
            # Scroll, resize, observer and animation events fire only in a real frame, such as this one.
            stirred = any(tab.in_frames("stirred").values()) or window.messages
            is_awaited, is_late = self._awaited_for() > 0, time.monotonic() > give_up
            is_at_rest = not is_awaited and (not stirred or captures >= _MAX_CAPTURES)
            if tab is window.tab and (is_at_rest or is_late):
                self._is_cut_short |= not is_at_rest
                self._end_step()
                return window.channel.connection.decoders.decode(reply)

    def pass_real_time(self, seconds: float) -> None:
        """For a live page, whose server needs the time too. A busy machine takes none from the page."""
        window, began, passed = self._window, time.monotonic(), 0.0
        runs_by_itself = window.settings.get("following") or window.settings.get("realTime")
        while passed < seconds:
            self._await_navigation(time.monotonic() + window.timeout)
            for tab in window.running_tabs:
                tab.in_frames("wait")
            window.channel.wait(bool, min(began + seconds - time.monotonic(), _SLICE_SECONDS))
            before, passed = passed, min(time.monotonic() - began, seconds)
            if not runs_by_itself:
                self._await_navigation(time.monotonic() + window.timeout)
                self._run_timers(next(_rounds), passed - before, follow_through=False, hurry=True)

    def _enter_step(self) -> None:
        self._is_in_step, self._worked = True, 0.0
        for tab in self._window.tabs:
            tab.activity.begin_step()

    def _end_step(self) -> None:
        window = self._window
        unfinished = [tab for tab in window.tabs if tab.activity.end_step()]
        if window.tab in unfinished:
            window.note(STILL_WAITING)
        elif self._is_cut_short or self._lacks_reply:
            window.note(STILL_CHANGING)
        self._is_in_step = self._is_cut_short = False
        # Only from the first picture on, which must not depend on how long the page took to load.
        if window.settings.get("offset") is not None and not window.settings.get("following"):
            window.configure(following=True)

    def _run(self, round_id: int, seconds: float, follow_through: bool, give_up: float) -> None:
        window, is_overdue = self._window, False
        while True:
            was_overdue, is_overdue = is_overdue, not self._await_outside(give_up)
            began = time.monotonic()
            is_late = began > give_up
            # A page that always has a job or a request going would never get to its timers.
            hurry = is_late or self._worked > 2 * window.patience or window.tab.activity.is_chattering
            again = self._run_timers(round_id, seconds, follow_through, hurry, anew=was_overdue)
            if is_late:
                self._is_cut_short |= again
                return
            self._worked += time.monotonic() - began
            window.channel.extend(time.monotonic() - began)  # it has responded
            if not (again or is_overdue or self._awaited_for()):
                return

    def _run_timers(
        self, round_id: int, seconds: float, follow_through: bool, hurry: bool, anew: bool = False
    ) -> bool:
        """Returns whether there is more to do."""
        window, tabs = self._window, self._window.running_tabs
        again = False
        for tab in tabs:
            reports = tab.in_frames("settle", round_id, seconds * 1000, follow_through, hurry, anew)
            for report in filter(None, reports.values()):
                tab.activity.take_hints(report["reading"], report["downloads"])
                again |= report["again"]
                self._is_cut_short |= follow_through and tab is tabs[0] and report.get("isCutShort", False)
            if tab is tabs[0]:
                frames = reports.keys()
                self._lacks_reply = any(report["lacksReply"] for report in filter(None, reports.values()))
                if main := reports.get(tab.target):
                    window.settings["now"] = main["now"]
        messages, window.messages = window.messages, []
        self._serve(messages)
        moved = tabs[0] is not window.tab or tabs[0].navigating or frames != tabs[0].contexts.keys()
        return bool(again or messages or moved)

    def _awaited_for(self) -> float:
        """Seconds until all that we wait for from outside is given up. 0 if there is nothing."""
        window = self._window
        if window.tab.navigating or window.files.in_progress.keys() - self._slow_downloads:
            return window.timeout
        busy_for = max(tab.activity.busy_for(window.timeout) for tab in window.running_tabs)
        return max(busy_for, window.announced_until - time.monotonic())

    def _await_outside(self, give_up: float) -> bool:
        """Returns False to let the timers run meanwhile, since a slow reply may be waiting for one."""
        window, channel = self._window, self._window.channel
        channel.wait(lambda: True)
        self._await_navigation(give_up)
        pause = time.monotonic() + window.patience
        while seconds := self._awaited_for():
            if time.monotonic() > give_up:
                self._give_up()
                break
            if time.monotonic() > pause:
                return False
            # Short waits, because an event may bring the next time-out nearer.
            window.tab.wait_for_server(lambda: not self._awaited_for(), min(seconds, 0.02))
            self._await_navigation(give_up)
        return True

    def _await_navigation(self, give_up: float) -> None:
        window = self._window
        while window.tab.navigating:
            window.tab.await_navigation(give_up)
        if window.tab.was_stopped:
            window.tab.was_stopped, window.load_error = False, STOPPED_LOADING
            window.note(STOPPED_LOADING)

    def _give_up(self) -> None:
        window = self._window
        for tab in window.running_tabs:
            tab.activity.give_up(window.timeout)
        if window.files.in_progress.keys() - self._slow_downloads:
            self._slow_downloads |= window.files.in_progress.keys()
            window.note(STILL_DOWNLOADING)
