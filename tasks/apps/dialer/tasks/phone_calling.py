"""Tasks about calls and their history."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, impossible_twin, question
from gui_gym.apps.looking import called, searched_for, shows, visited
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS, picks
from gui_gym.tasks.apps.contacts.moves import open_contact
from gui_gym.tasks.apps.dialer import DIALER, moves
from gui_gym.tasks.apps.dialer.evidence import miss_call, new_call
from gui_gym.tasks.apps.dialer.state import Kind

# The calls of this morning that a task adds, each with its number and kind, newest first.
Morning = list[tuple[str, Kind, datetime.datetime]]

# The pages that list or search the whole address book.
_DIRECTORIES = ("contacts:/", "dialer:/contacts", "dialer:/dial", "messages:/new")


def number_is_called(evidence: Evidence) -> bool:
    call = new_call(evidence, evidence.params["number"])
    return call is not None and not call.tones


def a_caller(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    known = [number for contact in picks.people(state) for number in contact.numbers.values()]
    return {"number": rng.choice([*known, *picks.new_numbers(rng, t, 8)])}


def miss_their_call(state: World, number: str) -> None:
    miss_call(state, number, minutes_ago=1)


def call_back(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.open_shade()
    yield from screen.click(t("Missed call"))
    yield from screen.click(t("Call"))
    yield actions.done()


CALL_BACK = TaskSpec(
    "android/dialer/return-missed-call",
    _("I have a notification of a call that I just missed. Call that number back."),
    params=a_caller,
    setup=miss_their_call,
    checkpoints=[Checkpoint(number_is_called)],
    oracle=call_back,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def two_namesakes(rng: Random, t: Locale) -> dict[str, Any]:
    (name, other), (number, other_number) = picks.similar_newcomers(rng, t), picks.new_numbers(rng, t, 2)
    return {"name": name, "number": number, "other": other, "other_number": other_number}


def know_the_other(state: World, other: str, other_number: str) -> None:
    CONTACTS.of(state).add(other, mobile=other_number, starred=True)


def know_both(state: World, name: str, number: str, other: str, other_number: str) -> None:
    know_the_other(state, other, other_number)
    CONTACTS.of(state).add(name, mobile=number, starred=True)


def call_favourite(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_tab(screen, t, "favourites")
    yield from screen.click(name)
    yield actions.done()


CALL = TaskSpec(
    "android/dialer/call-contact",
    _("Give {name} a call."),
    params=two_namesakes,
    setup=know_both,
    checkpoints=[Checkpoint(number_is_called)],
    oracle=call_favourite,
    max_steps=16,
    tags=["easy"],
    split="train",
)


def search_contacts(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    yield from moves.open_tab(screen, t, "contacts")
    yield from screen.fill(t("Search contacts"), name)


def saw_no_such_contact(evidence: Evidence) -> bool:
    """By a search for the name, or by reaching the look-alike, beside whom it would be listed."""
    params = evidence.params
    is_looking = evidence.url in _DIRECTORIES or called(evidence, "contacts_search")
    return visited(evidence, "content://com.android.contacts/*") or (
        is_looking
        and (searched_for(evidence, params["name"], "contacts_search") or shows(evidence, params["other"]))
    )


CALL_UNKNOWN = impossible_twin(
    CALL, "call-unknown-contact", setup=know_the_other, look=search_contacts, reason=saw_no_such_contact
)


def a_colleague(state: World, rng: Random) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if contact.work])
    return {"name": contact.name, "number": contact.work}


def speaker_is_on(evidence: Evidence) -> bool:
    return DIALER.of(evidence.state).options.speaker


def call_on_speaker(screen: PhoneScreen, t: Locale, name: str, number: str) -> Moves:
    yield from open_contact(screen, t, name)
    yield from screen.click(number)
    yield from screen.click(t("Speaker"))
    yield actions.done()


ON_SPEAKER = TaskSpec(
    "android/dialer/work-number-on-speaker",
    _("Call {name}'s work number, and leave the call on the speaker for me."),
    params=a_colleague,
    checkpoints=[Checkpoint(number_is_called, 2), Checkpoint(speaker_is_on, requires=[number_is_called])],
    oracle=call_on_speaker,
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


def a_nuisance(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    number, other = picks.new_numbers(rng, t, 2)
    callers = rng.sample([number] * 3 + [other] * 2 + [rng.choice(picks.people(state)).mobile] * 3, 8)
    morning = _morning(state, rng, [(caller, "missed") for caller in callers])
    return {"number": number, "row": callers.index(number), "morning": morning}


def number_is_blocked(evidence: Evidence) -> bool:
    return DIALER.of(evidence.state).is_blocked(evidence.params["number"])


def block(screen: PhoneScreen, t: Locale, number: str, row: int) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(t(_("Missed", "recents")), role="button")
    yield from screen.click(number, css=f":nth-child({row + 1} of .scroll > .row)")
    yield from screen.click(t("Block number"))
    yield actions.done()


BLOCK = TaskSpec(
    "android/dialer/block-repeat-caller",
    _("A number that is not in my contacts has called me three times today. Block it."),
    params=a_nuisance,
    setup=log_the_morning,
    checkpoints=[Checkpoint(number_is_blocked)],
    oracle=block,
    max_steps=20,
    tags=["medium"],
    split="train",
)


def calls_both_ways(state: World, rng: Random) -> dict[str, Any]:
    contact, other = picks.look_alikes(state, rng)
    theirs: tuple[str, Kind] = (contact.mobile, rng.choice(("incoming", "missed")))
    later: list[tuple[str, Kind]] = [(contact.mobile, "outgoing"), (other.mobile, "incoming")]
    calls = [*rng.sample(later, rng.randint(1, 2)), theirs, (contact.mobile, "incoming")]
    morning = _morning(state, rng, calls)
    return {"name": contact.name, "time": morning[-2][2].time(), "morning": morning}


def time_is_told(evidence: Evidence) -> bool:
    return answers.time(evidence.answer, evidence.params["time"])


def read_history(screen: PhoneScreen, t: Locale, name: str, time: datetime.time) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from moves.click_first(screen, name)
    yield actions.done(f"{time:%H:%M}")


LAST_CALL = TaskSpec(
    "android/dialer/last-call-time",
    question(_("At what time did {name} last phone me, whether or not I answered?"), _("the time")),
    params=calls_both_ways,
    setup=log_the_morning,
    checkpoints=[Checkpoint(time_is_told)],
    oracle=read_history,
    max_steps=14,
    tags=["easy", "question"],
    split="test",
)

TASKS = [CALL_BACK, CALL, CALL_UNKNOWN, ON_SPEAKER, BLOCK, LAST_CALL]
