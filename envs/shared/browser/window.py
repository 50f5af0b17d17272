"""One env's part of the browser: a context with its own cookies, storage, tabs and clipboard."""

import contextlib
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui_gym.core.errors import BackendError, Breakage
from gui_gym.core.secrets import without_secrets
from gui_gym.core.task import Event
from gui_gym.envs.shared.browser.access import OUT_OF_REACH, response_from_folder
from gui_gym.envs.shared.browser.activity import PATIENCE
from gui_gym.envs.shared.browser.channel import Blocked, Channel
from gui_gym.envs.shared.browser.connection import Connection, Message
from gui_gym.envs.shared.browser.files import Files
from gui_gym.envs.shared.browser.network import Network
from gui_gym.envs.shared.browser.options import WindowOptions as WindowOptions
from gui_gym.envs.shared.browser.tab import Tab, add_script, gym_call, instrument

MAX_TABS = 16
MAX_NOTES = 20

_ANNOUNCED_SECONDS = 1.0
_BLANK_PAGE_SECONDS = 3.0  # twenty times what an idle machine needs
_LATE_TABS = f"(() => {{{Path(__file__).with_name('late_tabs.js').read_text(encoding='utf-8')}}})()"


@dataclass(frozen=True)
class Dialog:
    """A `confirm` or `prompt` that waits for the policy."""

    tab: Tab
    kind: str
    message: str
    text: str


class Window:
    def __init__(self, connection: Connection, options: WindowOptions, timeout: float) -> None:
        self.options = options
        self.channel = Channel(connection, self._handle)
        self.channel.grace, self.timeout = self._grace, timeout
        self.patience = min(PATIENCE, timeout / 5)
        self.tabs: list[Tab] = []  # the last is in front
        self.notes: list[str] = []  # for the next `output`
        self.events: list[Event] = []
        self.messages: list[Any] = []  # from the page, for whoever serves it
        self.dialog: Dialog | None = None
        self.chooser: Message | None = None
        self.load_error = ""
        self.settings: Message = {"clipboard": ""}  # what each document starts from: see base.js
        self.announced_until = 0.0  # a new tab or a download is about to appear
        self._expects_page = False
        self._failure = ""
        self._frames_of_closed_tabs: set[str] = set()
        self.network = Network(connection, self.channel.inbox, options, self._set_up_frame)
        self.context: Message = {}  # what names it in a command
        if not options.in_profile:
            try:
                self.context = connection.call(
                    "Target.createBrowserContext",
                    timeout,
                    disposeOnDetach=True,
                    **self.network.context_options(),
                )
            except BackendError:
                self.network.close()
                connection.close()  # the browser is dead or frozen, and the next window starts another
                raise
            connection.route(self.context["browserContextId"], self.network)
        self.files = Files(self.channel, self.context.get("browserContextId", ""), options.uploads)

    @property
    def tab(self) -> Tab:
        if not self.tabs:
            self.open_tab()
        return self.tabs[-1]

    @property
    def running_tabs(self) -> list[Tab]:
        """The front tab and the one behind it, which as its opener may still fill or close it."""
        return [self.tab, *self.tabs[-2:-1]]

    def open_tab(self) -> None:
        before = self.tabs[-1:]
        opened = self.channel.finish(self.channel.start("Target.createTarget", **self.new_tab_options()))
        self.channel.connection.adopt(opened["targetId"], self.network)
        self.channel.wait(lambda: self.tabs[-1:] != before)
        self.tabs[-1].call("Page.getFrameTree")  # its reply follows all of the set-up

    def new_tab_options(self) -> Message:
        return self.channel.connection.new_tab_options() | self.context

    def close_tab(self, tab: Tab) -> None:
        self.channel.post("Target.closeTarget", targetId=tab.target)
        self._forget(tab)

    def bring_to_front(self, tab: Tab) -> None:
        self.tabs = [*(other for other in self.tabs if other is not tab), tab]
        tab.post("Page.bringToFront")

    @contextlib.contextmanager
    def blank_page_at(self, origin: str) -> Iterator[Tab]:
        """A passing tab with an empty page that has the origin's storage. Its server hears nothing."""
        self.open_tab()
        tab, self.network.serves_blank_pages = self.tab, True
        try:
            tab.post("Fetch.enable", patterns=[{"urlPattern": "*"}])
            tab.call("Page.navigate", url=origin)
            self.channel.wait(lambda: not tab.navigating)
            yield tab
        finally:
            self.network.serves_blank_pages = False
            self.close_tab(tab)

    def configure(self, **settings: Any) -> None:
        self.settings.update(settings)
        for tab in self.tabs or [self.tab]:
            tab.configure(self.settings)

    def navigate(self, url: str) -> None:
        self._load("Page.navigate", url=url)

    def reload(self) -> None:
        self._load("Page.reload")

    def travel(self, steps: int) -> bool:
        """Move through the tab's history. Returns whether there was anywhere to go."""
        history = self.tab.call("Page.getNavigationHistory")
        index = history["currentIndex"] + steps
        if not 0 <= index < len(history["entries"]) or history["entries"][index]["url"] in (
            "",
            "about:blank",
        ):
            return False
        self._load("Page.navigateToHistoryEntry", entryId=history["entries"][index]["id"])
        return True

    def answer_dialog(self, accept: bool, text: str = "") -> None:
        if self.dialog:
            self.dialog.tab.post("Page.handleJavaScriptDialog", accept=accept, promptText=text)
            self.events.append(Event("dialog", self.dialog.message, {"accepted": accept, "text": text}))
        self.dialog, self.channel.blocked = None, False

    def upload(self, names: str) -> None:
        if self.chooser:
            paths = self.files.pick(names, several=self.chooser["mode"] == "selectMultiple")
            frame, node, self.chooser = self.chooser["frameId"], self.chooser["backendNodeId"], None
            self.events += [Event("upload", path.name) for path in paths]
            self.note(f"Chose {', '.join(path.name for path in paths)}.")
            self.tab.call_in(frame, "DOM.setFileInputFiles", backendNodeId=node, files=list(map(str, paths)))

    def note(self, text: str) -> None:
        if len(self.notes) < MAX_NOTES:
            self.notes.append(text)

    def is_healthy(self) -> bool:
        with contextlib.suppress(BackendError, Blocked):
            return self.channel.wait(lambda: True)
        return False

    def close(self) -> None:
        if self.context:
            self.channel.post("Target.disposeBrowserContext", **self.context)
        else:
            self.channel.connection.close_tabs(self.network)
        self.network.close()
        self.channel.connection.unroute(self.channel.inbox)
        self.channel.fault = BackendError("The window is closed.")
        self.files.remove()

    def _grace(self) -> float:
        """A blank page tells whether this one or the machine is slow. A slow machine earns more time."""
        began, connection = time.monotonic(), self.channel.connection
        with contextlib.suppress(BackendError):
            connection.call("Browser.getVersion", _BLANK_PAGE_SECONDS)
            blank = Window(connection, WindowOptions(self.options.viewport), self.timeout)
            with contextlib.closing(blank):
                blank.channel.grace = float
                blank.channel.allow(began + _BLANK_PAGE_SECONDS - time.monotonic())
                blank.tab.finish(blank.tab.start_screenshot())
            return max(self.patience, 10 * (time.monotonic() - began))
        return 0

    def _load(self, method: str, **params: Any) -> None:
        """Start a navigation. Settling waits for the rest of it."""
        tab = self.tab
        ticket = tab.start(method, **params)
        self.load_error = ""
        self.channel.wait(lambda: tab.navigating or tab.closed or self.channel.has_reply(ticket))
        if method != "Page.navigate":  # these two reply before the navigation begins
            self.channel.wait(lambda: tab.navigating or tab.closed, 0.1)

    def _handle(self, method: str, session: str, params: Message) -> None:
        tab = next((tab for tab in self.tabs if tab.session == (session or params.get("sessionId"))), None)
        if method == "Target.attachedToTarget":
            self._adopt(params)
        elif method == "Target.targetCrashed":
            if any(each.target == params["targetId"] for each in self.tabs):
                self._on_crash(params)
        elif method == "Browser.downloadWillBegin":
            if params["frameId"] in self._frames_of_closed_tabs.union(*(each.frames for each in self.tabs)):
                self._begin_download(params)
        elif method == "Browser.downloadProgress":
            if event := self.files.progress(params):
                self.events.append(event)
                error = event.data.get("error")
                self.note(
                    f"The download of {event.name} failed: {error}." if error else f"Downloaded {event.name}."
                )
        elif tab:
            url = tab.url
            tab.handle(method, params)
            if tab.url != url and not tab.url.startswith(("about:", "chrome-error:")):
                self.events.append(Event("visit", tab.url))
            if handler := _TAB_HANDLERS.get(method):
                handler(self, tab, params)

    def _adopt(self, params: Message) -> None:
        tab = Tab(self.channel, params["sessionId"], params["targetInfo"]["targetId"], self.patience)
        self.announced_until = 0.0
        if len(self.tabs) >= MAX_TABS:
            self.note(f"A new tab was refused: {MAX_TABS} are open.")
            tab.post("Runtime.runIfWaitingForDebugger")
            self.close_tab(tab)
            return
        if self.tabs:
            self.note("A new tab opened.")
        tab.navigating = tab.awaits_first_page = self._expects_page
        self._expects_page = False
        self.tabs.append(tab)
        self._set_up(tab)

    def _set_up(self, tab: Tab) -> None:
        options = self.options
        if not options.check_certificates:
            tab.post("Security.setIgnoreCertificateErrors", ignore=True)
        if not options.in_profile:  # these hold for a whole process, which the user's tabs may share
            tab.post("Emulation.setTimezoneOverride", timezoneId="UTC")
            tab.post("Emulation.setLocaleOverride", locale=options.locale)
        if options.has_touch:
            tab.post("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        tab.set_up(options.viewport, self.settings)
        self.network.set_up(tab.session)
        tab.post("Runtime.runIfWaitingForDebugger")
        if options.in_profile:
            self._catch_up(tab)

    def _set_up_frame(self, session: str) -> None:
        """Prepare a frame on the connection's thread, since it cannot wait for the next step."""
        instrument(self.channel, session)
        add_script(self.channel, session, gym_call("configure", self.settings.copy()))
        if self.options.in_profile:
            add_script(self.channel, session, _LATE_TABS)

    def _catch_up(self, tab: Tab) -> None:
        """Prepare a tab that was not paused for us: see late_tabs.js. A form's may have loaded already."""
        add_script(self.channel, tab.session, _LATE_TABS)
        tab.navigating = tab.awaits_first_page = False

        def take_url(tree: Message) -> None:
            tab.url = tree.get("frameTree", {}).get("frame", {}).get("url") or tab.url

        self.channel.on_reply(tab.start("Page.getFrameTree"), take_url)
        tab.post("Runtime.evaluate", expression="window[Symbol.for('gui-gym-go')]?.()")

    def _forget(self, tab: Tab, params: Message | None = None) -> None:
        tab.closed = True
        self._frames_of_closed_tabs.add(tab.target)
        self.tabs = [other for other in self.tabs if other is not tab]
        if self.dialog and self.dialog.tab is tab:
            self.answer_dialog(False)
        if self.tabs:
            self.tabs[-1].post("Page.bringToFront")

    def _begin_download(self, params: Message) -> None:
        if self.context:
            self.files.begin(params)
        self.announced_until = 0.0
        for tab in self.tabs[1:]:
            if tab.target == params["frameId"] and tab.url == "about:blank":  # opened for the download alone
                self.close_tab(tab)

    def _on_download(self, tab: Tab, params: Message) -> None:
        """In a profile, only the tab tells of one."""
        if not self.context:
            self.events.append(Event("download", name := params["suggestedFilename"][-80:]))
            self.note(f"The browser is downloading {name} to its own folder.")
            self._begin_download(params)

    def _on_new_tab_announced(self, tab: Tab, params: Message) -> None:
        if params.get("disposition") != "currentTab":
            self._expects_page = params["url"] not in ("", "about:blank")
            seconds = self.timeout / 3 if self.options.in_profile else _ANNOUNCED_SECONDS  # attached later
            self.announced_until = time.monotonic() + seconds

    def _on_stopped_loading(self, tab: Tab, params: Message) -> None:
        """A tab opened for `mailto:` or a 204 reply gets no page, and Chromium can never capture it."""
        if tab.awaits_first_page and params["frameId"] == tab.target:
            self.close_tab(tab)
            self.note("It had no page to show, and was closed.")
            self.announced_until = time.monotonic() + _ANNOUNCED_SECONDS  # a download may follow

    def _on_crash(self, ending: Message) -> None:
        if ending["status"] in ("crashed", "oom"):
            self.channel.fault = Breakage("The page crashed.")
        else:
            self.channel.fault = BackendError("The page's renderer process was killed.")

    def _on_dialog(self, tab: Tab, params: Message) -> None:
        kind, message = params["type"], params["message"]
        self.dialog = Dialog(tab, kind, message, params.get("defaultPrompt", ""))
        if kind in ("confirm", "prompt"):
            self.channel.blocked = True
            return
        self.answer_dialog(True)  # an alert or a "leave this page?" has nothing to decide
        if kind == "alert":
            self.note(f"Alert: {message}")

    def _on_dialog_closed(self, tab: Tab, params: Message) -> None:
        """A dialog was closed by Playwright, or by a person at the browser."""
        if self.dialog and self.dialog.tab is tab:
            self.dialog, self.channel.blocked = None, False

    def _on_chooser(self, tab: Tab, params: Message) -> None:
        self.chooser = params if self.files.on_offer and "backendNodeId" in params else None
        self.note(self.files.describe_offer())

    def _on_load_failure(self, tab: Tab, params: Message) -> None:
        if params["type"] == "Document" and not params.get("canceled"):
            blocked = "PROXY" in params["errorText"] or "BLOCKED_BY_CLIENT" in params["errorText"]
            self._failure = OUT_OF_REACH if blocked else params["errorText"]

    def _on_navigated(self, tab: Tab, params: Message) -> None:
        if params["frame"]["id"] == tab.target and (url := params["frame"].get("unreachableUrl")):
            self.load_error = f"Could not load {without_secrets('url', url)[:200]}: {self._failure}."
            self.note(self.load_error)

    def _on_request(self, tab: Tab, params: Message) -> None:
        url, request = params["request"]["url"], {"requestId": params["requestId"]}
        if self.options.mount and not url.startswith("file:"):
            tab.post("Fetch.fulfillRequest", **request, **response_from_folder(url, self.options.mount[1]))
        elif self.options.access.allows_file(url):
            tab.post("Fetch.continueRequest", **request)
        else:
            tab.post("Fetch.failRequest", **request, errorReason="BlockedByClient")

    def _on_message(self, tab: Tab, params: Message) -> None:
        with contextlib.suppress(ValueError, TypeError):  # any page can call the binding, with anything
            kind, value = json.loads(params["payload"])
            if kind in ("clipboard", "formats"):
                self.configure(**{kind: str(value)})
            elif kind == "note":
                self.note(str(value))
            elif kind == "download":
                self.announced_until = time.monotonic() + _ANNOUNCED_SECONDS
            else:
                self.messages.append(value)


_TAB_HANDLERS: dict[str, Callable[[Window, Tab, Message], None]] = {
    "Target.detachedFromTarget": Window._forget,
    "Page.downloadWillBegin": Window._on_download,
    "Page.windowOpen": Window._on_new_tab_announced,
    "Page.frameRequestedNavigation": Window._on_new_tab_announced,
    "Page.javascriptDialogOpening": Window._on_dialog,
    "Page.javascriptDialogClosed": Window._on_dialog_closed,
    "Page.fileChooserOpened": Window._on_chooser,
    "Page.frameNavigated": Window._on_navigated,
    "Page.frameStoppedLoading": Window._on_stopped_loading,
    "Network.loadingFailed": Window._on_load_failure,
    "Fetch.requestPaused": Window._on_request,
    "Runtime.bindingCalled": Window._on_message,
}
