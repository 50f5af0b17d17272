"""Calendar on the phone."""

import datetime
from collections.abc import Iterator
from functools import partial

from gui_gym.apps import SYSTEM, Day, Notice, PhoneFace, View, World, _, require
from gui_gym.tasks.apps.calendar import CALENDAR, functions, labels, layout
from gui_gym.tasks.apps.calendar.functions import FIRST_DAY, LAST_DAY, address_book, require_days
from gui_gym.tasks.apps.calendar.phone.provider import event_rows
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, Event, at, days_from

SCHEDULE_DAYS = 28


def _visible(world: World, events: list[Event]) -> list[Event]:
    return [event for event in events if CALENDAR.of(world).calendars[event.calendar_id].visible]


def _shown(world: World, first: datetime.date, count: int) -> dict[datetime.date, list[Event]]:
    days = days_from(first, count)
    events = functions.list_events(world, max(first, FIRST_DAY), min(days[-1], LAST_DAY))
    return layout.by_day(_visible(world, events), days)


def next_event(world: World) -> Iterator[Notice]:
    system, t, today = SYSTEM.of(world), world.t, world.now.date()
    coming = (event for event in CALENDAR.of(world).between(today, today) if event.start > world.now)
    for event in _visible(world, [event for event in coming if event.response != "no"])[:1]:
        hours = f"{system.time(event.start, t)} – {system.time(event.end, t)}"
        text = " · ".join(filter(None, [hours, event.location]))
        posted = world.now.replace(minute=0, second=0)
        yield Notice(f"{event.id}-{today}", event.title, text, posted, f"/event/{event.id}")


PHONE = PhoneFace(
    CALENDAR,
    _("Calendar"),
    "calendar-days",
    hue=255,
    package="com.android.calendar",
    notices=next_event,
    providers={"content://com.android.calendar/events": event_rows},
)


@PHONE.page("/")
def schedule_page(world: World, since: Day | None = None) -> View:
    first = min(max(since or world.now.date(), FIRST_DAY), LAST_DAY)
    return View("schedule.html", first=first, days=_shown(world, first, SCHEDULE_DAYS))


@PHONE.page("/month")
def month_page(world: World, day: Day | None = None) -> View:
    require_days(world, day)
    first = (day or world.now.date()).replace(day=1)
    following = (first + DAY * 31).replace(day=1)
    corner = first - DAY * ((first.weekday() - world.t.first_weekday) % 7)
    weeks = ((following - corner).days + 6) // 7
    return View("month.html", first=first, following=following, days=_shown(world, corner, weeks * 7))


@PHONE.page("/day")
def day_page(world: World, day: Day | None = None) -> View:
    require_days(world, day)
    day = day or world.now.date()
    events = _shown(world, day, 1)[day]
    blocks = layout.timeline([event for event in events if not event.all_day], day)
    return View("day.html", day=day, all_day=[event for event in events if event.all_day], blocks=blocks)


@PHONE.page("/search")
def search_page(world: World) -> View:
    return View("search.html", matching=lambda text: _visible(world, functions.search(world, text)))


@PHONE.page("/event/{event_id}")
def event_page(world: World, event_id: str, day: Day | None = None) -> View:
    require_days(world, day)
    event = functions.all_events(world)[event_id]
    shown = event.on(day) if day and event.starts_on(day) else event.upcoming(world.now.date())
    return View("event.html", event=shown, names=address_book(world), labels=labels)


@PHONE.page("/new")
def new_page(
    world: World,
    title: str = "",
    day: Day | None = None,
    start: datetime.time | None = None,
    location: str = "",
    notes: str = "",
) -> View:
    require_days(world, day)
    begins = at(day or world.now.date(), start or (world.now + HOUR).time().replace(minute=0))
    return _form(world, Event("", title, begins, begins + HOUR, location=location, notes=notes))


@PHONE.page("/edit/{event_id}")
def edit_page(world: World, event_id: str) -> View:
    event = CALENDAR.of(world).events[event_id]
    require(not event.organizer, "Only the organizer can edit an event.")
    return _form(world, event)


def _suggested_guests(world: World, wanted: str) -> list[tuple[str, str]]:
    """Addresses with their names. An address that is typed in full is offered too."""
    names = address_book(world)
    if functions.ADDRESS.fullmatch(wanted):
        names.setdefault(wanted, wanted)
    return [(address, name) for address, name in names.items() if wanted in name.lower() or wanted in address]


def _form(world: World, event: Event) -> View:
    """An all-day event gets an hour in the morning, for when the switch is turned off."""
    start, end = event.start, event.end
    if event.all_day:
        start, end = start + HOUR * 9, at(event.last_day) + HOUR * 10
    return View(
        "edit.html",
        event=event,
        begins=start,
        ends=end,
        names=address_book(world),
        suggested=partial(_suggested_guests, world),
        is_address=functions.ADDRESS.fullmatch,
        labels=labels,
        options=lambda names: {key: world.t(name) for key, name in names.items()},
    )
