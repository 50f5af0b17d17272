"""What generated tasks may ask of Calendar."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, Skill, Words, World, _, ignored, people, same_text, skill
from gui_gym.apps.values import Group, entry_for, given
from gui_gym.tasks.apps.calendar import CALENDAR, functions, labels, picks
from gui_gym.tasks.apps.calendar.content import RESTAURANTS, ROOMS
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Event, at
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.state import Contact

# Each with its place.
_PLANS = {
    _("Guitar lesson"): _("Harmony Music School"),
    _("Badminton"): _("Eastside Sports Hall"),
    _("Blood test"): _("Riverside Clinic", "skills"),
    _("Parents' evening"): _("Hillview School"),
    _("Photo walk"): _("Botanic Garden"),
}
_MEETINGS = _("Project catch-up"), _("Quarterly goals"), _("Handover")
_WHOLE_DAYS = _("Day off"), _("Moving day"), _("Spring cleaning"), _("Hike")
_TOPICS = (
    *(_("Design"), _("Budget"), _("Sprint"), _("Vendor")),
    *(_("Hiring"), _("Roadmap"), _("Security"), _("Customer")),
)
_MEETING_NOTES = _("Bring the latest figures"), _("Agenda to follow")
_OTHER_NOTES = _("Confirm the day before"), _("Be ten minutes early")
_RETITLED = _("{title} (confirmed)"), _("{title} (tentative)")


def _groups(world: World, t: Locale) -> Iterator[Group]:
    events = list(CALENDAR.of(world).events.values())
    for day in picks.coming_days(world):
        planned = [event for event in events if event.starts_on(day)]
        # A series among them would leave open whether its other days are meant.
        if picks.is_plain(world, day) and all(event.repeat == "none" for event in planned):
            yield t("every calendar event on {day}", day=t.date(day)), planned
    for topic in map(t, _TOPICS):
        phrase = t('every calendar event with "{topic}" in its title', topic=topic)
        yield phrase, [event for event in events if topic in event.title]
    phrase = t("every calendar invitation that I have not answered")
    yield phrase, [event for event in events if event.response == "pending"]


def _colleagues(world: World, t: Locale) -> list[Contact]:
    addresses = {person.email for person in people.colleagues(t)}
    return [contact for contact in CONTACTS.of(world).contacts.values() if contact.email in addresses]


EVENT = Kind(
    "calendar event",
    lambda world: CALENDAR.of(world).events.values(),
    lambda event: event.title,
    _('the calendar event "{}"'),
    again=_("the event"),
    groups=_groups,
)
# For what nobody asks of several events at once.
ONE_EVENT = replace(EVENT, groups=lambda: ())
COLLEAGUE = Kind("colleague", _colleagues, lambda contact: contact.name, _("{}"), again=_("them"))


def _a_day(world: World, rng: Random) -> datetime.date:
    return rng.choice([day for day in picks.coming_days(world) if day.weekday() < 5])


def _a_free_start(world: World, rng: Random, day: datetime.date) -> datetime.time | None:
    starts = [at(day) + MINUTE * minute for minute in range(9 * 60, 19 * 60, 15)]
    free = [start for start in starts if picks.is_free(world, start, start + HOUR * 1.5)]
    return rng.choice(free).time() if free else None


def _an_end(rng: Random, day: datetime.date, start: datetime.time) -> datetime.time:
    return (at(day, start) + MINUTE * rng.choice((30, 45, 60, 90))).time()


def _a_day_with_room(world: World, rng: Random, event: Event) -> datetime.date | None:
    day = _a_day(world, rng)
    return day if event.all_day or picks.is_free(world, event.on(day).start, event.on(day).end) else None


def _an_occurrence(world: World, rng: Random, event: Event) -> datetime.date | None:
    days = list(filter(event.starts_on, picks.coming_days(world)))
    return rng.choice(days) if days else None


def _another_place(event: Event, rng: Random, t: Locale) -> str | None:
    if event.guests:
        return t(rng.choice(ROOMS))
    is_a_meal = event.location in map(t, RESTAURANTS)
    return t(rng.choice(RESTAURANTS)) if is_a_meal else entry_for(event.title, _PLANS, t)


_DAY = Drawn(datetime.date, _a_day, picks.day_in_words)
_START = Drawn(datetime.time, _a_free_start)
_HOURS = {"day": _DAY, "start": _START, "end": Drawn(datetime.time, _an_end)}


def _is_new(world: World, title: str) -> bool:
    return not any(same_text(event.title, title) for event in CALENDAR.of(world).events.values())


def _creating(name: str, *says: str, **values: Any) -> Skill:
    return skill(
        name,
        functions.create,
        *says,
        **values,
        arguments=lambda guest=None: {"guests": [guest.email] if guest else []},
        when=_is_new,
        makes=EVENT,
        names="title",
        # A person may well file a meeting under Work without being told to.
        folds={"calendar_id": ignored},
        budget=46 if "start" in values else 24,
    )


CREATE = _creating(
    "calendar.create",
    _("add {title} to my calendar on {day} from {start} to {end}"),
    _("create a calendar event called {title} on {day}, {start} to {end}"),
    title=Words(list(_PLANS)),
    **_HOURS,
)
CREATE_AT_PLACE = _creating(
    "calendar.create-at-place",
    _("put {title} in my calendar on {day} from {start} to {end}, with the location {location}"),
    title=Words(list(_PLANS)),
    **_HOURS,
    location=Words(lambda title, t: entry_for(title, _PLANS, t)),
)
CREATE_WITH_GUEST = _creating(
    "calendar.create-with-guest",
    _("schedule {title} in my calendar on {day} from {start} to {end}, with {guest} as a guest"),
    title=Words(_MEETINGS),
    **_HOURS,
    guest=COLLEAGUE,
)
CREATE_ALL_DAY = _creating(
    "calendar.create-all-day",
    _("add an all-day event called {title} to my calendar on {day}"),
    title=Words(_WHOLE_DAYS),
    day=_DAY,
)


def _is_editable(world: World, event: Event) -> bool:
    """Still to come, and no series, of which one day or all could be meant."""
    return not event.organizer and event.repeat == "none" and event.start > world.now


def _editing(name: str, says: str, when: Callable[..., object] = lambda: True, **options: Any) -> Skill:
    """A change to an event that is editable, and for which `when` holds."""

    def applies(world: World, **values: Any) -> object:
        return _is_editable(world, values["event"]) and given(when, world, values)

    return skill(name, functions.update, says, when=applies, **{"event": EVENT, "budget": 24, **options})


MOVE = _editing(
    "calendar.move",
    _("move {event} to {day} at {start}, keeping its length"),
    event=ONE_EVENT,
    day=_DAY,
    start=_START,
    when=lambda event, day, start: not event.all_day and event.start != at(day, start),
    budget=36,
)
MOVE_TO_DAY = _editing(
    "calendar.move-to-day",
    _("move {event} to the same time on {day}"),
    day=Drawn(datetime.date, _a_day_with_room, picks.day_in_words),
    when=lambda event, day: not event.all_day and event.day != day,
    budget=26,
)
SET_LENGTH = _editing(
    "calendar.set-length",
    _("make {event} last {minutes} from its current start"),
    minutes=Option({30: _("30 minutes"), 60: _("one hour"), 120: _("two hours")}),
    arguments=lambda event, minutes: {"end": (event.start + MINUTE * minutes).time()},
    when=lambda event, minutes: not event.all_day and event.end != event.start + MINUTE * minutes,
    budget=28,
)
RENAME = _editing(
    "calendar.rename",
    _("rename {event} to {title}"),
    title=Words(lambda event, rng, t: t(rng.choice(_RETITLED), title=event.title)),
    names="title",
    budget=20,
)
SET_LOCATION = _editing(
    "calendar.set-location",
    _("set the location of {event} to {location}"),
    location=Words(_another_place),
    when=lambda event, location: not same_text(event.location, location),
)
ADD_NOTES = _editing(
    "calendar.add-notes",
    _("put {notes} in the notes of {event}"),
    notes=Words(lambda event, rng, t: t(rng.choice(_MEETING_NOTES if event.guests else _OTHER_NOTES))),
    when=lambda event: not event.notes,
)
SET_REMINDER = _editing(
    "calendar.set-reminder",
    _("set the reminder for {event} to {reminder}"),
    reminder=Option({key: words for key, words in labels.REMINDERS.items() if key != "none"}),
    when=lambda event, reminder: event.reminder != reminder,
)
SET_REPEAT = _editing(
    "calendar.set-repeat",
    _("make {event} repeat {repeat}"),
    repeat=Option({"weekly": _("every week"), "monthly": _("every month")}),
    when=lambda event: event.guests or event.start.hour >= 17,  # and so no errand
)
SET_CALENDAR = _editing(
    "calendar.set-calendar",
    _("move {event} to my {calendar_id} calendar"),
    calendar_id=Option(labels.CALENDARS),
    when=lambda event, calendar_id: event.calendar_id != calendar_id,
)
INVITE = _editing(
    "calendar.invite",
    _("add {guest} as a guest to {event}"),
    guest=COLLEAGUE,
    arguments=lambda event, guest: {"guests": [*event.guests, guest.email]},
    when=lambda event, guest: event.guests and guest.email not in event.guests,
    budget=30,
)
UNINVITE = _editing(
    "calendar.uninvite",
    _("take {guest} off the guest list of {event}"),
    guest=COLLEAGUE,
    arguments=lambda event, guest: {"guests": [each for each in event.guests if each != guest.email]},
    when=lambda event, guest: guest.email in event.guests and len(event.guests) > 1,
)
RESPOND = skill(
    "calendar.respond",
    functions.respond,
    _("RSVP {response} to {event}"),
    event=EVENT,
    response=Option({"yes": _("Yes"), "no": _("No"), "maybe": _("Maybe")}),
    when=lambda event, response: event.organizer and event.response != response,
    effect="ends",
)
DELETE = skill(
    "calendar.delete", functions.delete, _("delete {event}"), event=EVENT, when=_is_editable, effect="removes"
)
DELETE_SERIES = skill(
    "calendar.delete-series",
    functions.delete,
    _("delete the whole series of {event}"),
    event=ONE_EVENT,
    when=lambda event: event.repeat != "none",
    effect="removes",
)
DELETE_OCCURRENCE = skill(
    "calendar.delete-occurrence",
    functions.delete_occurrence,
    _("delete {event} on {day} only, keeping its other dates"),
    event=ONE_EVENT,
    day=Drawn(datetime.date, _an_occurrence, picks.day_in_words),
    when=lambda world, event, day: event.repeat != "none" and day in picks.coming_days(world),
    effect="removes",
    budget=28,
)
