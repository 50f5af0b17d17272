"""The DevTools protocol over a browser's pipe.

Threads of the connection only move bytes. Each reply and event lands in the inbox of the window that it
belongs to, and is handled by whichever thread is stepping that window.
"""

import contextlib
import itertools
import json
import os
import queue
import threading
from typing import Any

from gui_gym.core.errors import BackendError
from gui_gym.envs.browser.process import BrowserProcess
from gui_gym.envs.browser.screenshots import Decoders

Message = dict[str, Any]
Inbox = queue.SimpleQueue[Message]

DISCONNECTED = "Connection.lost"


class Connection:
    def __init__(self, process: BrowserProcess) -> None:
        self.process = process
        self.alive = True
        self.version = ""
        self.decoders = Decoders()
        self._owner = os.getpid()
        self._ids = itertools.count(1)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._waiting: dict[int, Inbox] = {}
        self._routes: dict[str, Inbox] = {}  # by browser context id and by session id
        self._threads = [
            threading.Thread(target=job, name="gui-gym-cdp", daemon=True) for job in (self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, method: str, params: Message, session: str = "", inbox: Inbox | None = None) -> int:
        """Send a command. Its reply goes to `inbox`, or nowhere."""
        message = {"id": (number := next(self._ids)), "method": method, "params": params}
        if inbox is not None:
            self._waiting[number] = inbox
            if not self.alive:
                inbox.put({"method": DISCONNECTED, "params": {}})
        if self.alive:
            self._outbox.put(
                json.dumps({**message, "sessionId": session} if session else message).encode() + b"\0"
            )
        return number

    def call(self, method: str, timeout: float, **params: Any) -> Message:
        """Ask the browser itself, and wait."""
        inbox: Inbox = queue.SimpleQueue()
        self.send(method, params, inbox=inbox)
        try:
            reply = inbox.get(timeout=timeout)
        except queue.Empty:
            raise BackendError(f"The browser did not answer within {timeout:g} s.") from None
        if "result" not in reply:
            raise BackendError(reply.get("error", {}).get("message", "The browser has exited."))
        result: Message = reply["result"]
        return result

    def route(self, context_id: str, inbox: Inbox) -> None:
        self._routes[context_id] = inbox

    def unroute(self, inbox: Inbox) -> None:
        tables: list[dict[Any, Inbox]] = [self._routes, self._waiting]
        for table in tables:
            for key, target in list(table.items()):
                if target is inbox:
                    table.pop(key, None)

    def close(self) -> None:
        if self._owner != os.getpid():
            return
        self._owner, self.alive = 0, False
        self.process.kill()
        self.decoders.close()
        self._outbox.put(None)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(5)
        self._close_pipes()

    def disown(self) -> None:
        """In a forked child, whose copy of the pipe would keep the parent's browser alive."""
        if self._owner:
            self._owner, self.alive = 0, False
            self._close_pipes()

    def _close_pipes(self) -> None:
        os.close(self.process.commands)
        os.close(self.process.replies)

    def _write(self) -> None:
        with contextlib.suppress(OSError):
            while (data := self._outbox.get()) is not None:
                unsent = memoryview(data)
                while unsent:
                    unsent = unsent[os.write(self.process.commands, unsent) :]

    def _read(self) -> None:
        pieces: list[bytes] = []
        try:
            while chunk := os.read(self.process.replies, 1 << 16):
                *ends, rest = chunk.split(b"\0")
                for end in ends:
                    self._deliver(json.loads(b"".join([*pieces, end]).decode(errors="replace")))
                    pieces = []
                pieces.append(rest)
        finally:
            self.alive = False
            for inbox in {*list(self._routes.values()), *list(self._waiting.values())}:
                inbox.put({"method": DISCONNECTED, "params": {}})

    def _deliver(self, message: Message) -> None:
        method, params = message.get("method", ""), message.get("params", {})
        if "id" in message:
            inbox = self._waiting.pop(message["id"], None)
        elif "sessionId" in message:
            inbox = self._routes.get(message["sessionId"])
        elif method == "Target.attachedToTarget":
            if inbox := self._routes.get(params["targetInfo"].get("browserContextId")):
                self._routes[params["sessionId"]] = inbox
        elif method == "Target.detachedFromTarget":
            inbox = self._routes.pop(params["sessionId"], None)
        else:
            inbox = None
            # These name a frame, which only its window knows.
            if method.startswith(("Browser.download", "Target.targetCrashed")):
                for each in set(self._routes.copy().values()):
                    each.put(message)
        if inbox:
            inbox.put(message)
