"""The call log, voicemail and blocked numbers."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import new_id
from gui_gym.tasks.apps.contacts.numbers import canonical

Kind = Literal["incoming", "outgoing", "missed"]


@dataclass
class Call:
    id: str
    number: str
    kind: Kind
    at: datetime.datetime
    seconds: int = 0
    tones: str = ""  # the keys pressed during it
    seen: bool = True
    # The record stays, since clearing the log does not undo a call.
    deleted: bool = False

    set_by_app = ("kind", "at", "seconds", "seen")


@dataclass
class Ongoing:
    call_id: str


@dataclass
class CallOptions:
    """Of the call in progress."""

    muted: bool = False
    speaker: bool = False
    held: bool = False


@dataclass
class Voicemail:
    id: str
    number: str
    transcript: str
    at: datetime.datetime
    seconds: int
    opened: bool = True


@dataclass
class Blocked:
    number: str


@dataclass
class Telephone:
    calls: dict[str, Call] = field(default_factory=dict)
    voicemails: dict[str, Voicemail] = field(default_factory=dict)
    blocked: dict[str, Blocked] = field(default_factory=dict)  # by the number's canonical form
    ongoing: Ongoing | None = None
    options: CallOptions = field(default_factory=CallOptions)

    def add_call(
        self, number: str, kind: Kind, at: datetime.datetime, seconds: int = 0, seen: bool = True
    ) -> Call:
        """Other apps and tasks put calls in this way. One that is not `seen` shows as a notification."""
        call = Call(new_id(self.calls, number, kind), number, kind, at, seconds, seen=seen)
        self.calls[call.id] = call
        return call

    def add_voicemail(self, number: str, transcript: str, at: datetime.datetime, seconds: int) -> Voicemail:
        """With the missed call that left it."""
        self.add_call(number, "missed", at)
        voicemail = Voicemail(new_id(self.voicemails, number), number, transcript, at, seconds)
        self.voicemails[voicemail.id] = voicemail
        return voicemail

    def log(self, number: str = "") -> list[Call]:
        """Newest first."""
        kept = [call for call in self.calls.values() if not call.deleted]
        shown = [call for call in kept if not number or canonical(call.number) == canonical(number)]
        return sorted(shown, key=lambda call: call.at, reverse=True)

    def is_blocked(self, number: str) -> bool:
        return canonical(number) in self.blocked
