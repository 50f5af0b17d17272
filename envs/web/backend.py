"""The web backend: a stage, shown in a window of the shared browser."""

import contextlib
import datetime
import time
import uuid
import weakref
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Backend, Element, Match, Query
from gui_gym.core.errors import ActionError, BackendError, NoPage, UsageError
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.spaces import Frame
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.desktop.versions import versions_of
from gui_gym.envs.shared.browser.channel import Blocked
from gui_gym.envs.shared.browser.elements import find_elements
from gui_gym.envs.shared.browser.fonts import CHINESE, has_chinese_font, require_chinese_font
from gui_gym.envs.shared.browser.mouse import OUTSIDE
from gui_gym.envs.shared.browser.storage import read_storage_state, restore
from gui_gym.envs.shared.browser.tab import Tab
from gui_gym.envs.shared.browser.window import Window, WindowOptions
from gui_gym.envs.web.browsing import Browsing
from gui_gym.envs.web.controls import INPUT_TYPES, Controls
from gui_gym.envs.web.dialogs import DialogBox
from gui_gym.envs.web.loan import Lender
from gui_gym.envs.web.page_stage import PageStage
from gui_gym.envs.web.service_stage import ServiceStage
from gui_gym.envs.web.site_stage import SiteStage
from gui_gym.envs.web.stage import OwnPage, Stage
from gui_gym.envs.web.touch import TouchControls, find_on_screen

if TYPE_CHECKING:
    from playwright.sync_api import Page

# Left alone, a renderer grows by 100 MB in a thousand steps before it collects.
_STEPS_PER_COLLECTION = 20


class WebBackend(Backend):
    def __init__(
        self, size: Size, step_timeout: float, check_certificates: bool, browsing: Browsing | None = None
    ) -> None:
        super().__init__()
        self._size, self._timeout, self._check_certificates = size, step_timeout, check_certificates
        self._browsing = browsing or Browsing()
        self._lease = self._browsing.lease()
        self.lender = Lender()
        self._is_due = self._was_lent = False  # the start is yet to be shown; `setup` has had it shown
        self._stages: dict[Any, Stage] = {}
        self._stage: Stage = PageStage()
        self._controls: Controls | None = None
        self._close_window: Any = bool
        self._frame: Frame | None = None
        self._steps = 0
        self._steps_since_collection = 0

    def versions(self, task: TaskSpec) -> dict[str, str]:
        served_by = versions_of(map(str, task.needs)) if task.service else {}
        return {"browser": self._lease.connection().version, **served_by}

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        subject = self._switch_stage(task).prepare(task, seed, t)
        self._is_due, self._was_lent, self.lender.holds_still = True, False, False
        return subject

    def show(self, params: Params) -> Params:
        self._is_due, self.lender.holds_still = False, True
        if self._was_lent:  # the episode begins where `setup` has left the tab
            self._was_lent, window = False, self._active.window
            window.channel.allow(self._timeout)
            window.is_healthy()
            window.events, window.notes = [], []
            return self._shown
        return self._show_start(params)

    def playwright_page(self, params: Params) -> "Page":
        if self._is_due and not self._was_lent:
            self._shown, self._was_lent = self._show_start(params), True
        window = self._active.window
        window.channel.allow(self._timeout)
        with self._dropping_a_broken_window():
            try:
                window.channel.wait(lambda: True)
            except Blocked:
                raise NoPage("The page cannot be read until its dialog is answered.") from None
            return self.lender.page(window, self._stage.receive)

    def _show_start(self, params: Params) -> Params:
        kept = self._controls
        try:
            return self._show(params)
        except BackendError:
            # The browser, or a window that we kept, may have died unnoticed since the last step.
            used = self._controls
            self._drop_window()
            if used and used is not kept and used.window.channel.connection.alive:
                raise
        with self._dropping_a_broken_window():
            return self._show(params)

    def action_types(self) -> frozenset[ActionType]:
        return INPUT_TYPES | self._stage.action_types()

    def act(self, action: Action) -> None:
        controls, stage = self._active, self._stage
        window = controls.window
        window.channel.allow(self._timeout + (action.duration or 1) * (action.type is ActionType.WAIT))
        self._steps += 1
        with self._dropping_a_broken_window(), contextlib.suppress(Blocked):
            if (box := self._dialog_box()) and box.take(action):
                return
            if stage.is_live:  # a document that loads in this step starts from this seed
                window.configure(seed=f"{stage.seed}/{self._steps}")
            controls.settler.begin_step()
            try:
                self._perform(action)
            except ActionError:  # a refused action is not observed
                self.events += window.events
                window.events = []
                raise

    def observe(self) -> tuple[Frame, str]:
        controls = self._active
        window = controls.window
        window.channel.allow(self._timeout)  # among several devices, its last action may be long ago
        try:
            with self._dropping_a_broken_window():
                frame = self._frame = controls.settler.capture()
                self._stage.check()
        except Blocked:
            if not (box := self._dialog_box()):
                raise
            window.note(box.describe())
            frame = box.draw(self._timeout)
        if not has_chinese_font() and any(CHINESE.search(e.name + e.value) for e in self.elements()):
            require_chinese_font()
        self._steps_since_collection += 1
        if self._steps_since_collection >= _STEPS_PER_COLLECTION:
            self._steps_since_collection = 0
            window.tab.post("HeapProfiler.collectGarbage")
        self.events += window.events
        output = "\n".join(window.notes)
        window.events, window.notes = [], []
        return frame, output

    def refresh(self) -> None:
        """Draw again, after another device has changed the world."""
        self._active.window.channel.allow(self._timeout)
        with self._dropping_a_broken_window():
            self._stage.refresh()

    def state(self) -> Any:
        self.lender.recall()
        return self._stage.state()

    def tells_of_changes(self) -> bool:
        return isinstance(self._stage, SiteStage)

    def harmless(self) -> tuple[str, ...]:
        return self._stage.harmless() if self._stage else ()

    def steps_owed(self) -> int:
        return self._stage.steps_owed()

    def url(self) -> str:
        return self._stage.url()

    def has_ended(self) -> bool:
        return self._stage.has_ended()

    def tools(self) -> list[dict[str, Any]]:
        return self._stage.tools()

    def elements(self) -> list[Element]:
        if box := self._dialog_box():
            return list(box.elements().values())
        return [match.element for match in self._find(None)]

    def seen_elements(self) -> list[Element]:
        if self._dialog_box():
            return self.elements()
        return [match.element for match in self._find(None, as_seen=True)]

    def locate(self, query: Query) -> list[Match]:
        return super().locate(query) if self._dialog_box() else self._find(query)

    @contextlib.contextmanager
    def page(self) -> Iterator[Tab]:
        """The tab in front, for one step's time."""
        window = self._active.window
        window.channel.allow(self._timeout)
        with self._dropping_a_broken_window():
            yield window.tab

    def save(self) -> Any:
        controls = self._active
        controls.window.channel.allow(self._timeout)
        if controls.is_holding or (saved := self._stage.save()) is None:
            return None
        return saved, controls.mouse.position, controls.window.settings["clipboard"]

    def load(self, task: TaskSpec, seed: int, t: Locale, saved: Any) -> None:
        stage_state, pointer, clipboard = saved
        self._switch_stage(task).load(task, seed, t, stage_state)
        self.show({})
        controls = self._active
        controls.window.configure(clipboard=clipboard)
        controls.window.tab.finish(controls.mouse.move(controls.window.tab, pointer))

    def close(self) -> None:
        self._drop_window()
        for stage in self._stages.values():
            stage.close()
        self._lease.release()
        self.lender.close()

    @property
    def _active(self) -> Controls:
        if self._controls is None:
            raise BackendError("The page has been lost.")
        self.lender.recall()
        return self._controls

    @contextlib.contextmanager
    def _dropping_a_broken_window(self) -> Iterator[None]:
        try:
            yield
        except BackendError:
            self._drop_window()  # at once, because a page in an endless loop burns a core
            raise

    @property
    def stage(self) -> Stage:
        """That of the current episode."""
        return self._stage

    def _switch_stage(self, task: TaskSpec) -> Stage:
        self.lender.recall()
        self._browsing.check_task(task)
        usual = SiteStage if task.device else PageStage
        kind = task.stage.make if isinstance(task.stage, OwnPage) else usual
        key = id(task.service) if task.service else kind
        if key not in self._stages:
            self._stages[key] = ServiceStage(task.service) if task.service else kind()
        if self._stages[key] is not self._stage or (self._stage.is_live and not self._can_be_wiped()):
            self._drop_window()
        self._stage = self._stages[key]
        return self._stage

    def _can_be_wiped(self) -> bool:
        """Whether a live stage can make its last window as good as new."""
        if not (self._stage.keeps_window and self._controls):
            return False
        window, browsing = self._controls.window, self._browsing
        has_files = window.chooser or window.files.on_offer or window.files.in_progress
        return not (has_files or browsing.storage_state or browsing.cdp_url)

    def _show(self, params: Params) -> Params:
        stage, controls = self._stage, self._open_window()
        window = stage.window = controls.window
        self._frame, self._steps = None, 0
        window.events, window.notes, window.messages = [], [], []
        clock = None if window.options.in_profile else stage.task.clock_in(stage.t)
        now = (
            time.time()
            if clock is None
            else clock.replace(tzinfo=clock.tzinfo or datetime.timezone.utc).timestamp()
        )
        offset = 0.0 if clock is None and stage.clock_offset is None else stage.clock_offset
        if controls.mouse.position != OUTSIDE:
            controls.mouse.move(window.tab, OUTSIDE)
        window.configure(
            episode=uuid.uuid4().hex,
            seed=str(stage.seed),
            now=now * 1000,
            realClock=clock is None,
            offset=None if offset is None else offset * 1000,
            short=stage.short_timer_seconds * 1000,
            # A cut-off by real time depends on the machine's load, so pages that must repeat get longer.
            work=1000 if clock is None and stage.clock_offset is None else 2000 * window.patience,
            clipboard="",
            formats="",
            **({"realTime": True, "seeded": False} if window.options.in_profile else {}),
        )
        try:
            return stage.show(params, lambda: controls.settler.run(0, follow_through=False))
        except Blocked:
            return {}

    def _perform(self, action: Action) -> None:
        self._active.perform(action)

    def _window_options(self) -> WindowOptions:
        options = replace(
            self._stage.window_options(self._size),
            locale="en-US" if self._stage.t.code == "en" else self._stage.t.tag,
            check_certificates=self._check_certificates,
        )
        return self._browsing.applied_to(options, self._stage.start_url()) if self._stage.is_live else options

    def _open_window(self) -> Controls:
        """The last episode's window if it is as good as new, else a new one."""
        options = self._window_options()
        if controls := self._controls:
            window = controls.window
            window.channel.allow(self._timeout)
            if (
                window.is_healthy()
                and window.options == options
                and len(window.tabs) == 1
                and not controls.is_holding
                and not self.lender.has_loan  # Playwright may have changed anything
            ):
                return controls
            self._drop_window()
        window = Window(self._lease.connection(), options, self._timeout)
        self._close_window = weakref.finalize(self, window.close)
        window.channel.allow(2 * self._timeout)
        self._controls = (TouchControls if options.has_touch else Controls)(
            window, self._stage, self._timeout
        )
        if self._browsing.storage_state and self._stage.is_live:
            restore(window, self._browsing.storage_state)
        if self._stage.storage_state:
            if options.in_profile:
                raise UsageError(f"{self._stage.task.id!r} starts logged in, which cdp_url= cannot undo.")
            restore(window, read_storage_state(self._stage.storage_state))
        return self._controls

    def _drop_window(self) -> None:
        self.lender.end_loan()
        self._close_window()
        self._controls = None

    def _dialog_box(self) -> DialogBox | None:
        window = self._active.window
        if window.dialog is None:
            return None
        blank = np.full((self._size[1], self._size[0], 3), 255, np.uint8)
        return DialogBox(window, window.dialog, blank if self._frame is None else self._frame, self._stage.t)

    def _find(self, query: Query | None, as_seen: bool = False) -> list[Match]:
        window = self._active.window
        window.channel.allow(self._timeout)
        try:
            if window.options.viewport.mobile:
                return find_on_screen(window.tab, query, as_seen)
            return find_elements(window.tab, window.options.viewport, query, as_seen)
        except Blocked:
            return []
