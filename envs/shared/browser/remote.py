"""A browser that already runs, reached over its DevTools WebSocket.

It may be the user's own. So nothing here attaches to a tab unless we opened it, or one of ours did.
"""

import contextlib
import json
import urllib.request
import weakref
from collections.abc import Callable, Iterator
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlsplit

from websockets.exceptions import InvalidStatus, WebSocketException

from gui_gym.core.errors import BackendError, SetupError, UsageError
from gui_gym.core.secrets import without_secrets
from gui_gym.core.websocket import WebSocket
from gui_gym.envs.shared.browser import addresses
from gui_gym.envs.shared.browser.connection import Connection, Message, Sink

_CONNECT_SECONDS = 30


def checked_cdp_url(given: object) -> str:
    with contextlib.suppress(ValueError):
        url = urlsplit(text := given.strip() if isinstance(given, str) else "")
        if url.scheme in ("http", "https", "ws", "wss") and url.hostname and url.port != 0:
            return text
    raise UsageError("cdp_url is an http, https, ws or wss URL, such as http://127.0.0.1:9222.")


def is_on_this_machine(cdp_url: str) -> bool:
    found = addresses.fixed_addresses(urlsplit(cdp_url).hostname or "")
    return bool(found) and (found[0] == "::1" or found[0].startswith("127."))


class RemoteBrowser(Connection):
    def __init__(self, cdp_url: str) -> None:
        is_direct = is_on_this_machine(cdp_url)
        try:
            address = cdp_url if cdp_url.lower().startswith("ws") else _socket_url(cdp_url, is_direct)
            proxy = None if is_direct else True
            self._socket = WebSocket(
                address, _CONNECT_SECONDS, proxy=proxy, max_size=None, ping_interval=None
            )
        except (OSError, ValueError, LookupError, TypeError, HTTPException, WebSocketException) as error:
            raise _no_browser(cdp_url, _cause(error)) from None
        super().__init__()
        try:
            self.version = self.call("Browser.getVersion", _CONNECT_SECONDS)["product"]
            self.call("Target.setDiscoverTargets", _CONNECT_SECONDS, discover=True)
        except BackendError as error:
            self.close()
            raise _no_browser(cdp_url, str(error).rstrip(".")) from None

    def new_tab_options(self) -> Message:
        """Open a tab in a window of its own, so that the one which the user is looking at stays in front."""
        return {"url": "about:blank", "newWindow": True, "background": True}

    def close_tabs(self, sink: Sink) -> None:
        """Close our tabs, also those that have opened since the last step."""
        for target in [key for key, owner in self._targets.copy().items() if owner is sink]:
            with contextlib.suppress(BackendError):
                self.call("Target.closeTarget", 5, targetId=target)

    def adopt(self, target: str, sink: Sink) -> None:
        self._targets[target] = sink
        self.send("Target.attachToTarget", {"targetId": target, "flatten": True})

    def _deliver(self, message: Message) -> None:
        if message.get("method") == "Target.targetCreated":
            about = message["params"]["targetInfo"]
            if about["type"] == "page" and (sink := self._targets.get(about.get("openerId", ""))):
                self.adopt(about["targetId"], sink)
        super()._deliver(message)

    def _receive(self) -> Iterator[str | bytes]:
        with contextlib.suppress(WebSocketException):
            while True:
                yield self._socket.receive()

    def _transmit(self, text: str) -> None:
        with contextlib.suppress(WebSocketException):
            self._socket.send(text)

    def _hang_up(self) -> None:
        self._socket.close()


class RemoteLease:
    """An env's own connection to that browser, made anew if it has broken."""

    def __init__(self, cdp_url: str) -> None:
        self._url = cdp_url
        self._connection: Connection | None = None
        self.release: Callable[[], object] = bool

    def connection(self) -> Connection:
        if not (self._connection and self._connection.alive):
            self.release()
            self._connection = RemoteBrowser(self._url)
            self.release = weakref.finalize(self, self._connection.close)
        return self._connection


def _socket_url(http_url: str, is_direct: bool) -> str:
    url = urlsplit(http_url)
    address = url._replace(path=f"{url.path.rstrip('/')}/json/version").geturl()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_direct else None))
    with opener.open(address, timeout=_CONNECT_SECONDS) as reply:
        return str(json.loads(reply.read(1 << 20))["webSocketDebuggerUrl"])


def _cause(error: Exception) -> str:
    """Not the error's own text, which may quote the URL with its token."""
    if isinstance(error, HTTPError | InvalidStatus):
        return f"HTTP {error.code if isinstance(error, HTTPError) else error.response.status_code}"
    inner = getattr(error, "reason", error)
    if not isinstance(inner, OSError):
        return "the reply is not a browser's"
    return inner.strerror or str(inner) or "the connection was closed"


def _no_browser(cdp_url: str, cause: str) -> SetupError:
    return SetupError(
        f"No browser answers at cdp_url={without_secrets('cdp_url', cdp_url)}: {cause}. Chrome listens if "
        "it is started with --remote-debugging-port=9222 and a --user-data-dir other than its usual one."
    )
