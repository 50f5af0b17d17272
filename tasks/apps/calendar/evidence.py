"""What checkpoints ask of the agenda, also those of tasks that cross apps."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any

from gui_gym import Checkpoint, Evidence
from gui_gym.apps import added, same_text
from gui_gym.apps.binding import bound
from gui_gym.apps.looking import called, searched_for, visited
from gui_gym.tasks.apps.calendar.state import Event, Reminder, Repeat

# For `free_fields`, where the instruction does not say which of the user's calendars takes an event.
ANY_CALENDAR = "calendar.events[*].calendar_id"


def new_events(evidence: Evidence) -> list[Event]:
    return added(evidence.start.calendar.events, evidence.state.calendar.events)


def new_event(
    evidence: Evidence,
    title: str | None,
    start: datetime.date,
    end: datetime.date | None = None,
    *,
    location: str | None = "",
    notes: str | None = "",
    guests: Collection[str] | None = (),
    reminder: Reminder | None = "none",
    repeat: Repeat | None = "none",
    calendar_id: str | None = None,
) -> Event | None:
    """The event that the episode added, if it added just one and it is exactly this.

    A field that is None is left to another checkpoint, or to the task's `free_fields`.
    `start` and `end` are datetimes, or the first and last date of an all-day event. With no `end`, an all-day
    event must take one day, and any other may end at any time within 24 hours.
    """
    events = new_events(evidence)
    if len(events) != 1 or not is_at(event := events[0], start, end) or event.skipped:
        return None
    texts = (event.title, title), (event.location, location), (event.notes, notes)
    choices = (event.reminder, reminder), (event.repeat, repeat), (event.calendar_id, calendar_id)
    fits = (
        all(wanted is None or same_text(typed, wanted) for typed, wanted in texts)
        and all(wanted in (None, chosen) for chosen, wanted in choices)
        and (guests is None or event.guests == dict.fromkeys(guests, "pending"))
    )
    return event if fits else None


def booking(evidence: Evidence, **fields: Any) -> Event | None:
    """`new_event` with the parameters `title`, `start` and `end`. `fields` are written as a step's values."""
    wanted = {"title": "{title}", "start": "{start}", "end": "{end}", **fields}
    return new_event(evidence, **bound(wanted, evidence.start, evidence.params))


def booked(name: str, weight: float = 1, requires: Sequence[Any] = (), **fields: Any) -> Checkpoint:
    """The checkpoint that there is such a `booking`. Several of them give credit for parts of one event."""
    return Checkpoint(lambda evidence: booking(evidence, **fields), weight, requires, name)


def is_at(event: Event, start: datetime.date, end: datetime.date | None = None) -> bool:
    """`start` and `end` are as in `new_event`."""
    if not isinstance(start, datetime.datetime):
        return event.all_day and (event.day, event.last_day) == (start, end or start)
    ends_well = event.end == end if end else not (event.end - start).days
    return not event.all_day and event.start == start and ends_well


def edited(evidence: Evidence, event_id: str, *fields: str) -> Event | None:
    """An event as it is now, if only these fields have changed. It may have been deleted and made again."""
    old, events = evidence.start.calendar.events[event_id], evidence.state.calendar.events
    successors: list[Event] = [events[event_id]] if event_id in events else new_events(evidence)
    kept = vars(old).keys() - {"id", *fields}
    if len(successors) == 1 and all(getattr(successors[0], name) == getattr(old, name) for name in kept):
        return successors[0]
    return None


def is_moved(evidence: Evidence, *fields: str) -> bool:
    """Whether the event `id` runs from the parameter `start` to `end`. `fields` may have changed too."""
    params = evidence.params
    event = edited(evidence, params["id"], "start", "end", *fields)
    return event is not None and (event.start, event.end) == (params["start"], params["end"])


def searched_the_calendar(evidence: Evidence, title: str) -> bool:
    """For the title or a part of it, on the screen or by API, or with a query of the provider."""
    is_searching = evidence.url == "calendar:/search" or called(evidence, "calendar_search")
    return (
        (is_searching and searched_for(evidence, title, "calendar_search"))
        or called(evidence, "calendar_search", text="")  # which finds all
        or visited(evidence, "content://com.android.calendar/events")
    )


def saw_the_month(evidence: Evidence, day: datetime.date) -> bool:
    is_current = day.replace(day=1) == evidence.start.now.date().replace(day=1)
    return visited(evidence, f"calendar:/month?day={day:%Y-%m}-*", *["calendar:/month"] * is_current)


def listed(evidence: Evidence, first: datetime.date, last: datetime.date) -> bool:
    """Whether an API call listed all of these days."""
    spans = (e.data for e in evidence.events if e.kind == "call" and e.name == "calendar_list_events")
    return any(s["first_day"] <= first and last <= (s.get("last_day") or s["first_day"]) for s in spans)
