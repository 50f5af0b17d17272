"""An agenda: calendars, and the events in them."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from gui_gym.apps import new_id

CalendarId = Literal["personal", "work", "family"]
Repeat = Literal["none", "daily", "weekdays", "weekly", "monthly", "yearly"]
Reminder = Literal["none", "5m", "10m", "15m", "30m", "1h", "2h", "1d", "1w"]
Response = Literal["pending", "yes", "no", "maybe"]

DAY, HOUR, MINUTE = (datetime.timedelta(minutes=minutes) for minutes in (24 * 60, 60, 1))


def at(day: datetime.date, time: datetime.time | None = None) -> datetime.datetime:
    """That minute of the day, or its midnight."""
    return datetime.datetime.combine(day, datetime.time(time.hour, time.minute) if time else datetime.time())


def days_from(first: datetime.date, count: int) -> list[datetime.date]:
    return [first + DAY * offset for offset in range(count)]


@dataclass
class Calendar:
    id: str
    name: str
    hue: int
    visible: bool = True


@dataclass
class Event:
    """An all-day event runs from midnight to the midnight after its last day."""

    id: str
    title: str
    start: datetime.datetime
    end: datetime.datetime
    all_day: bool = False
    calendar_id: str = "personal"
    location: str = ""
    notes: str = ""
    guests: dict[str, Response] = field(default_factory=dict)  # by email address, without the user
    reminder: Reminder = "none"
    repeat: Repeat = "none"
    skipped: list[datetime.date] = field(default_factory=list)  # the deleted days of a series
    organizer: str = ""  # the address of whoever invited the user
    response: Response = "yes"  # the user's own

    set_by_app = ("organizer", "response")  # only an invitation has them, and nobody can make one

    @property
    def day(self) -> datetime.date:
        return self.start.date()

    @property
    def last_day(self) -> datetime.date:
        return (self.end - MINUTE).date()

    def starts_on(self, day: datetime.date) -> bool:
        if day < self.day or day in self.skipped:
            return False
        match self.repeat:
            case "daily":
                return True
            case "weekdays":
                return day.weekday() < 5
            case "weekly":
                return day.weekday() == self.day.weekday()
            case "monthly":
                return day.day == self.day.day
            case "yearly":
                return (day.month, day.day) == (self.day.month, self.day.day)
        return day == self.day

    def on(self, day: datetime.date) -> "Event":
        """The occurrence that starts on this day."""
        return replace(self, start=self.start + (day - self.day), end=self.end + (day - self.day))

    def occurrences(self, first: datetime.date, last: datetime.date) -> Iterator["Event"]:
        """Those that touch these days."""
        if self.repeat == "none":
            if self.day <= last and self.last_day >= first:
                yield self
            return
        since = first - (self.last_day - self.day)
        yield from (self.on(day) for day in days_from(since, (last - since).days + 1) if self.starts_on(day))

    def upcoming(self, today: datetime.date) -> "Event":
        """The next occurrence within a year, or else the first."""
        return next(self.occurrences(today, today + DAY * 366), self)


@dataclass
class Agenda:
    calendars: dict[str, Calendar]
    events: dict[str, Event] = field(default_factory=dict)

    def add(self, title: str, start: datetime.datetime, end: datetime.datetime, **fields: Any) -> Event:
        """Other apps and tasks put events in this way. `fields` are those of `Event`."""
        event = Event(new_id(self.events, title), title, start, end, **fields)
        self.events[event.id] = event
        return event

    def between(self, first: datetime.date, last: datetime.date) -> list[Event]:
        """The occurrences that touch these days, in order of time."""
        found = (each for event in self.events.values() for each in event.occurrences(first, last))
        return sorted(found, key=in_order)


def in_order(event: Event) -> tuple[datetime.datetime, bool, str]:
    return event.start, not event.all_day, event.title
