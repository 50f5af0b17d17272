"""Tasks that take a fact from Pipit Chat to the calendar."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, people, question, same_text
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, moves, picks
from gui_gym.tasks.apps.calendar.content import RESTAURANTS
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Event
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat import moves as chat


def a_dinner(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    name = rng.choice(people.friends(t)[2:]).name
    start = picks.a_free_start(state, rng, HOUR * 2, (18, 19))
    title = t("Dinner with {name}", name=name)
    return {"name": name, "title": title, "start": start, "place": t(*rng.choice(RESTAURANTS))}


def invite_to_dinner(
    state: World, rng: Random, t: Locale, name: str, start: datetime.datetime, place: str
) -> None:
    day, time = picks.day_in_words(start.date(), t), picks.time_in_words(start, t)
    first = picks.time_in_words(start + MINUTE * rng.choice((-45, -30, 30, 45)), t)
    other = rng.choice([t(*each) for each in RESTAURANTS if t(*each) != place])
    lines = [
        t("Dinner is on {day}. I'll try {other} for {first}.", day=day, other=other, first=first),
        t("They were full, so I booked {place} instead.", place=place),
        t("Same day, but the table is for {time}.", time=time),
        t("See you there!"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def _dinner(evidence: Evidence) -> Event | None:
    start = evidence.params["start"]
    return new_event(evidence, evidence.params["title"], start, start + HOUR * 2, location=None)


def dinner_is_booked(evidence: Evidence) -> bool:
    return _dinner(evidence) is not None


def has_the_restaurant(evidence: Evidence) -> bool:
    event = _dinner(evidence)
    return event is not None and same_text(event.location, evidence.params["place"])


def book_dinner(
    screen: PhoneScreen, t: Locale, name: str, title: str, start: datetime.datetime, place: str
) -> Moves:
    yield from chat.open_chat(screen, t, name)
    yield from moves.create(screen, t, title, start, start + HOUR * 2, location=place)
    yield actions.done()


DINNER = TaskSpec(
    "android/calendar/dinner-from-chat",
    _(
        '{name} wrote to me on Pipit Chat about our dinner. Add it to my calendar as "{title}", '
        "two hours long, with the restaurant's name as the location, and no guests or notes."
    ),
    params=a_dinner,
    setup=invite_to_dinner,
    checkpoints=[Checkpoint(dinner_is_booked, 2), Checkpoint(has_the_restaurant)],
    free_fields=[ANY_CALENDAR],
    oracle=book_dinner,
    max_steps=52,
    tags=["hard", "cross-app"],
    split="train",
)


def a_clash(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    events = [each for each in picks.coming_events(state) if each.calendar_id == "work"]
    event = rng.choice([event for event in events if picks.is_plain(state, event.day)])
    name = rng.choice(
        [each for each in people.colleagues(t) if each.email not in (event.organizer, *event.guests)]
    ).name
    return {"name": name, "title": event.title, "call": event.start + MINUTE * 15}


def propose_a_call(state: World, t: Locale, name: str, call: datetime.datetime) -> None:
    day, time = picks.day_in_words(call.date(), t), picks.time_in_words(call, t)
    lines = [
        t("Could we have a ten-minute call on {day} at {time}?", day=day, time=time),
        t("It's about the new starters."),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def clash_is_named(evidence: Evidence) -> bool:
    rivals = [event.title for event in CALENDAR.of(evidence.start).events.values()]
    return answers.text(evidence.answer, evidence.params["title"], rivals)


def find_the_clash(screen: PhoneScreen, t: Locale, name: str, call: datetime.datetime, title: str) -> Moves:
    yield from chat.open_chat(screen, t, name)
    yield from moves.open_day(screen, t, call.date())
    yield from screen.reveal(title)
    yield actions.done(title)


WHAT_CLASHES = TaskSpec(
    "android/calendar/what-clashes",
    question(
        _(
            "On Pipit Chat, {name} has suggested a time for a call. Which event in my calendar does it "
            "clash with?"
        ),
        _("its title"),
    ),
    params=a_clash,
    setup=propose_a_call,
    checkpoints=[Checkpoint(clash_is_named)],
    oracle=find_the_clash,
    max_steps=26,
    tags=["medium", "cross-app", "question"],
    split="test",
)

TASKS = [DINNER, WHAT_CLASHES]
