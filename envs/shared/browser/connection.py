"""The DevTools protocol, and how it travels over the pipe of a browser that we started.

Threads of the connection only move bytes. Each reply and event lands in the inbox of the window that it
belongs to, and is handled by whichever thread is stepping that window.
"""

import contextlib
import itertools
import json
import os
import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Protocol

from gui_gym.core.errors import BackendError
from gui_gym.envs.shared.browser.process import BrowserProcess
from gui_gym.envs.shared.browser.screenshots import Decoders

Message = dict[str, Any]
Inbox = queue.SimpleQueue[Message]

DISCONNECTED = "Connection.lost"
# These name a frame, which only its window knows.
FOR_ALL = ("Browser.download", "Target.targetCrashed")


class Sink(Protocol):
    """An inbox, or what stands before one. It is called on the connection's thread, so it must not wait."""

    def put(self, message: Message, /) -> None: ...


class Connection(ABC):
    def __init__(self) -> None:
        self.alive = True
        self.version = ""
        self.decoders = Decoders()
        self._owner = os.getpid()
        self._ids = itertools.count(1)
        self._outbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._waiting: dict[int, Sink] = {}
        self._routes: dict[str, Sink] = {}  # by browser context id and by session id
        self._targets: dict[str, Sink] = {}  # tabs that no context of ours claims
        self._threads = [
            threading.Thread(target=job, name="gui-gym-cdp", daemon=True) for job in (self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    def next_id(self) -> int:
        return next(self._ids)

    def send(
        self, method: str, params: Message, session: str = "", inbox: Sink | None = None, number: int = 0
    ) -> int:
        """Send a command. Its reply goes to `inbox`, or nowhere."""
        message = {"id": (number := number or self.next_id()), "method": method, "params": params}
        if inbox is not None:
            self._waiting[number] = inbox
            if not self.alive:
                inbox.put({"method": DISCONNECTED, "params": {}})
        if self.alive:
            self._outbox.put(json.dumps({**message, "sessionId": session} if session else message))
        return number

    def call(self, method: str, timeout: float, session: str = "", /, **params: Any) -> Message:
        """Ask the browser itself, and wait."""
        inbox: Inbox = queue.SimpleQueue()
        self.send(method, params, session, inbox)
        try:
            reply = inbox.get(timeout=timeout)
        except queue.Empty:
            raise BackendError(f"The browser did not answer within {timeout:g} s.") from None
        if "result" not in reply:
            raise BackendError(reply.get("error", {}).get("message", "The browser has exited."))
        result: Message = reply["result"]
        return result

    def new_tab_options(self) -> Message:
        return {"url": "about:blank"}

    def adopt(self, target: str, sink: Sink) -> None:  # noqa: B027 - our own browser attaches to every tab
        """Have a tab that we opened attached."""

    def close_tabs(self, sink: Sink) -> None:  # noqa: B027 - they go with their context
        """Close those that were adopted for this sink."""

    def route(self, context_or_session: str, inbox: Sink) -> None:
        self._routes[context_or_session] = inbox

    def unroute(self, inbox: Sink) -> None:
        tables: list[dict[Any, Sink]] = [self._routes, self._targets, self._waiting]
        for table in tables:
            for key, target in list(table.items()):
                if target is inbox:
                    table.pop(key, None)

    def close(self) -> None:
        if self._owner != os.getpid():
            return
        self._owner, self.alive = 0, False
        self._hang_up()
        self.decoders.close()
        self._outbox.put(None)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(5)
        self._let_go()

    def disown(self) -> None:
        """Let go of the pipe in a forked child, whose copy of it would keep the parent's browser alive."""
        if self._owner:
            self._owner, self.alive = 0, False
            self._let_go()

    @abstractmethod
    def _transmit(self, text: str) -> None: ...

    @abstractmethod
    def _receive(self) -> Iterator[str | bytes]: ...

    @abstractmethod
    def _hang_up(self) -> None:
        """Make `_receive` end."""

    def _let_go(self) -> None:  # noqa: B027 - only a pipe has anything left
        """Free what the threads were using."""

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            while (text := self._outbox.get()) is not None:
                self._transmit(text)

    def _read(self) -> None:
        try:
            for text in self._receive():
                self._deliver(json.loads(text))
        finally:
            self.alive = False
            for inbox in {*list(self._routes.values()), *list(self._waiting.values())}:
                inbox.put({"method": DISCONNECTED, "params": {}})

    def _deliver(self, message: Message) -> None:
        method, params = message.get("method", ""), message.get("params", {})
        if "id" in message:
            inbox = self._waiting.pop(message["id"], None)
        elif method == "Target.attachedToTarget":
            about = params["targetInfo"]
            inbox = self._routes.get(message.get("sessionId") or about.get("browserContextId"))
            if (
                inbox := inbox
                or ("sessionId" not in message and self._targets.get(about["targetId"]))
                or None
            ):
                self._routes[params["sessionId"]] = inbox
        elif method == "Target.detachedFromTarget":
            inbox = self._routes.pop(params["sessionId"], None)
        else:
            inbox = self._routes.get(message.get("sessionId", ""))
            if "sessionId" not in message and method.startswith(FOR_ALL):
                for each in set(self._routes.copy().values()):
                    each.put(message)
        if inbox:
            inbox.put(message)


class OwnBrowser(Connection):
    def __init__(self, process: BrowserProcess) -> None:
        self.process = process
        super().__init__()

    def _transmit(self, text: str) -> None:
        unsent = memoryview(text.encode() + b"\0")
        while unsent:
            unsent = unsent[os.write(self.process.commands, unsent) :]

    def _receive(self) -> Iterator[str]:
        pieces: list[bytes] = []
        while chunk := os.read(self.process.replies, 1 << 16):
            *ends, rest = chunk.split(b"\0")
            for end in ends:
                yield b"".join([*pieces, end]).decode(errors="replace")
                pieces = []
            pieces.append(rest)

    def _hang_up(self) -> None:
        self.process.kill()

    def _let_go(self) -> None:
        os.close(self.process.commands)
        os.close(self.process.replies)
