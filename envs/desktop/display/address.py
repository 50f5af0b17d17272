"""Where a display is, and the cookie that lets us in."""

import contextlib
import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from pathlib import Path

from Xlib import xauth
from Xlib.error import XauthError

from gui_gym.core.errors import UsageError
from gui_gym.envs.desktop.wire import AUTHORIZATION, DEADLINE, XFault

_NAME = re.compile(r"(?:\[([0-9a-fA-F:.]{2,45})\]|([\w.-]{0,253})):(\d{1,5})(?:\.(\d{1,2}))?", re.ASCII)
_FIRST_PORT, _LAST_PORT = 6000, 65535
_ANY_HOST = 0xFFFF


@dataclass(frozen=True)
class Address:
    """With no `host`, the display is behind a socket of this machine."""

    name: str
    host: str
    number: int
    screen: int

    @classmethod
    def read(cls, name: object) -> "Address":
        parts = _NAME.fullmatch(name) if isinstance(name, str) else None
        if not parts or _FIRST_PORT + int(parts[3]) > _LAST_PORT:
            raise UsageError(f"display is a name such as ':1' or 'host:1', not {name!r:.100}.")
        host = parts[1] or parts[2]
        return cls(parts[0], "" if host == "unix" else host, int(parts[3]), int(parts[4] or 0))

    def connect(self) -> socket.socket:
        path, port = f"/tmp/.X11-unix/X{self.number}", _FIRST_PORT + self.number
        try:
            if self.host:
                connected = socket.create_connection((self.host, port), DEADLINE)
                connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return connected
            # In the order of every other X client, mss among them, so that all reach the same server.
            with contextlib.suppress(OSError):
                return _connected(f"\0{path}")
            return _connected(path)
        except (OSError, UnicodeError) as error:
            place = f"port {port} of {self.host}" if self.host else path
            raise XFault(f"No X server answers at {place}: {error}.") from None

    def cookie(self, connected: socket.socket) -> bytes:
        """Only one that is meant for this display, since whoever listens there gets to see it."""
        own = [(xauth.FamilyLocal, socket.gethostname().encode())]
        if self.host:
            peer = ipaddress.ip_address(connected.getpeername()[0])
            family = xauth.FamilyInternet if peer.version == 4 else xauth.FamilyInternetV6
            own = [(family, peer.packed), *own * peer.is_loopback]
        for family, host, number, scheme, cookie in _entries():
            is_for_the_host = family == _ANY_HOST or (family, host) in own
            if is_for_the_host and number in (b"", b"%d" % self.number) and scheme == AUTHORIZATION:
                return cookie
        return b""


def authority_file() -> Path:
    return Path(os.environ.get("XAUTHORITY") or os.path.expanduser("~/.Xauthority"))  # noqa: PTH111 - no home


def _entries() -> list[tuple[int, bytes, bytes, bytes, bytes]]:
    with contextlib.suppress(OSError, XauthError):
        if authority_file().stat().st_size:  # the library complains of an empty one, on standard output
            return list(xauth.Xauthority(authority_file()).entries)
    return []


def _connected(path: str) -> socket.socket:
    local = socket.socket(socket.AF_UNIX)
    try:
        local.settimeout(DEADLINE)
        local.connect(path)
    except OSError:
        local.close()
        raise
    return local
