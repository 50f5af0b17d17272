"""Many D-Bus calls at once. The policy can reach this bus too, so nothing on it is trusted to answer."""

import contextlib
import itertools
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jeepney import HeaderFields, Message, MessageType, Parser, message_bus

from gui_gym.envs.desktop.bubblewrap import short_name

_SILENCE = 5  # a program that is stopped must not cost us the answers of the others
_IN_FLIGHT = 200
_MAX_BYTES = 32 << 20


class Bus:
    """After `seconds`, or too much data, every call gives None."""

    def __init__(self, path: Path, seconds: float) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._parser, self._serials = Parser(), itertools.count(1)
        self._deadline, self._room = time.monotonic() + seconds, _MAX_BYTES
        with contextlib.suppress(OSError), short_name(path) as name:
            self._socket.settimeout(seconds)
            self._socket.connect(name)
            self._socket.sendall(b"\0AUTH ANONYMOUS %s\r\n" % b"gui-gym".hex().encode())
            self._socket.recv(256)
            self._socket.sendall(b"BEGIN\r\n")
        self.call([message_bus.Hello()])

    def call(self, messages: Sequence[Message]) -> list[Any]:
        """The value of each reply, a tuple where it has several, or None where there was an error."""
        replies: dict[int, Any] = {}
        serials = [next(self._serials) for _ in messages]
        with contextlib.suppress(OSError):
            for start in range(0, len(messages), _IN_FLIGHT):
                batch = dict(zip(serials[start:], messages[start : start + _IN_FLIGHT], strict=False))
                self._socket.sendall(b"".join(call.serialise(serial) for serial, call in batch.items()))
                while batch:
                    for reply in self._receive():
                        if batch.pop(serial := reply.header.fields.get(HeaderFields.reply_serial), None):
                            is_result = reply.header.message_type is MessageType.method_return
                            values: tuple[Any, ...] = reply.body if is_result else ()
                            replies[serial] = values[0] if len(values) == 1 else values or None
        return [replies.get(serial) for serial in serials]

    def close(self) -> None:
        self._socket.close()

    def _receive(self) -> list[Message]:
        if (left := self._deadline - time.monotonic()) <= 0 or self._room <= 0:
            raise TimeoutError
        self._socket.settimeout(min(left, _SILENCE))
        if not (data := self._socket.recv(1 << 16)):
            raise ConnectionError
        self._room -= len(data)
        messages: list[Message] = self._parser.feed(data)
        return messages
