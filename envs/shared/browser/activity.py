"""What a tab is still waiting for from outside: requests, loads and a server's pushes.

A request that an action causes is its own, and is awaited until the step gives up. One that the page makes
by itself gets a short wait, and none once it has turned out to be a long poll.
"""

import math
import re
import time
from dataclasses import dataclass
from urllib.parse import parse_qsl

from gui_gym.envs.shared.browser.connection import Message

# How long a step waits for what may never end.
PATIENCE = 3.0

_NOT_AWAITED = ("Media", "Prefetch", "WebSocket")
_SCRIPTED = ("Fetch", "XHR")
_UNPROMPTED_CALLER = "guiGymUnprompted"  # see jobs.js
# Chromium may never finish a fetch whose body the page does not read.
_UNREAD_BODY = 0.25
_PUSH, _PUSH_BURST = 0.5, 0.05
_ANNOUNCED = 1.0
# What a worker needs to pass a reply on, or to make its next request.
_HANDOVER = 0.1
_WORKER_START = 0.5
# A long poll is made again as soon as it ends.
_RENEWAL = 0.25

# Kinds of request that have outlasted a step of so many seconds. Episodes share them, or each would begin by
# waiting out the page's long poll.
_outlasted: dict[str, float] = {}
_MAX_OUTLASTED = 1000


@dataclass
class _Request:
    url: str
    kind: str
    type: str
    frame: str
    loader: str
    began: float
    is_own: bool
    is_left: bool = False  # no step waits for it any more
    is_timed: bool = False  # made by a timer that no step waits for
    is_stream: bool = False
    is_read: bool = False
    heard: float = 0.0  # when the last part of its reply came

    @property
    def is_unread(self) -> bool:
        return self.type == "Fetch" and bool(self.heard) and not self.is_read


class Activity:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.refused: set[str] = set()  # addresses at which nothing listened, until someone takes them
        self._requests: dict[str, _Request] = {}
        self._holds: dict[str, float] = {}  # what else is awaited, and until when
        self._sockets: set[str] = set()  # and event sources
        self._polls: set[str] = set()  # kinds of request that the page keeps open by itself
        self._ended: dict[str, float] = {}  # kinds of those that were left, and when the browser saw them end
        self._renewals = 0
        self._downloads_due = 0
        self._step_began: float | None = time.monotonic()
        self._pushed = 0.0
        self._pushes_end = math.inf

    def begin_step(self) -> None:
        self._step_began, self._pushes_end, self._renewals = time.monotonic(), math.inf, 0

    @property
    def is_chattering(self) -> bool:
        """Whether the page polls without a pause."""
        return self._renewals > 3

    def busy_for(self, timeout: float = math.inf) -> float:
        """Seconds until all that is awaited is given up, in a step of `timeout`. 0 if there is nothing."""
        now = time.monotonic()
        ends = [self._awaited_until(request, timeout) for request in self._requests.values()]
        return max([now, *ends, *self._holds.values()]) - now

    def take_hints(self, reading: list[str], downloads: int) -> None:
        """What only the page knows: the URLs whose bodies it reads, and how many downloads it asked for."""
        for request in self._requests.values():
            request.is_read |= request.url in reading
        self._downloads_due += downloads
        if downloads and self._downloads_due > 0:
            self._hold("download", math.inf)

    def give_up(self, timeout: float) -> None:
        """The step has waited for `timeout`, and waits no more for what is open now."""
        self._holds.clear()
        for request in self._requests.values():
            if request.is_own and not request.is_left and time.monotonic() - request.began > timeout / 2:
                _remember(request.kind, timeout)
            request.is_left = True

    def end_step(self) -> bool:
        """Whatever is still open holds no later step back. Returns whether any of it is the action's own."""
        self._requests = {key: request for key, request in self._requests.items() if not request.is_unread}
        is_unfinished = self._downloads_due > 0 or any(request.is_own for request in self._requests.values())
        for request in self._requests.values():
            if not request.is_own and not request.is_left and time.monotonic() - request.began > _PUSH:
                self._polls.add(request.kind)
            request.is_own, request.is_left = False, True
        self._holds.clear()
        self._step_began, self._downloads_due = None, 0
        return is_unfinished

    def handle(self, method: str, params: Message) -> None:
        key, frame = params.get("requestId", ""), params.get("frameId", "")
        request = self._requests.get(key)
        if "part" in params and (key in self._holds or (request and self._is_early(request))):
            self._hold("handover", _HANDOVER)
        match method:
            case "Network.requestWillBeSent" if request:  # a redirect
                request.url = params["request"]["url"]
            # A worker's script has no loader. Of a shared worker's, only the way to its server is reported.
            case "Network.requestWillBeSent" if not params["loaderId"]:
                self._hold(key, _WORKER_START)
            case "Network.requestWillBeSentExtraInfo" if key in self._holds:
                self._hold(key, self._patience)
            case "Network.responseReceivedExtraInfo" if key in self._holds:
                self._holds[key] = time.monotonic() + _WORKER_START
            case "Network.requestWillBeSent" if params.get("type") not in _NOT_AWAITED:
                self._begin(key, params)
            case "Network.responseReceived" if request and request.type == "EventSource":
                del self._requests[key]
                if params["response"]["status"] == 200:  # after any other, nothing will be pushed
                    self._connect(key)
            case "Network.responseReceived" | "Network.dataReceived" if request:
                request.heard = time.monotonic()
                request.is_stream |= params.get("response", {}).get("mimeType") == "text/event-stream"
                if request.is_left:
                    self._hear_push()
                    self._note_end(request, params["timestamp"])
                elif method == "Network.responseReceived":
                    self._on_answer(request)
            case "Network.loadingFinished" | "Network.loadingFailed" if request:
                self._end(key, params.get("errorText", ""), params["timestamp"])
            case "Network.webSocketCreated":
                self._hold(key, self._patience)
            case "Network.webSocketHandshakeResponseReceived":
                self._connect(key)
            case "Network.webSocketFrameSent":
                self._expect_push()
            case "Network.webSocketFrameReceived" | "Network.eventSourceMessageReceived":
                self._hear_push()
            case "Network.webSocketClosed" | "Network.loadingFinished" | "Network.loadingFailed":
                self._holds.pop(key, None)
                self._sockets.discard(key)
            case "Page.downloadWillBegin" if self._step_began is not None:
                self._downloads_due -= 1
                if self._downloads_due <= 0:
                    self._holds.pop("download", None)
            case "Page.frameScheduledNavigation" if params["reason"].endswith("Refresh"):
                if params["delay"] <= _ANNOUNCED and "refresh" not in self._holds:  # once in a step
                    self._hold("refresh", params["delay"] + _PUSH)
            case "Page.frameRequestedNavigation" if params.get("disposition") == "currentTab":
                self._hold(frame, _ANNOUNCED)
            case "Page.frameStartedLoading":
                self._hold(frame, self._patience)
                if self._holds.pop("download", None):  # it was redirected to another origin
                    self._downloads_due = 0
                if "refresh" in self._holds:
                    self._holds["refresh"] = 0
            case "Page.frameStoppedLoading":
                self._holds.pop(frame, None)
            case "Page.frameDetached":
                self._holds.pop(frame, None)
                self._drop_requests(frame, "")
            case "Page.frameNavigated":
                self._drop_requests(params["frame"]["id"], params["frame"]["loaderId"])
                if "parentId" not in params["frame"]:
                    self._sockets.clear()

    def _awaited_until(self, request: _Request, timeout: float) -> float:
        if request.is_left or self._step_began is None:
            return 0
        if request.is_unread:
            return request.heard + _UNREAD_BODY
        if not request.is_own or request.kind in self._polls or _outlasted.get(request.kind, 0) >= timeout:
            return min(request.began, self._step_began) + self._patience
        return request.heard + self._patience if request.is_stream else math.inf

    def _is_early(self, request: _Request) -> bool:
        """Nothing tells a worker's polls from the action's requests, so they hold a step only for so long."""
        return request.is_own and request.began < (self._step_began or 0) + self._patience

    def _begin(self, key: str, params: Message) -> None:
        sent, type_ = params["request"], params.get("type", "")
        kind, callers = _kind_of(sent), params["initiator"].get("stack", {}).get("callFrames", [])
        is_renewal = type_ in _SCRIPTED and params["timestamp"] < self._ended.pop(kind, -math.inf) + _RENEWAL
        if is_renewal:
            self._renewals += 1
            self._polls.add(kind)
            _remember(kind, math.inf)
        is_prompted = all(caller["functionName"] != _UNPROMPTED_CALLER for caller in callers)
        is_own = is_prompted and not is_renewal and self._step_began is not None
        request = _Request(
            sent["url"], kind, type_, params.get("frameId", ""), params["loaderId"], time.monotonic(), is_own
        )
        request.is_left, request.is_timed = not is_own and kind in self._polls, not is_prompted
        self._requests[key] = request

    def _on_answer(self, request: _Request) -> None:
        """A server that has a line open to the page may send an action's result there."""
        has_line = self._sockets or any(each.is_left for each in self._requests.values())
        if has_line and request.is_own and request.type in _SCRIPTED and self._pushed < request.began:
            self._expect_push()

    def _end(self, key: str, error: str, timestamp: float) -> None:
        request = self._requests.pop(key)
        if "CONNECTION_REFUSED" in error:
            self.refused.add(request.url.partition("?")[0])
        if request.is_left:
            self._note_end(request, timestamp)
        if not error and time.monotonic() - request.began < _outlasted.get(request.kind, math.inf) < math.inf:
            _outlasted.pop(request.kind, None)
        if request.frame in self._holds:  # a frame that is loading has something new to work through
            self._hold(request.frame, _ANNOUNCED)

    def _note_end(self, request: _Request, timestamp: float) -> None:
        if not request.is_timed:
            self._ended[request.kind] = max(timestamp, self._ended.get(request.kind, 0))

    def _connect(self, key: str) -> None:
        self._holds.pop(key, None)
        self._sockets.add(key)
        self._expect_push()

    def _expect_push(self, seconds: float = _PUSH) -> None:
        """A page and a server that never stop talking hold a step only for so long."""
        if self._step_began is not None:
            self._pushes_end = min(self._pushes_end, time.monotonic() + self._patience)
            self._holds["push"] = min(time.monotonic() + seconds, self._pushes_end)

    def _hear_push(self) -> None:
        self._pushed = time.monotonic()
        if self._holds.get("push", 0) > self._pushed:
            self._pushes_end = min(self._pushes_end, self._pushed + self._patience / 3)
            self._expect_push(_PUSH_BURST)

    def _hold(self, key: str, seconds: float) -> None:
        self._holds[key] = max(self._holds.get(key, 0), time.monotonic() + seconds)

    def _drop_requests(self, frame: str, current_loader: str) -> None:
        for key, request in list(self._requests.items()):
            if request.frame == frame and request.loader != current_loader:
                del self._requests[key]


def _kind_of(request: Message) -> str:
    """A request without its cursors and time stamps. Many apps name the action in the query."""
    address, _, query = request["url"][:2000].partition("?")
    words = [(name, value if re.fullmatch(r"[a-z_.-]*", value) else "") for name, value in parse_qsl(query)]
    return f"{request['method']} {address} {words}"


def _remember(kind: str, seconds: float) -> None:
    if len(_outlasted) >= _MAX_OUTLASTED:
        _outlasted.clear()
    _outlasted[kind] = max(seconds, _outlasted.get(kind, 0))
