"""What tasks draw from the agenda, and how their instructions word it."""

import datetime
from collections.abc import Sequence
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, World, _, same_text
from gui_gym.tasks.apps.bulk import named_once
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.functions import list_events
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, Event, Response, at, days_from

# In the `topic` of a time that the user knows, for a question such as "Is it at 10 AM?".
GUESSED_TIME = r"\d ?[ap]\.?m|\d:\d\d|o'clock|\d ?点"
# The values of a skill for the parameters `start` and `end`, which are datetimes.
START: dict[str, Any] = {"day": lambda start: start.date(), "start": lambda start: start.time()}
HOURS = START | {"end": lambda end: end.time()}
# Up to which hour each is said.
_PARTS_OF_THE_DAY = (
    (12, _("{time} AM")),
    (13, _("{time} PM", "noon")),
    (18, _("{time} PM")),
    (24, _("{time} PM", "evening")),
)


def day_in_words(day: datetime.date, t: Locale) -> str:
    return t(_("{weekday}, {date}", "picks"), weekday=t.weekday(day), date=t.date(day))


def time_in_words(when: datetime.datetime, t: Locale) -> str:
    words = next(words for before, words in _PARTS_OF_THE_DAY if when.hour < before)
    return t(words, time=f"{when.hour % 12 or 12}:{when.minute:02}")


def coming_days(state: World) -> list[datetime.date]:
    """Three weeks from tomorrow, all of which the schedule shows at first."""
    return days_from(state.now.date() + DAY, 21)


def coming_events(state: World) -> list[Event]:
    """Those after today that have a time of day and do not repeat. A title names each."""
    events = list(CALENDAR.of(state).events.values())
    if state.t.is_hard:
        last = state.now.date() + DAY * 22  # as far as the seeded ones go
        events = [each for each in named_once(events, lambda event: event.title) if each.day <= last]
    return [
        each for each in events if each.day > state.now.date() and not each.all_day and each.repeat == "none"
    ]


def coming_meetings(state: World) -> list[Event]:
    """The user's own, which they may edit."""
    return [event for event in coming_events(state) if event.guests and not event.organizer]


def is_plain(state: World, day: datetime.date) -> bool:
    """Whether the day has no all-day event, which would blur what is last on it, or free."""
    return not any(event.all_day for event in list_events(state, day))


def is_free(state: World, start: datetime.datetime, end: datetime.datetime) -> bool:
    events = CALENDAR.of(state).between(start.date(), end.date())
    return not any(event.start < end and start < event.end for event in events if not event.all_day)


def a_free_start(
    state: World, rng: Random, length: datetime.timedelta, hours: Sequence[int], avoid: Event | None = None
) -> datetime.datetime:
    """On a weekday, and on another day and at another time than `avoid`."""
    days = [day for day in coming_days(state) if day.weekday() < 5 and not (avoid and avoid.day == day)]
    starts = [
        at(day) + MINUTE * (hour * 60 + minute) for day in days for hour in hours for minute in (15, 30, 45)
    ]
    starts = [start for start in starts if not (avoid and avoid.start.time() == start.time())]
    return next(start for start in rng.sample(starts, len(starts)) if is_free(state, start, start + length))


def a_move(state: World, rng: Random, event: Event) -> Params:
    """The parameters for moving an event to free office hours."""
    length = event.end - event.start
    start = a_free_start(state, rng, length, range(9, 17), avoid=event)
    return {"id": event.id, "title": event.title, "start": start, "end": start + length}


def set_the_guests(state: World, id: str, guests: dict[str, Response]) -> None:
    CALENDAR.of(state).events[id].guests = dict(guests)


def room_names(room: str) -> tuple[str, str]:
    """A room as a fact: with and without the word for one."""
    return room, room.removeprefix("Room ").removesuffix("会议室")


def names_room(text: str, room: str) -> bool:
    """Whether a field holds this room's name and nothing else."""
    return any(same_text(text, name) for name in room_names(room))
