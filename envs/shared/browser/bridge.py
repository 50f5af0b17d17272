"""What Playwright connects to: a stand-in for a browser that has only one window's tabs.

Commands for a tab go through the window's own connection. It listens on a socket file that only this user
can open, or on Windows on loopback under a secret path.
"""

import contextlib
import json
import queue
import secrets
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from http import HTTPStatus

from websockets.exceptions import WebSocketException
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from gui_gym.core.errors import BackendError
from gui_gym.envs.shared.browser.connection import DISCONNECTED, FOR_ALL, Message
from gui_gym.envs.shared.browser.window import Window

# These would take the env's downloads, change its pixels, or are asked only for the order of replies.
_IGNORED = ("Browser.setDownloadBehavior", "Page.setFontFamilies", "Target.getTargetInfo")
_FOR_ANY_CONTEXT = ("Storage.getCookies", "Storage.setCookies")
_FOR_OWN_CONTEXT = ("Storage.clearCookies", "Browser.grantPermissions", "Browser.resetPermissions")
# Playwright sends others of its own accord, as pages come and go.
_SIGNS_OF_USE = (
    "Runtime.callFunctionOn",
    "Runtime.evaluate",
    "Input.",
    "Page.navigate",
    "Page.reload",
    "Page.capture",
    "Target.createTarget",
)


class PlaywrightBridge:
    """Shows Playwright one window's tabs, as if they were a browser's.

    `on_use` is called from another thread, whenever Playwright is doing something for its caller.
    """

    def __init__(self, window: Window, on_use: Callable[[], object]) -> None:
        self._window, self._connection, self._on_use = window, window.channel.connection, on_use
        self.shows_dialogs = False  # Playwright dismisses any that it hears of
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._commands: dict[int, Message] = {}  # Playwright's, by the number that they were sent with
        self._attached: set[str] = set()
        self._attaching = threading.Lock()
        self._is_wanted = False
        self._session = self._connection.call("Target.attachToBrowserTarget", window.timeout)["sessionId"]
        self._connection.route(self._session, self)
        self._path = f"/{secrets.token_urlsafe()}"
        self._folder = tempfile.TemporaryDirectory(
            prefix="gui-gym-", dir=None if sys.platform == "win32" else "/tmp"
        )
        if sys.platform == "win32":
            listener = socket.create_server(("127.0.0.1", 0))
            self.url = f"ws://127.0.0.1:{listener.getsockname()[1]}{self._path}"
        else:  # in /tmp, since the path of a socket has to be short
            listener = socket.create_server(f"{self._folder.name}/cdp", family=socket.AF_UNIX)
            self.url = f"ws+unix://{self._folder.name}/cdp:{self._path}"
        self._server = serve(
            self._talk,
            sock=listener,
            unix=sys.platform != "win32",
            process_request=self._refuse_others,
            compression=None,
            max_size=None,
            ping_interval=None,
            close_timeout=0,
        )
        threading.Thread(target=self._server.serve_forever, name="gui-gym-bridge", daemon=True).start()

    def admit_no_more(self) -> None:
        self._path = ""
        self._folder.cleanup()

    def show_tabs(self, *others: str) -> None:
        """Tell Playwright of the tabs that it does not know yet."""
        with self._attaching:
            for target in {*(tab.target for tab in self._window.tabs), *others} - self._attached:
                if self._is_wanted:
                    self._attached.add(target)
                    with contextlib.suppress(BackendError):  # it has closed
                        self._connection.call(
                            "Target.attachToTarget",
                            self._window.timeout,
                            self._session,
                            targetId=target,
                            flatten=True,
                        )

    def put(self, message: Message) -> None:
        """Pass on a message from the browser."""
        if message.get("sessionId") == self._session:
            message = {name: value for name, value in message.items() if name != "sessionId"}
        if "id" in message:
            command = self._commands.pop(message["id"])
            # The window accepts an alert itself, and Playwright's driver dies if it then cannot.
            is_harmless = command["method"] == "Page.handleJavaScriptDialog"
            self._outbox.put(_reply(command, result={}) if is_harmless else message | {"id": command["id"]})
        elif message["method"] == DISCONNECTED:
            self._outbox.put(None)
        elif message["method"].startswith(FOR_ALL):
            return  # news of other windows too
        elif self.shows_dialogs or not message["method"].startswith("Page.javascriptDialog"):
            self._outbox.put(message)

    def hang_up(self) -> None:
        """Close the connection. Whatever Playwright is waiting for then fails."""
        self._outbox.put(None)

    def close(self) -> None:
        self._connection.unroute(self)
        self._connection.send("Target.detachFromTarget", {"sessionId": self._session})
        self.hang_up()
        self.admit_no_more()
        self._server.shutdown()

    def _refuse_others(self, client: ServerConnection, request: Request) -> Response | None:
        is_ours = self._path and secrets.compare_digest(request.path.encode(), self._path.encode())
        return (
            None if is_ours and "Origin" not in request.headers else client.respond(HTTPStatus.FORBIDDEN, "")
        )

    def _talk(self, client: ServerConnection) -> None:
        threading.Thread(target=self._write, args=(client,), name="gui-gym-bridge", daemon=True).start()
        with contextlib.suppress(WebSocketException):
            for text in client:
                command = json.loads(text)
                try:
                    self._obey(command)
                except BackendError as error:
                    self._outbox.put(_reply(command, error={"code": -32000, "message": str(error)}))

    def _write(self, client: ServerConnection) -> None:
        """In a thread of its own, since Playwright reads nothing while its caller is busy elsewhere."""
        with contextlib.suppress(WebSocketException):
            while message := self._outbox.get():
                client.send(json.dumps(message))
        client.close()

    def _obey(self, command: Message) -> None:
        method, params, window = command["method"], command.get("params", {}), self._window
        if method.startswith(_SIGNS_OF_USE):
            self._on_use()
        if method in _IGNORED:
            self._outbox.put(_reply(command, result={}))
        elif "sessionId" in command:
            # A worker must not wait for Playwright, which sleeps during steps.
            unpaused = {"waitForDebuggerOnStart": False} if method == "Target.setAutoAttach" else {}
            self._forward(command, params | unpaused)
        elif method == "Target.setAutoAttach":
            self._is_wanted = True
            self.show_tabs()
            self._outbox.put(_reply(command, result={}))
        elif method == "Target.createTarget":
            opened = self._connection.call(method, window.timeout, **window.new_tab_options())
            self._connection.adopt(opened["targetId"], window.network)
            self.show_tabs(opened["targetId"])
            self._outbox.put(_reply(command, result=opened))
        elif method in _FOR_ANY_CONTEXT or (method in _FOR_OWN_CONTEXT and window.context):
            self._forward(command, params | window.context)
        elif method in ("Browser.getVersion", "Target.detachFromTarget") or (
            method == "Target.closeTarget" and params["targetId"] in self._attached
        ):
            self._forward(command, params)
        else:
            raise BackendError(
                "playwright_page() reaches the episode's tabs, and not the rest of the browser."
            )

    def _forward(self, command: Message, params: Message) -> None:
        number = self._connection.next_id()
        self._commands[number] = command
        self._connection.send(
            command["method"], params, command.get("sessionId") or self._session, self, number
        )


def _reply(command: Message, **outcome: Message) -> Message:
    return {name: command[name] for name in ("id", "sessionId") if name in command} | outcome
