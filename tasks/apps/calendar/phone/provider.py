"""The rows of content://com.android.calendar/events, as CalendarContract.Events names them."""

import datetime
from collections.abc import Iterator

from gui_gym.apps import World, people
from gui_gym.tasks.apps.calendar import CALENDAR

_RULES = {
    "none": None,
    "daily": "FREQ=DAILY",
    "weekdays": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "weekly": "FREQ=WEEKLY",
    "monthly": "FREQ=MONTHLY",
    "yearly": "FREQ=YEARLY",
}
_ATTENDEE_STATUS = {"yes": 1, "no": 2, "pending": 3, "maybe": 4}


def event_rows(world: World) -> Iterator[dict[str, object]]:
    agenda = CALENDAR.of(world)
    for event in agenda.events.values():
        rule, skipped = _RULES[event.repeat], (event.on(day).start for day in event.skipped)
        yield {
            "_id": event.id,
            "calendar_id": list(agenda.calendars).index(event.calendar_id) + 1,
            "calendar_displayName": agenda.calendars[event.calendar_id].name,
            "title": event.title,
            "eventLocation": event.location,
            "description": event.notes,
            "dtstart": _milliseconds(event.start),
            # Android gives a series a duration in place of an end.
            "dtend": None if rule else _milliseconds(event.end),
            "duration": f"P{(event.end - event.start).total_seconds():.0f}S" if rule else None,
            "eventTimezone": "UTC",
            "allDay": int(event.all_day),
            "rrule": rule,
            "exdate": ",".join(f"{start:%Y%m%dT%H%M%SZ}" for start in skipped) or None,
            "hasAlarm": int(event.reminder != "none"),
            "organizer": event.organizer or people.me(world.t).email,
            "selfAttendeeStatus": _ATTENDEE_STATUS[event.response],
        }


def _milliseconds(when: datetime.datetime) -> int:
    return (when - datetime.datetime(1970, 1, 1)) // datetime.timedelta(milliseconds=1)
