"""Tell typing that went into a password field, from what Linux programs report over AT-SPI."""

import contextlib
import os
import threading
import time
from dataclasses import dataclass
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

# A program reports a key some time after it was pressed.
REPORT_SECONDS = 0.5

_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_REGISTRY = DBusAddress("/org/a11y/atspi/registry", "org.a11y.atspi.Registry", "org.a11y.atspi.Registry")
_CHANGES = MatchRule(type="signal", interface="org.a11y.atspi.Event.Object", member="TextChanged")
_PASSWORD_ROLE, _FIELD_ROLES, _MASKS = 40, (61, 79), set("•●∙*")  # AT-SPI's "text" and "entry"
_CALL_SECONDS, _LONGEST_INSERTION = 2, 1000


@dataclass(frozen=True)
class _Insertion:
    time: float
    text: str | None  # None in a password field


class PasswordWatch:
    """Notices typing in password fields.

    Where there is no accessibility bus, as on Windows and macOS, `is_on` is False and it sees nothing.
    """

    def __init__(self) -> None:
        self._insertions: list[_Insertion] = []
        self._is_closed = self.is_on = False
        with contextlib.suppress(OSError, KeyError, RuntimeError, ValueError, DBusErrorResponse):
            self._bus = open_dbus_connection(os.environ.get("AT_SPI_BUS_ADDRESS") or _bus_address())
            self._changes = self._bus.filter(_CHANGES, bufsize=10_000).queue
            _call(self._bus, message_bus.AddMatch(_CHANGES))
            # Programs send only the events that someone has asked for.
            _call(self._bus, new_method_call(_REGISTRY, "RegisterEvent", "s", ("object:text-changed",)))
            self.is_on = True
            threading.Thread(target=self._listen, daemon=True).start()

    def took(self, text: str, start: float, end: float) -> bool:
        """Whether a password field grew meanwhile, and no other field was seen to get this text.

        Times alone cannot tell a name from the password that follows it at once.
        """
        seen = [each.text for each in self._insertions if start <= each.time <= end]
        return None in seen and text not in "".join(filter(None, seen))

    def close(self) -> None:
        self._is_closed = True

    def _listen(self) -> None:
        with self._bus, contextlib.suppress(OSError):
            while not self._is_closed:
                with contextlib.suppress(TimeoutError):
                    self._note(self._bus.recv_until_filtered(self._changes, timeout=0.2))
        self.is_on = False

    def _note(self, change: Any) -> None:
        kind, _, _, (_, text), *_ = change.body
        if not kind.startswith("insert") or not (text and isinstance(text, str)):
            return
        now, fields = time.monotonic(), change.header.fields
        field = DBusAddress(
            fields[HeaderFields.path], fields[HeaderFields.sender], "org.a11y.atspi.Accessible"
        )
        # It counts as secret while its program is asked. A field that has closed is known by its dots.
        self._insertions.append(_Insertion(now, None))
        role = None
        with contextlib.suppress(DBusErrorResponse, TimeoutError):
            (role,) = _call(self._bus, new_method_call(field, "GetRole"))
        if role != _PASSWORD_ROLE and set(text) - _MASKS:
            # A page's own words, which may hold the password's by chance, do not show what was typed.
            self._insertions[-1] = _Insertion(now, text[:_LONGEST_INSERTION] if role in _FIELD_ROLES else "")


def _bus_address() -> str:
    with open_dbus_connection("SESSION") as session:
        return str(_call(session, new_method_call(_LAUNCHER, "GetAddress"))[0])


def _call(bus: Any, message: Any) -> Any:
    return unwrap_msg(bus.send_and_get_reply(message, timeout=_CALL_SECONDS))
