"""Many D-Bus calls at once. The policy can reach this bus too, so nothing on it is trusted to answer."""

import contextlib
import itertools
import os
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jeepney import HeaderFields, Message, MessageType, Parser, message_bus

from gui_gym.envs.desktop.bubblewrap import short_name

_SILENCE = 5  # a program that is stopped must not cost us the answers of the others
_IN_FLIGHT = 200
_MAX_BYTES = 32 << 20


class Unreachable(Exception):
    """There is no bus to ask."""


class Bus:
    """After `seconds`, or too much data, every call gives None."""

    def __init__(self, seconds: float) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(seconds)
        self._parser, self._serials = Parser(), itertools.count(1)
        self._deadline, self._room = time.monotonic() + seconds, _MAX_BYTES

    @classmethod
    def of_sandbox(cls, path: Path, seconds: float) -> "Bus":
        bus = cls(seconds)
        with contextlib.suppress(OSError), short_name(path) as name:
            bus._greet(name, "ANONYMOUS", "gui-gym")
            bus._begin()
        return bus

    @classmethod
    def at_address(cls, address: str, seconds: float) -> "Bus":
        """A container's address may be that of another bus on this machine, so its id has to match too."""
        transport, _, listed = address.partition(";")[0].partition(":")
        parts = {key: unquote(value) for key, _, value in (each.partition("=") for each in listed.split(","))}
        if transport != "unix" or not {"path", "abstract"} & set(parts):
            raise Unreachable(f"Its accessibility bus, {address!r:.200}, is not behind a local socket.")
        bus, name = cls(seconds), parts.get("path") or f"\0{parts.get('abstract')}"
        try:
            answer = bus._greet(name, "EXTERNAL", str(os.geteuid()))
            if not answer.startswith("OK "):
                raise PermissionError("it belongs to another user")
            if "guid" in parts and answer != f"OK {parts['guid']}":
                raise ConnectionError("another bus is in its place")
            if not bus._begin():
                raise PermissionError("it does not let this user in")
        except (OSError, ValueError) as error:
            bus.close()
            raise Unreachable(f"Its accessibility bus, {address!r:.200}, is out of reach: {error}.") from None
        return bus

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

    def _greet(self, name: str, mechanism: str, identity: str) -> str:
        self._socket.connect(name)
        self._socket.sendall(f"\0AUTH {mechanism} {identity.encode().hex()}\r\n".encode())
        return self._socket.recv(256).decode(errors="replace").strip()

    def _begin(self) -> bool:
        self._socket.sendall(b"BEGIN\r\n")
        return bool(self.call([message_bus.Hello()])[0])

    def _receive(self) -> list[Message]:
        if (left := self._deadline - time.monotonic()) <= 0 or self._room <= 0:
            raise TimeoutError
        self._socket.settimeout(min(left, _SILENCE))
        if not (data := self._socket.recv(1 << 16)):
            raise ConnectionError
        self._room -= len(data)
        messages: list[Message] = self._parser.feed(data)
        return messages
