"""Daybook's pages, and the function behind its form."""

import datetime

from gui_gym.apps import Day, SiteFace, View, World, _, require
from gui_gym.tasks.apps.calendar import CALENDAR, layout
from gui_gym.tasks.apps.calendar import functions as app
from gui_gym.tasks.apps.calendar.state import DAY, days_from
from gui_gym.text.times import find_times

TITLE = _("Daybook")
SITE = SiteFace(CALENDAR, TITLE, "calendar-days", host="daybook.example", colour="#0d9488")


@CALENDAR.on("site").function
def save(
    world: World,
    title: str,
    day: Day,
    start: str = "",
    end: str = "",
    end_day: Day | None = None,
    location: str = "",
    notes: str = "",
    event_id: str = "",
) -> str:
    """Add an event or, given its id, change one. With no times it is all-day."""
    begins, ends, last = _time(world, start), _time(world, end), end_day or (day if end else None)
    if not event_id:
        return app.create(world, title, day, begins, ends, last, location, notes)
    app.update(world, event_id, title, day, begins, ends, last, not start, location, notes)
    return event_id


def _time(world: World, typed: str) -> datetime.time | None:
    """With no AM or PM, it is on the 24-hour clock."""
    found = list(find_times(typed.casefold()))
    require(len(found) == bool(typed), world.t("Write a time as 14:30."))
    return min(found[0], key=lambda time: time.hour or 24) if found else None


@SITE.page("/")
def week_page(world: World, day: Day | None = None, q: str = "", edit: str = "") -> View:
    day = day or world.now.date()
    monday = day - DAY * day.weekday()
    app.require_days(world, monday, monday + DAY * 6)
    return View(
        "week.html",
        days=layout.by_day(app.list_events(world, monday, monday + DAY * 6), days_from(monday, 7)),
        weeks=(monday - DAY * 7, monday + DAY * 7),
        found=app.search(world, q) if q else None,
        calendars=CALENDAR.of(world).calendars,
        edit=edit,
        event=app.all_events(world)[edit] if edit not in ("", "new") else None,
    )
