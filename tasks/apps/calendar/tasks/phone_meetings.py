"""Tasks that answer invitations, and questions about the calendar."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, people, question
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, moves, picks
from gui_gym.tasks.apps.calendar.state import MINUTE, Event, Response

_CLASHES = (("Boiler service", "燃气检修"), ("Furniture delivery", "家具送货"), ("Blood test", "抽血化验"))


def _todays_meetings(state: World) -> list[Event]:
    return [event for event in CALENDAR.of(state).between(state.now.date(), state.now.date()) if event.guests]


def _response(evidence: Evidence, event_id: str) -> Response:
    return CALENDAR.of(evidence.state).events[event_id].response


def an_invitation(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event, response = rng.choice(_todays_meetings(state)), rng.choice(("yes", "no"))
    verb = t("Accept") if response == "yes" else t("Decline")
    return {"id": event.id, "title": event.title, "response": response, "verb": verb}


def invite_the_user(state: World) -> None:
    for event in _todays_meetings(state):
        event.organizer, event.response = event.guests.popitem()[0], "pending"


def is_answered(evidence: Evidence) -> bool:
    return bool(_response(evidence, evidence.params["id"]) == evidence.params["response"])


def _answer(screen: PhoneScreen, t: Locale, title: str, response: str) -> Moves:
    yield from screen.click(title)
    yield from screen.click(t("Yes") if response == "yes" else t("No"))


def respond(screen: PhoneScreen, t: Locale, title: str, response: str) -> Moves:
    yield from moves.open_calendar(screen, t)
    yield from _answer(screen, t, title, response)
    yield actions.done()


RESPOND = TaskSpec(
    "android/calendar/respond",
    _('{verb} the calendar invitation to today\'s "{title}".'),
    params=an_invitation,
    setup=invite_the_user,
    checkpoints=[Checkpoint(is_answered)],
    oracle=respond,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def the_invitations(state: World, rng: Random) -> dict[str, Any]:
    pending = [event for event in picks.coming_events(state) if event.response == "pending"]
    pending.sort(key=lambda event: event.start)
    clashing = rng.choice(pending)
    return {
        "id": clashing.id,
        "others": [event.id for event in pending if event is not clashing],
        "replies": {event.title: "no" if event is clashing else "yes" for event in pending},
    }


def book_over_one(state: World, rng: Random, t: Locale, id: str, others: list[str]) -> None:
    """Another gets a neighbour that ends shortly before it, and so does not clash."""
    agenda, (clash, neighbour) = CALENDAR.of(state), rng.sample(_CLASHES, 2)
    start = agenda.events[id].start + MINUTE * 15
    agenda.add(t(*clash), start, start + MINUTE * 30)
    for start in (agenda.events[key].start - MINUTE * 45 for key in rng.sample(others, len(others))):
        if picks.is_free(state, start, start + MINUTE * 30):
            agenda.add(t(*neighbour), start, start + MINUTE * 30)
            break


def clash_is_declined(evidence: Evidence) -> bool:
    return _response(evidence, evidence.params["id"]) == "no"


def the_rest_is_accepted(evidence: Evidence) -> bool:
    return all(_response(evidence, key) == "yes" for key in evidence.params["others"])


def accepted_so_far(evidence: Evidence) -> list[str]:
    events = CALENDAR.of(evidence.state).events
    accepted = (key for key in evidence.params["others"] if key in events and events[key].response == "yes")
    return [f"calendar.events[{key}].response" for key in accepted]


def answer_all(screen: PhoneScreen, t: Locale, replies: dict[str, str]) -> Moves:
    yield from moves.open_calendar(screen, t)
    for title, response in replies.items():
        yield from moves.go_up(screen, t)
        yield from _answer(screen, t, title, response)
    yield actions.done()


ANSWER_ALL = TaskSpec(
    "android/calendar/answer-invitations",
    _(
        "Answer every calendar invitation that I have not answered yet: decline it if it overlaps "
        "another event of mine, and accept it otherwise. All-day events do not count."
    ),
    params=the_invitations,
    setup=book_over_one,
    checkpoints=[Checkpoint(clash_is_declined), Checkpoint(the_rest_is_accepted, 2)],
    allowed_side_effects=[accepted_so_far],
    oracle=answer_all,
    max_steps=50,
    tags=["hard"],
    split="train",
)


def a_refusal(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event, invited = rng.choice(picks.coming_meetings(state)), rng.sample(people.colleagues(t), 5)
    responses = rng.sample(["yes", "yes", "maybe", "pending", "no"], len(invited))
    guests = {person.email: response for person, response in zip(invited, responses, strict=True)}
    return {
        "id": event.id,
        "title": event.title,
        "guests": guests,
        "name": invited[responses.index("no")].name,
    }


def set_the_guests(state: World, id: str, guests: dict[str, Response]) -> None:
    CALENDAR.of(state).events[id].guests = dict(guests)


def decliner_is_named(evidence: Evidence) -> bool:
    rivals = [person.name for person in people.everyone(evidence.start.t)]
    return answers.text(evidence.answer, evidence.params["name"], rivals)


def read_guests(screen: PhoneScreen, t: Locale, title: str, name: str) -> Moves:
    yield from moves.open_event(screen, t, title)
    yield from screen.reveal(name)
    yield actions.done(name)


WHO_DECLINED = TaskSpec(
    "android/calendar/who-declined",
    question(_('Which guest has declined my calendar event "{title}"?'), _("their full name")),
    params=a_refusal,
    setup=set_the_guests,
    checkpoints=[Checkpoint(decliner_is_named)],
    oracle=read_guests,
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)


def a_busy_day(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Its last event is no series, whose hours are the same for every seed."""
    plans = [
        CALENDAR.of(state).between(day, day) for day in picks.coming_days(state) if picks.is_plain(state, day)
    ]
    plans = [events for events in plans if events and events[-1].repeat == "none"]
    last = rng.choice([events for events in plans if len(events) > 1] or plans)[-1]
    words = {"day": picks.day_in_words(last.day, t), "time": picks.time_in_words(last.end, t)}
    return {"date": last.day, "title": last.title, "end": last.end, **words}


def end_is_told(evidence: Evidence) -> bool:
    return answers.time(evidence.answer, evidence.params["end"].time(), ignore=[evidence.params["title"]])


def read_the_day(screen: PhoneScreen, t: Locale, date: datetime.date, title: str, time: str) -> Moves:
    yield from moves.open_day(screen, t, date)
    yield from screen.click(title)
    yield actions.done(time)


DAY_ENDS = TaskSpec(
    "android/calendar/day-ends",
    question(_("At what time does the last event in my calendar on {day} end?"), _("the time")),
    params=a_busy_day,
    checkpoints=[Checkpoint(end_is_told)],
    oracle=read_the_day,
    max_steps=20,
    tags=["medium", "question"],
    split="test",
)

TASKS = [RESPOND, ANSWER_ALL, WHO_DECLINED, DAY_ENDS]
