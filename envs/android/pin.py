"""The system's sheet that asks for the PIN before a control of a hard world makes a payment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gui_gym.envs.android.session import Focus, PhoneSession, Popup
from gui_gym.envs.shared.apps.intents import Intent

SHEET, FIELD = "pin", "system_pin"


@dataclass(frozen=True)
class Payment:
    """The arguments with which `Phone.perform` goes on once the PIN is right."""

    intents: Sequence[Intent]
    arguments: Mapping[str, Any] | None
    keep_popup: bool


def ask(session: PhoneSession, payment: Payment) -> None:
    session.overlay = Popup(SHEET, {"payment": payment})
    session.focus = Focus(FIELD, 0, 0, keyboard="")  # the sheet has its own keys


def waiting(session: PhoneSession) -> Payment | None:
    """The payment that the open sheet is for."""
    sheet = session.overlay
    return sheet.values["payment"] if sheet and sheet.name == SHEET else None


def confirmed(session: PhoneSession) -> Payment | None:
    """Judge what has been entered. All digits close the sheet if they are right, and else clear it."""
    if not ((sheet := session.overlay) and (payment := waiting(session))):
        return None
    pin, entered = session.world.t.pin, "".join(filter(str.isdecimal, sheet.drafts[FIELD]))
    if entered == pin:
        session.overlay = session.focus = None
        return payment
    is_wrong = len(entered) >= len(pin)
    sheet.drafts |= {FIELD: "" if is_wrong else entered, "is_wrong": is_wrong}
    return None
