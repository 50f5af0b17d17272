"""What a user can do with their calendars."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from gui_gym.apps import Day, World, people, require
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.calendar.state import (
    DAY,
    HOUR,
    Calendar,
    CalendarId,
    Event,
    Reminder,
    Repeat,
    Response,
    at,
    in_order,
)
from gui_gym.tasks.apps.contacts import CONTACTS

FIRST_DAY, LAST_DAY = datetime.date(1920, 1, 1), datetime.date(2099, 12, 31)
ADDRESS = re.compile(r"[^@\s,;]{1,64}@[^@\s,;]{1,100}\.[a-z]{2,20}", re.IGNORECASE)

Guests = Annotated[Sequence[str], Field(max_length=50)]


def all_events(world: World) -> dict[str, Event]:
    """The stored events, and the birthdays that follow from Contacts."""
    birthdays = {}
    for contact in CONTACTS.of(world).contacts.values():
        if contact.birthday:
            key, start = f"birthday-{contact.id}", at(contact.birthday)
            title = world.t("{name}'s birthday", name=contact.name)
            birthdays[key] = Event(key, title, start, start + DAY, True, "birthdays", repeat="yearly")
    return CALENDAR.of(world).events | birthdays


def address_book(world: World) -> dict[str, str]:
    """Names by email address."""
    return {contact.email.lower(): contact.name for contact in CONTACTS.of(world).listed() if contact.email}


def require_days(world: World, *days: datetime.date | None) -> None:
    within = all(FIRST_DAY <= day <= LAST_DAY for day in days if day)
    require(within, world.t("Dates run from 1920 to 2099."))


@CALENDAR.function
def calendars(world: World) -> list[Calendar]:
    """The calendars, and whether the screen shows each."""
    return list(CALENDAR.of(world).calendars.values())


@CALENDAR.function
def show_calendar(world: World, calendar_id: str, visible: bool = True) -> None:
    """Show a calendar's events on the screen, or hide them."""
    CALENDAR.of(world).calendars[calendar_id].visible = visible


@CALENDAR.function
def list_events(world: World, first_day: Day, last_day: Day | None = None) -> list[Event]:
    """What is on from one day to another, at most 100 days. A series is listed once for each occurrence."""
    last_day = last_day or first_day
    require_days(world, first_day, last_day)
    require(0 <= (last_day - first_day).days < 100, world.t("Give 1 to 100 days."))
    found = (each for event in all_events(world).values() for each in event.occurrences(first_day, last_day))
    return sorted(found, key=in_order)


@CALENDAR.function
def search(world: World, text: str) -> list[Event]:
    """The events with the text in their title, location, notes or people. A series gives its next date."""
    names, today = address_book(world), world.now.date()

    def words(event: Event) -> str:
        invited = (f"{address} {names.get(address, '')}" for address in (event.organizer, *event.guests))
        return "\n".join([event.title, event.location, event.notes, *invited]).casefold()

    found = (event for event in all_events(world).values() if text.casefold() in words(event))
    return sorted((event.upcoming(today) for event in found), key=in_order)


@CALENDAR.function
def create(
    world: World,
    title: str,
    day: Day,
    start: datetime.time | None = None,
    end: datetime.time | None = None,
    end_day: Day | None = None,
    location: str = "",
    notes: str = "",
    guests: Guests = (),
    reminder: Reminder = "none",
    repeat: Repeat = "none",
    calendar_id: CalendarId = "personal",
) -> str:
    """Add an event, and return its id. With no `start` it is all-day, and with no `end` it lasts an hour.

    `guests` are email addresses. A title or location takes 200 characters, and notes 2,000.
    """
    require_days(world, day, end_day)
    require(start or not end, world.t("Give a start time too."))
    begins, ends = _span(day, start, end, end_day, HOUR if start else DAY)
    event = Event("", title, begins, ends, start is None, calendar_id, location, notes, reminder=reminder)
    event.guests, event.repeat = _invited(world, guests, {}), repeat
    _require_valid(world, event)
    fields = {name: value for name, value in vars(event).items() if name != "id"}
    return CALENDAR.of(world).add(**fields).id


@CALENDAR.function
def update(
    world: World,
    event_id: str,
    title: str | None = None,
    day: Day | None = None,
    start: datetime.time | None = None,
    end: datetime.time | None = None,
    end_day: Day | None = None,
    all_day: bool | None = None,
    location: str | None = None,
    notes: str | None = None,
    guests: Guests | None = None,
    reminder: Reminder | None = None,
    repeat: Repeat | None = None,
    calendar_id: CalendarId | None = None,
) -> None:
    """Change the given fields of one's own event, or of a whole series. With no end, a move keeps the length.

    `guests` replaces the list. The limits are those of `create`.
    """
    old = CALENDAR.of(world).events[event_id]
    require(not old.organizer, world.t("Only the organizer can edit this."))
    require_days(world, day, end_day)
    all_day = (old.all_day and not start) if all_day is None else all_day
    require(all_day or start or not old.all_day, world.t("Give a start time."))
    length = old.end - old.start if all_day == old.all_day else DAY if all_day else HOUR
    begins, ends = _span(day or old.day, None if all_day else start or old.start.time(), end, end_day, length)
    given: dict[str, Any] = {"title": title, "location": location, "notes": notes}
    given |= {"reminder": reminder, "repeat": repeat, "calendar_id": calendar_id}
    event = replace(old, **{name: value for name, value in given.items() if value is not None})
    event.start, event.end, event.all_day = begins, ends, all_day
    event.guests = old.guests if guests is None else _invited(world, guests, old.guests)
    event.skipped = [] if event.repeat == "none" else old.skipped
    _require_valid(world, event)
    CALENDAR.of(world).events[event_id] = event


@CALENDAR.function
def delete(world: World, event_id: str) -> None:
    """Delete an event for good, or a whole series."""
    del CALENDAR.of(world).events[event_id]


@CALENDAR.function
def delete_occurrence(world: World, event_id: str, day: Day) -> None:
    """Delete one day of a series, and keep the rest."""
    event = CALENDAR.of(world).events[event_id]
    require(event.repeat != "none", world.t("The event does not repeat."))
    require(event.starts_on(day), world.t("It is not on that day."))
    event.skipped = sorted([*event.skipped, day])


@CALENDAR.function
def respond(world: World, event_id: str, response: Literal["yes", "no", "maybe"]) -> None:
    """Accept or decline an invitation, which is an event with an organizer."""
    event = CALENDAR.of(world).events[event_id]
    require(event.organizer, world.t("This is your own event."))
    event.response = response


def _span(
    day: datetime.date,
    start: datetime.time | None,
    end: datetime.time | None,
    end_day: datetime.date | None,
    length: datetime.timedelta,
) -> tuple[datetime.datetime, datetime.datetime]:
    """`length` stands in for what is not given of the end."""
    begins = at(day, start)
    if start is None:
        return begins, at(end_day) + DAY if end_day else begins + length
    if end:
        return begins, at(end_day or day + DAY * length.days, end)
    return begins, at(end_day or (begins + length).date(), (begins + length).time())


def _invited(world: World, guests: Sequence[str], known: dict[str, Response]) -> dict[str, Response]:
    valid = all(ADDRESS.fullmatch(address) for address in guests)
    require(valid, world.t("A guest's email address is not valid."))
    addresses = (address.lower() for address in guests)
    return {each: known.get(each, "pending") for each in addresses if each != people.me(world.t).email}


def _require_valid(world: World, event: Event) -> None:
    t = world.t
    require(event.title, t("Add a title."))
    fits = max(len(event.title), len(event.location)) <= 200 and len(event.notes) <= 2000
    require(fits, t("The text is too long."))
    require(event.end > event.start, t("The end must be after the start."))
    is_short = event.repeat == "none" or event.end - event.start <= DAY * 7
    require(is_short, t("A repeating event lasts a week at most."))
