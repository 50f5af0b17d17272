"""One tab: its session, its frames, and calls into the script that we put in each of them."""

import contextlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from gui_gym.core.errors import Breakage
from gui_gym.envs.shared.browser.activity import Activity
from gui_gym.envs.shared.browser.channel import Channel, CommandFailed
from gui_gym.envs.shared.browser.connection import Message

GYM = "window[Symbol.for('gui-gym')]"
BINDING = "__guiGymPost"

_SCRIPTS = (
    "base random clock live motion media jobs settle clipboard pickers calendar hints "
    "reach elements seen survey uptake find"
)


@cache
def _page_script() -> str:
    folder = Path(__file__).with_name("scripts")
    body = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS.split())
    return f"if (!{GYM}) (() => {{\n'use strict';\n{body}\n}})();"


def gym_call(function: str, *arguments: Any) -> str:
    """An expression that calls our page script. Arguments travel as JSON, so text stays text."""
    return f"{GYM}?.{function}(...{json.dumps(arguments)})"


@dataclass(frozen=True)
class Viewport:
    """The page's size in CSS pixels, and how many screen pixels each of them covers."""

    width: int
    height: int
    scale: float = 1.0
    mobile: bool = False  # a page's viewport tag counts, and scrollbars take no room


class Context(NamedTuple):
    """Where a frame's JavaScript runs. In the user's Chrome, another site's frame has its own session."""

    session: str
    number: int


def instrument(channel: Channel, session: str) -> None:
    """Hear from the documents of a tab, or of a frame in another process, and put our script in each."""
    post = channel.post
    for domain in ("Page", "Runtime", "Animation"):
        post(f"{domain}.enable", session)
    post("Page.setInterceptFileChooserDialog", session, enabled=True)
    post("Runtime.addBinding", session, name=BINDING)
    add_script(channel, session, _page_script())


def add_script(channel: Channel, session: str, source: str) -> None:
    channel.post("Page.addScriptToEvaluateOnNewDocument", session, source=source, runImmediately=True)


class Tab:
    def __init__(self, channel: Channel, session: str, target: str, patience: float) -> None:
        self.channel, self.session = channel, session
        self.target = target  # also the id of the main frame
        self.url = "about:blank"
        self.scale = 1.0
        self.closed = False
        self.navigating = False
        self.was_stopped = False  # a navigation took too long, until someone has said so
        self.awaits_first_page = False
        self.activity = Activity(patience)
        self.frames: dict[str, str | None] = {target: None}  # each frame's parent
        self.contexts: dict[str, Context] = {}  # by frame
        self._settings_script = ""
        self._settings_ticket = self._animation_rate = 0

    def set_up(self, viewport: Viewport, settings: Message) -> None:
        instrument(self.channel, self.session)
        self.post("Animation.setPlaybackRate", playbackRate=0)
        self.post("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(viewport)
        self.configure(settings)

    def resize(self, viewport: Viewport) -> None:
        size = {"width": viewport.width, "height": viewport.height}
        self.scale = 1.0 if viewport.mobile else viewport.scale  # a pinch misses in an enlarged view
        # The view itself is enlarged. Otherwise each screenshot enlarges it for a moment, under the pointer.
        enlarged = {"scale": viewport.scale, "dontSetVisibleSize": True} if self.scale != 1 else {}
        metrics = {"deviceScaleFactor": viewport.scale, "mobile": viewport.mobile, **size, **enlarged}
        self.post("Emulation.setDeviceMetricsOverride", **metrics)
        if enlarged:
            self.post("Emulation.setVisibleSize", **{side: round(n * self.scale) for side, n in size.items()})

    def configure(self, settings: Message) -> None:
        """Give the settings to every document, present and future."""
        self._remove_script(self._settings_script)
        self._settings_script = ""
        source = gym_call("configure", settings)
        ticket = self.start("Page.addScriptToEvaluateOnNewDocument", source=source, runImmediately=True)
        self._settings_ticket = ticket
        self.channel.on_reply(ticket, partial(self._on_settings_script, ticket))
        for session in {context.session for context in self.contexts.values()} - {self.session}:
            add_script(self.channel, session, source)
        if (rate := int(settings.get("realTime", False))) != self._animation_rate:
            self._animation_rate = rate
            self.post("Animation.setPlaybackRate", playbackRate=rate)

    @property
    def is_configured(self) -> bool:
        return not self._settings_ticket

    def _on_settings_script(self, ticket: int, result: Message) -> None:
        if ticket == self._settings_ticket:
            self._settings_script, self._settings_ticket = result.get("identifier", ""), 0
        else:
            self._remove_script(result.get("identifier", ""))

    def _remove_script(self, identifier: str) -> None:
        if identifier:
            self.post("Page.removeScriptToEvaluateOnNewDocument", identifier=identifier)

    def await_navigation(self, give_up: float) -> None:
        """Chromium holds back all commands to a tab until its navigation commits. A late one is stopped."""
        while self.navigating and not self.closed:
            if time.monotonic() < give_up:
                self.wait_for_server(lambda: not self.navigating, 0.1)
                continue
            with contextlib.suppress(CommandFailed):
                self.channel.finish(self.start("Page.stopLoading"), lambda: self.closed)
            self.navigating, self.was_stopped = False, True

    def wait_for_server(self, ready: Callable[[], object], seconds: float) -> None:
        """This time does not count towards a hang."""
        began = time.monotonic()
        self.channel.extend(seconds)
        self.channel.wait(ready, seconds)
        self.channel.extend(time.monotonic() - began - seconds)

    def post(self, method: str, **params: Any) -> None:
        self.channel.post(method, self.session, **params)

    def start(self, method: str, **params: Any) -> int:
        return self.channel.start(method, self.session, **params)

    def finish(self, ticket: int, gone: Callable[[], object] = bool) -> Message:
        channel = self.channel
        channel.wait(lambda: channel.has_reply(ticket) or self.closed or self.navigating or gone())
        if self.navigating and not channel.has_reply(ticket):
            self.await_navigation(time.monotonic() + channel.seconds_left)
        return channel.finish(ticket, lambda: self.closed or gone())

    def call(self, method: str, **params: Any) -> Message:
        return self.finish(self.start(method, **params))

    def call_in(self, frame: str, method: str, /, **params: Any) -> Message:
        """A command about what is in a frame, for the process that has it."""
        context = self.contexts.get(frame)
        if not context or context.session == self.session:
            return self.call(method, **params)
        ticket = self.channel.start(method, context.session, **params)
        return self.finish(ticket, lambda: self.contexts.get(frame) != context)

    def evaluate(self, expression: str, frame: str | None = None) -> Any:
        """The value of our own expression in a frame: by default the main one."""
        request = _evaluation(expression)
        if frame:
            request["contextId"] = self.contexts[frame].number if frame in self.contexts else 0
        return _value(self.call_in(frame or self.target, "Runtime.evaluate", **request))

    def in_frames(self, function: str, *arguments: Any) -> dict[str, Any]:
        """Call our page script in all frames at once. A frame that leaves meanwhile gives None."""
        request = _evaluation(gym_call(function, *arguments))
        start = partial(self.channel.start, "Runtime.evaluate", **request)
        started = [
            (frame, context, start(context.session, contextId=context.number))
            for frame, context in self.contexts.items()
        ]
        results = dict.fromkeys(self.contexts)
        for frame, context, ticket in started:

            def gone(frame: str = frame, context: Context = context) -> bool:
                return self.closed or self.navigating or self.contexts.get(frame) != context

            with contextlib.suppress(CommandFailed):
                results[frame] = _value(self.channel.finish(ticket, gone))
        return results

    def start_screenshot(self) -> int:
        return self.start("Page.captureScreenshot", format="png", optimizeForSpeed=True)

    def handle(self, method: str, params: Message) -> None:
        self.activity.handle(method, params)
        is_main = params.get("frameId") == self.target
        session = params.get("part", self.session)
        match method:
            case "Runtime.executionContextCreated" if params["context"].get("auxData", {}).get("isDefault"):
                about = params["context"]
                self.contexts[about["auxData"]["frameId"]] = Context(session, about["id"])
            case "Runtime.executionContextDestroyed":
                gone = Context(session, params["executionContextId"])
                self.contexts = {frame: each for frame, each in self.contexts.items() if each != gone}
            case "Runtime.executionContextsCleared":
                self.contexts = {
                    frame: each for frame, each in self.contexts.items() if each.session != session
                }
            case "Page.frameAttached":
                self.frames[params["frameId"]] = params["parentFrameId"]
            case "Page.frameDetached" if not is_main and params["reason"] != "swap":  # to another process
                self.frames.pop(params["frameId"], None)
            case "Page.frameStartedLoading" | "Page.frameStartedNavigating" if is_main:
                self.navigating = True
            case "Page.frameStoppedLoading" if is_main:
                self.navigating = False
            case "Page.navigatedWithinDocument" if is_main:
                self.navigating, self.url = False, params["url"]
            case "Page.frameNavigated" if params["frame"]["id"] == self.target:
                self.navigating = self.awaits_first_page = False
                self.url = params["frame"]["url"] + params["frame"].get("urlFragment", "")
                self.post("Animation.setPlaybackRate", playbackRate=self._animation_rate)


def _evaluation(expression: str) -> Message:
    return {"expression": expression, "awaitPromise": True, "returnByValue": True}


def _value(result: Message) -> Any:
    if problem := result.get("exceptionDetails"):
        raise Breakage(f"A script failed: {problem.get('exception', {}).get('description', problem['text'])}")
    return result["result"].get("value")
