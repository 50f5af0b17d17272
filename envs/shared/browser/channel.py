"""One window's view of the browser: send commands, and wait for them against a deadline."""

import queue
import time
from collections.abc import Callable
from typing import Any

from gui_gym.core.errors import BackendError, Breakage
from gui_gym.envs.shared.browser.connection import DISCONNECTED, Connection, Inbox, Message


class Blocked(Exception):
    """A dialog is waiting for its answer, and until then the page does nothing."""


class CommandFailed(Breakage):
    """The browser refused a command, usually because its page or frame has gone."""


class Channel:
    def __init__(self, connection: Connection, on_event: Callable[[str, str, Message], None]) -> None:
        self.connection = connection
        self.inbox: Inbox = queue.SimpleQueue()
        self.fault: BackendError | None = None
        # At the deadline: how much longer the page gets, or 0 if the machine is what hangs.
        self.grace: Callable[[], float] = float
        self.blocked = False
        self._on_event = on_event
        self._replies: dict[int, Message] = {}
        self._callbacks: dict[int, Callable[[Message], None]] = {}
        self._allowance = self._deadline = 0.0
        self._had_grace = False

    def allow(self, seconds: float) -> None:
        """Start the clock for a step. Waiting past it is a fault."""
        self._allowance, self._deadline = seconds, time.monotonic() + seconds
        self._had_grace = False
        self._replies.clear()

    def extend(self, seconds: float) -> None:
        """Put off the deadline, for time that a server takes and the page is not to blame for."""
        self._deadline += seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def post(self, method: str, session: str = "", /, **params: Any) -> None:
        """Send a command whose reply does not matter."""
        self.connection.send(method, params, session)

    def start(self, method: str, session: str = "", /, **params: Any) -> int:
        return self.connection.send(method, params, session, self.inbox)

    def on_reply(self, ticket: int, callback: Callable[[Message], None]) -> None:
        self._callbacks[ticket] = callback

    def has_reply(self, ticket: int) -> bool:
        return ticket in self._replies

    def finish(self, ticket: int, gone: Callable[[], object] = bool) -> Message:
        """The result of a started command. `gone` says when no reply will ever come."""
        self.wait(lambda: ticket in self._replies or gone())
        reply = self._replies.pop(ticket, {"error": {"message": "The page has gone."}})
        if "error" in reply:
            raise CommandFailed(reply["error"]["message"])
        result: Message = reply["result"]
        return result

    def wait(self, ready: Callable[[], object], seconds: float = float("inf")) -> bool:
        """Handle events until `ready()`, or for `seconds`. Returns whether it became ready."""
        until = time.monotonic() + seconds
        while True:
            if not (self.fault or self.connection.alive):
                self.fault = BackendError("The browser has exited.")
            if not self.fault and self.seconds_left <= 0:
                self._pass_deadline()
            if self.fault:
                raise self.fault
            if self.inbox.empty():
                if self.blocked:
                    raise Blocked
                if ready():
                    return True
                if time.monotonic() >= until:
                    return False
            try:
                message = self.inbox.get(timeout=max(min(until, self._deadline) - time.monotonic(), 0))
            except queue.Empty:
                continue
            if message.get("id") in self._callbacks:
                self._callbacks.pop(message["id"])(message.get("result", {}))
            elif "id" in message:
                self._replies[message["id"]] = message
            elif message["method"] != DISCONNECTED:
                self._on_event(message["method"], message.get("sessionId", ""), message.get("params", {}))

    def _pass_deadline(self) -> None:
        if self._had_grace:
            self.fault = Breakage(f"The page did not respond within {self._allowance:g} s.")
        elif seconds := self.grace():
            self._deadline, self._had_grace = time.monotonic() + seconds, True
        else:
            self.fault = BackendError(f"The browser did not respond within {self._allowance:g} s.")
