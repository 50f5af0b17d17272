"""Seeded events. No two have the same title, and no two with a time of day overlap."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, people
from gui_gym.tasks.apps.bulk import with_names
from gui_gym.tasks.apps.calendar import labels
from gui_gym.tasks.apps.calendar.state import (
    DAY,
    MINUTE,
    Agenda,
    Calendar,
    Event,
    Reminder,
    Repeat,
    Response,
    at,
    days_from,
)

ROOMS = (
    *(_("Room Aspen"), _("Room Birch"), _("Room Cedar")),
    *(_("Room Maple"), _("Room Willow"), _("Room Juniper")),
)
RESTAURANTS = (
    *(_("Copper Pot"), _("Olive Terrace"), _("Barley House")),
    *(_("Harbour Noodles"), _("Little Saffron"), _("Fig Garden")),
)
# Titles come in look-alike pairs.
_MEETINGS = (
    *(_("Design review"), _("Design workshop")),
    *(_("Budget planning"), _("Budget sign-off")),
    *(_("Sprint demo"), _("Sprint retro")),
    *(_("Vendor call"), _("Vendor visit")),
    *(_("Hiring sync"), _("Hiring debrief")),
    *(_("Roadmap check-in"), _("Roadmap briefing")),
    *(_("Security training"), _("Security audit")),
    *(_("Launch rehearsal"), _("Launch kickoff")),
    *(_("Customer interview"), _("Customer feedback")),
)
_ERRANDS: tuple[tuple[str, str], ...] = (
    (_("Dentist"), _("Elm Street Dental")),
    (_("Eye exam"), _("Clearview Opticians")),
    (_("Haircut"), _("Fringe Studio")),
    (_("Car inspection"), _("Northside Garage")),
    (_("Physiotherapy"), _("Riverside Clinic")),
    (_("Bank appointment"), _("12 Market Square")),
    (_("Passport photos"), _("Corner Photo Lab")),
    (_("Vet visit"), _("Parkside Animal Clinic")),
)
_EVENINGS: tuple[tuple[str, str, str], ...] = (
    (_("Book club"), _("Central Library"), "personal"),
    (_("Film club"), _("Lantern Cinema"), "personal"),
    (_("Pottery class"), _("Kiln Lane Studio"), "personal"),
    (_("Jazz concert"), _("Old Mill Hall"), "personal"),
    (_("Family dinner"), _("Mom's place"), "family"),
    (_("Family video call"), "", "family"),
)
_WHOLE_DAYS = (
    (_("Company offsite"), "work", 2),
    (_("Tax return due"), "personal", 1),
    (_("{brother} visits"), "family", 3),
)
# With the weekday, from Monday, and the minute of the day. They keep clear of the hours of single events.
_SERIES = (
    (_("Team stand-up"), "work", 0, 9 * 60, 30),
    (_("Yoga class"), "personal", 1, 20 * 60, 60),
    (_("Weekly wrap-up"), "work", 4, 17 * 60, 30),
    (_("Swimming"), "personal", 5, 8 * 60 + 30, 60),
)
_INVITATIONS: tuple[Response, ...] = ("pending", "pending", "pending", "pending", "yes", "yes", "maybe")
_RESPONSES: tuple[Response, ...] = ("yes", "yes", "yes", "pending", "maybe", "no")
_REMINDERS: tuple[Reminder, ...] = ("none", "none", "10m", "30m", "1h")
_HUES = {"personal": 255, "work": 35, "family": 305, "birthdays": 150}

Slot = tuple[datetime.date, int]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Agenda:
    calendars = [Calendar(key, t(name), _HUES[key]) for key, name in labels.CALENDARS.items()]
    calendars.append(Calendar("birthdays", t("Birthdays"), _HUES["birthdays"]))
    agenda, today = Agenda({calendar.id: calendar for calendar in calendars}), now.date()
    days = days_from(today - DAY * 6, 29)
    # Today and tomorrow are never empty.
    soon = [(day, hour) for day in days_from(today, 2) for hour in rng.sample((10, 13, 15), 2)]
    office = [(day, hour) for day in days if day.weekday() < 5 for hour in (10, 13, 15)]
    slots = rng.sample([slot for slot in office if slot not in soon], len(_MEETINGS) + len(_ERRANDS) - 4)
    meetings = [*soon, *slots[len(_ERRANDS) :]]
    _add_meetings(agenda, rng, t, rng.sample(meetings, len(meetings)), today)
    for (title, place), slot in zip(_ERRANDS, slots, strict=False):
        _add(agenda, rng, t(title), slot).location = t(place)
    evenings = rng.sample(days, len(_EVENINGS))
    for (title, place, calendar_id), day in zip(_EVENINGS, evenings, strict=True):
        event = _add(agenda, rng, t(title), (day, 18), (60, 90))
        event.location, event.calendar_id = t(place), calendar_id
    for friend, day in zip(rng.sample(people.friends(t), 3), rng.sample(days, 3), strict=True):
        start, title = at(day, datetime.time(12)), t("Lunch with {name}", name=friend.name)
        agenda.add(title, start, start + MINUTE * 60, location=t(rng.choice(RESTAURANTS)))
    for (title, calendar_id, length), week in zip(_WHOLE_DAYS, rng.sample(range(3), 3), strict=True):
        start = at(today + DAY * (18 + week * 7 + rng.randrange(3)))
        agenda.add(with_names(t, title), start, start + DAY * length, all_day=True, calendar_id=calendar_id)
    _add_series(agenda, rng, t, today)
    return agenda


def _add(agenda: Agenda, rng: Random, title: str, slot: Slot, lengths: tuple[int, ...] = (30, 60)) -> Event:
    start = at(slot[0], datetime.time(slot[1], rng.choice((0, 30))))
    return agenda.add(title, start, start + MINUTE * rng.choice(lengths), reminder=rng.choice(_REMINDERS))


def _add_meetings(agenda: Agenda, rng: Random, t: Locale, slots: list[Slot], today: datetime.date) -> None:
    addresses, meetings = [person.email for person in people.colleagues(t)], []
    for title, slot in zip(_MEETINGS, slots, strict=True):
        event = _add(agenda, rng, t(title), slot, (30, 45, 60, 90))
        event.calendar_id, event.location = "work", t(rng.choice(ROOMS))
        event.guests = {
            address: rng.choice(_RESPONSES) for address in rng.sample(addresses, rng.randint(2, 4))
        }
        meetings.append(event)
    coming = [event for event in meetings if event.day > today]
    for event, response in zip(rng.sample(coming, len(coming) // 2), _INVITATIONS, strict=False):
        event.organizer, event.response = event.guests.popitem()[0], response


def _add_series(agenda: Agenda, rng: Random, t: Locale, today: datetime.date) -> None:
    monday = today - DAY * (today.weekday() + 7 * rng.randint(3, 6))
    for title, calendar_id, weekday, minute, length in _SERIES:
        start = at(monday + DAY * weekday) + MINUTE * minute
        agenda.add(t(title), start, start + MINUTE * length, calendar_id=calendar_id, repeat="weekly")
    fixtures: tuple[tuple[str, datetime.date, Repeat], ...] = (
        (_("Pay rent"), today.replace(month=1, day=rng.randint(1, 5)), "monthly"),
        (_("Renew insurance"), today - DAY * rng.randint(270, 330), "yearly"),
    )
    for name, day, repeat in fixtures:
        agenda.add(t(name), at(day), at(day) + DAY, all_day=True, repeat=repeat, reminder="1d")
