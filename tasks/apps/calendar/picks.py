"""What tasks draw from the agenda, and how their instructions word it."""

import datetime
from collections.abc import Sequence
from random import Random

from gui_gym import Locale
from gui_gym.apps import World, same_text
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.functions import list_events
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, Event, at, days_from

# In the `topic` of a time that the user knows, for a question such as "Is it at 10 AM?".
GUESSED_TIME = r"\d ?[ap]\.?m|\d:\d\d|o'clock|\d ?点"


def day_in_words(day: datetime.date, t: Locale) -> str:
    return t("{day}, {day2}", day=t.weekday(day), day2=t.date(day))


def time_in_words(when: datetime.datetime, t: Locale) -> str:
    digits = f"{when.hour % 12 or 12}:{when.minute:02}"
    part = "上午" if when.hour < 12 else "中午" if when.hour == 12 else "下午" if when.hour < 18 else "晚上"
    return t("{digits} {value}", digits=digits, value="AM" if when.hour < 12 else "PM", part=part)


def coming_days(state: World) -> list[datetime.date]:
    """Three weeks from tomorrow, all of which the schedule shows at first."""
    return days_from(state.now.date() + DAY, 21)


def coming_events(state: World) -> list[Event]:
    """Those after today that have a time of day and do not repeat."""
    events = CALENDAR.of(state).events.values()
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


def room_names(room: str) -> tuple[str, str]:
    """A room as a fact: with and without the word for one."""
    return room, room.removeprefix("Room ").removesuffix("会议室")


def names_room(text: str, room: str) -> bool:
    """Whether a field holds this room's name and nothing else."""
    return any(same_text(text, name) for name in room_names(room))
