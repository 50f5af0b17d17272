"""Seeded calls and voicemail. All are at least a night old, so that what a task adds is the newest."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, everyone, friends, mobile_number
from gui_gym.tasks.apps.contacts.numbers import canonical, fictional_numbers
from gui_gym.tasks.apps.dialer.state import Blocked, Kind, Telephone

_CALLS, _DAYS = 17, 9
_KINDS: tuple[Kind, ...] = ("incoming", "outgoing", "missed")
# From the user's mother, a friend, a colleague and a stranger.
_VOICEMAILS = (
    _("It's only me. Nothing urgent, I just wanted to hear your voice."),
    _("Hey, I walked past our old school and thought of you. Talk soon!"),
    _("Hi, never mind my question, I found the file. See you at work."),
    _("This is the library. The book that you reserved has come in."),
)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Telephone:
    telephone, midnight = Telephone(), datetime.datetime.combine(now, datetime.time(), now.tzinfo)
    # A daytime hour of its own for each.
    slots = (divmod(slot, 12) for slot in rng.sample(range(_DAYS * 12), _CALLS + len(_VOICEMAILS)))
    times = (
        midnight + datetime.timedelta(days=-1 - day, hours=9 + hour, minutes=rng.randrange(60))
        for day, hour in slots
    )
    blocked, library, *strangers = fictional_numbers(rng, t, (808,), 4)
    known = [mobile_number(person.name, t) for person in rng.sample(everyone(t), 9)]
    for number in [*strangers, *known, *rng.choices(known, k=_CALLS - len(known) - len(strangers))]:
        kind = rng.choices(_KINDS, (3, 3, 1))[0]
        telephone.add_call(number, kind, next(times), 0 if kind == "missed" else rng.randint(20, 900))
    callers = friends(t)[0], rng.choice(friends(t)[2:]), rng.choice(colleagues(t))
    numbers = [*(mobile_number(person.name, t) for person in callers), library]
    for number, transcript in zip(numbers, _VOICEMAILS, strict=True):
        telephone.add_voicemail(number, t(transcript), next(times), rng.randint(8, 25))
    next(call for call in telephone.log() if call.kind == "missed").seen = False
    telephone.blocked[canonical(blocked)] = Blocked(blocked)
    return telephone
