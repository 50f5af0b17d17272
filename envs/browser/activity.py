"""What a tab is still waiting for from outside: requests, loads and replies on sockets."""

import time
from dataclasses import dataclass

from gui_gym.envs.browser.connection import Message

# After this long a request counts as a long poll, and no longer holds steps back.
PATIENCE = 3.0

_NEVER_ENDING = ("EventSource", "Media", "Ping", "Prefetch", "WebSocket")
# Chromium may never finish a fetch whose body the page does not read.
_UNREAD_BODY = 0.25
_SOCKET_REPLY, _SOCKET_BURST = 0.5, 0.03
_ANNOUNCED = 1.0


@dataclass
class _Request:
    address: str
    frame: str
    loader: str


class Activity:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._requests: dict[str, _Request] = {}
        self._long_polls: set[str] = set()
        self.refused: set[str] = set()  # addresses at which nothing listened, until someone takes them
        self._holds: dict[str, float] = {}  # what is awaited, and until when

    def busy_for(self) -> float:
        """Seconds until the first thing that is awaited is given up. 0 if there is none."""
        now = time.monotonic()
        self._holds = {key: until for key, until in self._holds.items() if until > now}
        return min(self._holds.values(), default=now) - now

    def end_step(self) -> None:
        """Whatever is still open holds no later step back, and nor does its successor."""
        self._holds.clear()
        self._long_polls = {request.address for request in self._requests.values()}

    def handle(self, method: str, params: Message) -> None:
        request, frame = params.get("requestId", ""), params.get("frameId", "")
        match method:
            # A worker's script has no loader, and its end is reported to the worker alone.
            case "Network.requestWillBeSent" if (
                params.get("type") not in _NEVER_ENDING and params["loaderId"]
            ):
                address = params["request"]["url"].partition("?")[0]
                self._requests[request] = _Request(address, frame, params["loaderId"])
                if address not in self._long_polls:
                    self._hold(request, self._patience)
            case "Network.responseReceived" if params["type"] == "Fetch" and request in self._holds:
                self._forget(request)
                self._hold(request, _UNREAD_BODY)
            case "Network.loadingFinished" | "Network.loadingFailed":
                if request in self._requests and "CONNECTION_REFUSED" in params.get("errorText", ""):
                    self.refused.add(self._requests[request].address)
                self._forget(request)
            case "Network.webSocketCreated" | "Network.webSocketFrameSent":
                self._hold(request, _SOCKET_REPLY)
            case "Network.webSocketFrameReceived" | "Network.webSocketHandshakeResponseReceived":
                if request in self._holds:
                    self._hold(request, _SOCKET_BURST)
            case "Network.webSocketClosed":
                self._forget(request)
            case "Page.frameRequestedNavigation" if params.get("disposition") == "currentTab":
                self._hold(frame, _ANNOUNCED)
            case "Page.frameStartedLoading":
                self._hold(frame, self._patience)
            case "Page.frameStoppedLoading":
                self._forget(frame)
            case "Page.frameDetached":
                self._forget(frame)
                self._drop_requests(frame, "")
            case "Page.frameNavigated":
                self._drop_requests(params["frame"]["id"], params["frame"]["loaderId"])

    def _hold(self, key: str, seconds: float) -> None:
        self._holds[key] = time.monotonic() + seconds

    def _forget(self, key: str) -> None:
        self._holds.pop(key, None)
        self._requests.pop(key, None)

    def _drop_requests(self, frame: str, current_loader: str) -> None:
        for key, request in list(self._requests.items()):
            if request.frame == frame and request.loader != current_loader:
                self._forget(key)
