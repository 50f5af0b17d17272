"""What checkpoints ask of the call log, also those of tasks that cross apps."""

import datetime

from gui_gym import Evidence
from gui_gym.apps import World, added
from gui_gym.tasks.apps.contacts.evidence import reaches
from gui_gym.tasks.apps.dialer import DIALER
from gui_gym.tasks.apps.dialer.state import Call, Voicemail


def miss_call(state: World, number: str, minutes_ago: int = 1) -> Call:
    """For a task's `setup`: the only missed call that shows as a notification. Seeded calls are older."""
    telephone = DIALER.of(state)
    for call in telephone.calls.values():
        call.seen = True
    at = state.now - datetime.timedelta(minutes=minutes_ago)
    return telephone.add_call(number, "missed", at, seen=False)


def leave_voicemail(state: World, number: str, transcript: str, minutes_ago: int = 30) -> Voicemail:
    """For a task's `setup`: a new voicemail, which shows as a notification."""
    at = state.now - datetime.timedelta(minutes=minutes_ago)
    voicemail = DIALER.of(state).add_voicemail(number, transcript, at, 12 + minutes_ago % 17)
    voicemail.opened = False
    return voicemail


def new_call(evidence: Evidence, to: str) -> Call | None:
    """The one call that the episode placed, ended or not, if it went to this number or name."""
    calls = added(DIALER.of(evidence.start).calls, DIALER.of(evidence.state).calls)
    is_right = len(calls) == 1 and reaches(evidence.start, calls[0].number, to) and not calls[0].deleted
    return calls[0] if is_right else None
