"""Carry python-xlib's requests to an X server, and its replies back.

The library's own `Display` takes its address and cookie from the process's environment, waits with no
deadline, and fails once the process has 1,024 files open. So the socket is ours, and the protocol is its.
"""

import socket
import sys
from functools import lru_cache
from typing import Any

from Xlib.protocol import request
from Xlib.protocol.display import ConnectionSetupRequest

from gui_gym.core.errors import BackendError

AUTHORIZATION = b"MIT-MAGIC-COOKIE-1"
DEADLINE = 20.0

_ERROR, _REPLY = 0, 1
_ACCEPTED = 1
_MESSAGE_SIZE = 32

Fields = dict[str, Any]


class XFault(BackendError):
    """The server cannot be reached."""


class Disconnected(XFault):
    """The server has closed the connection, or has ended."""


class Refused(XFault):
    """The server does not let us in."""


class Wire:
    """It takes over a connected socket. `setup` is what the server says of itself."""

    def __init__(self, connected: socket.socket, cookie: bytes) -> None:
        self._socket = connected
        self._socket.settimeout(DEADLINE)
        self._unsent: list[bytes] = []
        self._received, self._serial = bytearray(), 0
        self.is_broken = False
        try:
            self.setup = self._greet(cookie)
        except BaseException:
            self._socket.close()
            raise

    def tell(self, kind: Any, /, **fields: Any) -> None:
        """Queue a request. It goes out with the next one that has a reply, such as `sync`."""
        is_plain = all(isinstance(value, int) for value in fields.values())
        self._unsent.append(_encoded(kind, **fields) if is_plain else kind._request.to_binary(**fields))
        self._serial += 1

    def ask(self, kind: Any, /, **fields: Any) -> Fields:
        """The reply, which is empty after an error, such as that of a window that is gone."""
        self.tell(kind, **fields)
        self._flush()
        while True:
            message = self._next_message()
            if message[0] not in (_ERROR, _REPLY):
                self._note_event(message)
            elif int.from_bytes(message[2:4], sys.byteorder) == self._serial & 0xFFFF:
                return self._parsed(kind._reply, message) if message[0] == _REPLY else {}

    def sync(self) -> None:
        self.ask(request.GetInputFocus)

    def close(self) -> None:
        self._socket.close()

    def get_resource_class(self, name: str) -> None:
        """python-xlib asks this as it parses. With no class, a window stays a number."""

    def _note_event(self, event: bytes) -> None:
        """Events come only to those who ask for them."""

    def _greet(self, cookie: bytes) -> Fields:
        greeting = ConnectionSetupRequest
        order = ord("l" if sys.byteorder == "little" else "B")
        self._unsent.append(
            greeting._request.to_binary(order, 11, 0, AUTHORIZATION if cookie else b"", cookie)
        )
        self._flush()
        head = self._parsed(greeting._reply, self._take(8))
        body = self._take(4 * head["additional_length"])
        if head["status"] != _ACCEPTED:
            reason = body.decode(errors="replace").strip("\0\n ")
            raise Refused(f"The X server refused the connection: {reason:.200}")
        return self._parsed(greeting._success_reply, body)

    def _parsed(self, layout: Any, data: bytes) -> Fields:
        fields: Fields = layout.parse_binary(data, self, rawdict=True)[0]
        return fields

    def _next_message(self) -> bytes:
        """Only whole ones are taken, so that Ctrl+C leaves the connection fit for tidying up."""
        self._receive(_MESSAGE_SIZE)
        words = int.from_bytes(self._received[4:8], sys.byteorder) if self._received[0] == _REPLY else 0
        return self._take(_MESSAGE_SIZE + 4 * words)

    def _take(self, size: int) -> bytes:
        self._receive(size)
        taken = bytes(self._received[:size])
        del self._received[:size]
        return taken

    def _receive(self, size: int) -> None:
        while len(self._received) < size:
            try:
                self._received += (piece := self._socket.recv(1 << 16))
            except OSError as error:
                raise self._fault(error) from None
            if not piece:
                raise self._fault(EOFError())

    def _flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        try:
            self._socket.sendall(data)
        except OSError as error:
            raise self._fault(error) from None

    def _fault(self, error: Exception) -> XFault:
        self.is_broken = True
        if isinstance(error, TimeoutError):
            return XFault(f"The X server did not answer within {DEADLINE:g} s.")
        return Disconnected("The X server has ended.")


@lru_cache(4096)
def _encoded(kind: Any, /, **fields: int) -> bytes:
    """Nearly every request has been made before, and the library is slow to encode one."""
    return bytes(kind._request.to_binary(**fields))
