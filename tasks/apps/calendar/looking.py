"""For an infeasible task's `reason`: the ways to find out that the calendar lacks an event."""

import datetime

from gui_gym import Evidence
from gui_gym.apps.looking import called, searched_for, visited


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
