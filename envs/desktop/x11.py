"""The few X requests that the desktop makes.

python-xlib takes its address and cookie from the process's environment, waits with no deadline, and fails
once the process has 1,024 files open. None of that suits many private servers in one process.
"""

import socket
import struct
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from gui_gym.core.errors import BackendError
from gui_gym.envs.desktop.bubblewrap import short_name

AUTHORIZATION = b"MIT-MAGIC-COOKIE-1"
DEADLINE = 20.0

_REPLY, _ERROR = 1, 0
_INTERN_ATOM, _GET_PROPERTY, _SEND_EVENT, _QUERY_POINTER, _GET_INPUT_FOCUS = 16, 20, 25, 38, 43
_QUERY_EXTENSION, _CHANGE_KEYBOARD_MAPPING, _GET_KEYBOARD_MAPPING = 98, 100, 101
_QUERY_TREE = 15
_XTEST_FAKE_INPUT, _XTEST_GRAB_CONTROL = 2, 3
_DAMAGE_QUERY_VERSION, _DAMAGE_CREATE, _DAMAGE_SUBTRACT, _DAMAGE_NON_EMPTY = 0, 1, 3, 3
_CLIENT_MESSAGE, _TO_WINDOW_MANAGER = 33, 0x180000
_MAX_PROPERTY_WORDS = 1024


class Input(IntEnum):
    KEY_PRESS = 2
    KEY_RELEASE = 3
    BUTTON_PRESS = 4
    BUTTON_RELEASE = 5
    MOTION = 6


class XFault(BackendError):
    """The server cannot be reached."""


class Disconnected(XFault):
    """The server has closed the connection, or has ended."""


class XConnection:
    def __init__(self, path: Path, cookie: bytes) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(DEADLINE)
        self._unsent: list[bytes] = []
        self._is_damaged = False
        try:
            with short_name(path) as name:
                self._socket.connect(name)
        except OSError:
            self._socket.close()
            raise Disconnected("The X server has ended.") from None
        greeting = struct.pack("<cxHHHHxx", b"l", 11, 0, len(AUTHORIZATION), len(cookie))
        self._unsent.append(greeting + _padded(AUTHORIZATION) + _padded(cookie))
        self._flush()
        accepted, words = struct.unpack("<B5xH", self._read(8))
        setup = self._read(4 * words)
        if not accepted:
            raise XFault(f"The X server refused the connection: {setup.decode(errors='replace')}")
        self._damage, vendor_size, formats = struct.unpack_from("<4xI8xH3xB", setup)
        self.root: int = struct.unpack_from("<I", setup, 32 + vendor_size + -vendor_size % 4 + 8 * formats)[0]
        credentials = self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        self.server_pid: int = struct.unpack("iII", credentials)[0]
        self._xtest, _ = self._extension(b"XTEST")
        # A program that grabs the server must not be able to hang the env.
        self._request(self._xtest, _XTEST_GRAB_CONTROL, b"\1")
        self._damage_code, self._damage_event = self._extension(b"DAMAGE")
        self._call(self._damage_code, _DAMAGE_QUERY_VERSION, struct.pack("<II", 1, 1))
        watched = struct.pack("<IIB", self._damage, self.root, _DAMAGE_NON_EMPTY)
        self._request(self._damage_code, _DAMAGE_CREATE, watched)

    def send_input(self, kind: Input, detail: int = 0, x: int = 0, y: int = 0, delay_ms: int = 0) -> None:
        """Queue an event. It goes out with the next request that has a reply, such as `sync`."""
        event = struct.pack("<BBxxII8xhh8x", kind, detail, delay_ms, self.root, x, y)
        self._request(self._xtest, _XTEST_FAKE_INPUT, event)

    def sync(self) -> None:
        self._call(_GET_INPUT_FOCUS)

    def take_damage(self) -> bool:
        """Whether anything was drawn since the last call."""
        self._request(self._damage_code, _DAMAGE_SUBTRACT, struct.pack("<III", self._damage, 0, 0))
        self.sync()
        was_damaged, self._is_damaged = self._is_damaged, False
        return was_damaged

    def is_caps_locked(self) -> bool:
        reply = self._call(_QUERY_POINTER, 0, struct.pack("<I", self.root))
        return bool(struct.unpack_from("<H", reply, 24)[0] & 2)

    def pointed_child(self, window: int) -> int:
        """Its child that the pointer is in, or 0."""
        reply = self._call(_QUERY_POINTER, 0, struct.pack("<I", window))
        return struct.unpack_from("<I", reply, 12)[0] if reply[0] == _REPLY else 0

    def has_type(self, window: int, *types: str) -> bool:
        stated = self.numbers(window, "_NET_WM_WINDOW_TYPE")
        return bool(stated) and any(self._atom(f"_NET_WM_WINDOW_TYPE_{name}") in stated for name in types)

    def keysyms(self, keycodes: range) -> dict[int, tuple[int, ...]]:
        """What each key types: plain, then with Shift."""
        reply = self._call(_GET_KEYBOARD_MAPPING, 0, bytes([keycodes.start, len(keycodes)]))
        rows = struct.iter_unpack(f"<{reply[1]}I", reply[32:])
        return {keycode: row[:2] for keycode, row in zip(keycodes, rows, strict=True)}

    def assign_keys(self, first_keycode: int, keysyms: Sequence[int]) -> None:
        rows = b"".join(struct.pack("<II", keysym, keysym) for keysym in keysyms)
        self._request(_CHANGE_KEYBOARD_MAPPING, len(keysyms), bytes([first_keycode, 2, 0, 0]) + rows)

    def property(self, window: int, name: str) -> bytes:
        """Empty if the window has no such property, or is gone."""
        asked = struct.pack("<5I", window, self._atom(name), 0, 0, _MAX_PROPERTY_WORDS)
        reply = self._call(_GET_PROPERTY, 0, asked)
        size = struct.unpack_from("<I", reply, 16)[0] * reply[1] // 8 if reply[0] == _REPLY else 0
        return reply[32 : 32 + size]

    def numbers(self, window: int, name: str) -> list[int]:
        value = self.property(window, name)
        return list(struct.unpack_from(f"<{len(value) // 4}I", value))

    def family(self, window: int) -> tuple[int, list[int]]:
        """Its parent, and its children from the bottom up."""
        reply = self._call(_QUERY_TREE, 0, struct.pack("<I", window))
        return struct.unpack_from("<I", reply, 12)[0], [
            child for (child,) in struct.iter_unpack("<I", reply[32:])
        ]

    def activate(self, window: int) -> None:
        """Ask the window manager to raise and focus a window, as its task list would."""
        event = struct.pack("<BBxxIII16x", _CLIENT_MESSAGE, 32, window, self._atom("_NET_ACTIVE_WINDOW"), 2)
        self._request(_SEND_EVENT, 0, struct.pack("<II", self.root, _TO_WINDOW_MANAGER) + event)
        self.sync()

    def close(self) -> None:
        self._socket.close()

    def _atom(self, name: str) -> int:
        reply = self._call(_INTERN_ATOM, 0, struct.pack("<Hxx", len(name)) + name.encode())
        return int(struct.unpack_from("<I", reply, 8)[0])

    def _extension(self, name: bytes) -> tuple[int, int]:
        """Its request code and its first event code."""
        reply = self._call(_QUERY_EXTENSION, 0, struct.pack("<Hxx", len(name)) + name)
        return reply[9], reply[10]

    def _request(self, code: int, detail: int = 0, body: bytes = b"") -> None:
        padded = _padded(body)
        self._unsent.append(struct.pack("<BBH", code, detail, 1 + len(padded) // 4) + padded)

    def _call(self, code: int, detail: int = 0, body: bytes = b"") -> bytes:
        """The reply to a request, or its error."""
        self._request(code, detail, body)
        self._flush()
        while True:
            message = self._read(32)
            if message[0] == _REPLY:
                return message + self._read(4 * struct.unpack_from("<I", message, 4)[0])
            if message[0] == _ERROR and message[10] == code:
                return message
            self._is_damaged |= message[0] == getattr(self, "_damage_event", None)

    def _flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        try:
            self._socket.sendall(data)
        except OSError as error:
            raise _fault(error) from None

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            try:
                data += (piece := self._socket.recv(size - len(data)))
            except OSError as error:
                raise _fault(error) from None
            if not piece:
                raise _fault(EOFError())
        return data


def _fault(error: Exception) -> XFault:
    if isinstance(error, TimeoutError):
        return XFault(f"The X server did not answer within {DEADLINE:g} s.")
    return Disconnected("The X server has ended.")


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)
