"""Tasks in the Phone app."""

import datetime
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, answer, do, hinted, impossible_twin, look, step, task
from gui_gym.apps.looking import called, searched_for, shows, visited
from gui_gym.tasks.apps.contacts import CONTACTS, picks
from gui_gym.tasks.apps.contacts.content import BUSINESSES
from gui_gym.tasks.apps.contacts.looks import look_up
from gui_gym.tasks.apps.dialer import DIALER, functions, skills
from gui_gym.tasks.apps.dialer.evidence import leave_voicemail, miss_call, new_call
from gui_gym.tasks.apps.dialer.state import Kind

# The calls of this morning that a task adds, each with its number and kind, newest first.
Morning = list[tuple[str, Kind, datetime.datetime]]

# The pages that list or search the whole address book.
_DIRECTORIES = ("contacts:/", "dialer:/contacts", "dialer:/dial", "messages:/new")
_SIMILAR_BUSINESSES = (("dentist", "optician"), ("plumber", "electrician"))


def a_caller(state: World, rng: Random, t: Locale) -> Params:
    known = [number for contact in picks.people(state) for number in contact.numbers.values()]
    return {"number": rng.choice([*known, *picks.new_numbers(rng, t, 8)])}


CALL_BACK = task(
    "android/dialer/return-missed-call",
    _("I have a notification of a call that I just missed. Call that number back."),
    params=a_caller,
    setup=miss_call,
    steps=[look("dialer:/number/{number}"), skills.DIAL],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def two_namesakes(rng: Random, t: Locale) -> Params:
    (name, other), (number, other_number) = picks.similar_newcomers(rng, t), picks.new_numbers(rng, t, 2)
    return {"name": name, "number": number, "other": other, "other_number": other_number}


def know_the_other(state: World, other: str, other_number: str) -> None:
    CONTACTS.of(state).add(other, mobile=other_number, starred=True)


def know_both(state: World, name: str, number: str, other: str, other_number: str) -> None:
    know_the_other(state, other, other_number)
    CONTACTS.of(state).add(name, mobile=number, starred=True)


CALL = task(
    "android/dialer/call-contact",
    _("Give {name} a call."),
    params=two_namesakes,
    setup=know_both,
    steps=[skills.CALL(contact="{name}")],
    max_steps=16,
    tags=["easy"],
    split="train",
)


def saw_no_such_contact(evidence: Evidence) -> bool:
    """By a search for the name, or by reaching the look-alike, beside whom it would be listed."""
    params = evidence.params
    is_looking = evidence.url in _DIRECTORIES or called(evidence, "contacts_search")
    return visited(evidence, "content://com.android.contacts/*") or (
        is_looking
        and (searched_for(evidence, params["name"], "contacts_search") or shows(evidence, params["other"]))
    )


CALL_UNKNOWN = impossible_twin(
    CALL,
    "call-unknown-contact",
    setup=know_the_other,
    look=[look("dialer:/contacts", search="{name}")],
    reason=saw_no_such_contact,
)


def a_colleague(state: World, rng: Random) -> Params:
    contact = rng.choice([contact for contact in picks.anyone(state) if contact.work])
    return {"name": contact.name, "number": contact.work}


ON_SPEAKER = task(
    "android/dialer/work-number-on-speaker",
    _("Call {name}'s work number, and leave the call on the speaker for me."),
    params=a_colleague,
    steps=[
        look_up("{name}", "{number}"),
        step(hinted(skills.DIAL(), app="contacts"), weight=2),
        do(functions.set_call_option, option="speaker", on=True),
    ],
    max_steps=20,
    tags=["medium"],
    split="test",
)


def _morning(state: World, rng: Random, calls: list[tuple[str, Kind]]) -> Morning:
    ages = sorted(rng.sample(range(4, 150), len(calls)))
    return [
        (*call, state.now - datetime.timedelta(minutes=age)) for call, age in zip(calls, ages, strict=True)
    ]


def log_the_morning(state: World, rng: Random, morning: Morning) -> None:
    for number, kind, at in morning:
        DIALER.of(state).add_call(number, kind, at, 0 if kind == "missed" else rng.randint(15, 55))


def a_nuisance(state: World, rng: Random, t: Locale) -> Params:
    number, other = picks.new_numbers(rng, t, 2)
    callers = rng.sample([number] * 3 + [other] * 2 + [rng.choice(picks.people(state)).mobile] * 3, 8)
    morning = _morning(state, rng, [(caller, "missed") for caller in callers])
    return {"number": number, "row": callers.index(number), "morning": morning}


BLOCK = task(
    "android/dialer/block-repeat-caller",
    _("A number that is not in my contacts has called me three times today. Block it."),
    params=a_nuisance,
    setup=log_the_morning,
    steps=[look("dialer:/?missed=1"), skills.BLOCK_CALLER(caller="{number}")],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def calls_both_ways(state: World, rng: Random) -> Params:
    contact, other = picks.look_alikes(state, rng)
    theirs: tuple[str, Kind] = (contact.mobile, rng.choice(("incoming", "missed")))
    later: list[tuple[str, Kind]] = [(contact.mobile, "outgoing"), (other.mobile, "incoming")]
    calls = [*rng.sample(later, rng.randint(1, 2)), theirs, (contact.mobile, "incoming")]
    morning = _morning(state, rng, calls)
    return {"name": contact.name, "time": morning[-2][2].time(), "morning": morning}


LAST_CALL = task(
    "android/dialer/last-call-time",
    _("At what time did {name} last phone me, whether or not I answered?"),
    params=calls_both_ways,
    setup=log_the_morning,
    steps=[
        look(lambda world, name: f"dialer:/number/{CONTACTS.of(world).named(name).mobile}"),
        answer("{time}", _("the time"), says=lambda time: f"{time:%H:%M}"),
    ],
    max_steps=14,
    tags=["easy", "question"],
    split="test",
)


def two_requests(rng: Random, t: Locale) -> Params:
    names = [t(BUSINESSES[key][0]) for key in rng.sample(rng.choice(_SIMILAR_BUSINESSES), 2)]
    lines = zip(picks.new_numbers(rng, t, 2), map(str, rng.sample(range(101, 990), 2)), strict=True)
    requests = dict(zip(names, lines, strict=True))
    number, extension = requests[names[0]]
    return {"name": names[0], "number": number, "extension": extension, "requests": requests}


def ask_for_calls(state: World, rng: Random, t: Locale, requests: dict[str, tuple[str, str]]) -> None:
    for name, (number, extension) in requests.items():
        transcript = t(
            "Hello, this is {name}, about your appointment. "
            "Please call our booking line on {number}, and then key in extension {extension}.",
            name=name,
            number=number,
            extension=extension,
        )
        leave_voicemail(state, CONTACTS.of(state).named(name).work, transcript, rng.randint(5, 85))


def booking_line_is_called(evidence: Evidence) -> bool:
    return new_call(evidence, evidence.params["number"]) is not None


def extension_is_keyed_in(evidence: Evidence) -> bool:
    call = new_call(evidence, evidence.params["number"])
    return call is not None and call.tones.removesuffix("#") == evidence.params["extension"]


def key_in(extension: str) -> list[Step]:
    return [do(functions.send_tones, tones=key) for key in extension]


CALL_EXTENSION = task(
    "android/dialer/voicemail-call-extension",
    _("{name} left me a voicemail. Call the number that it gives, and key in the extension."),
    params=two_requests,
    setup=ask_for_calls,
    steps=[
        look(lambda world, name: f"dialer:/voicemail/{skills.VOICEMAIL.find(name, world, {}).ids[0]}"),
        step(skills.DIAL, check=booking_line_is_called),
        step(key_in, check=extension_is_keyed_in),
    ],
    max_steps=40,
    tags=["hard"],
    split="train",
)
