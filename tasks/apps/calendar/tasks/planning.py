"""Tasks that put new events in the calendar."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, World, _, ask, do, task
from gui_gym.asking import WHEN, Fact
from gui_gym.tasks.apps.calendar import functions, labels, picks, skills
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, booked, booking
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE

_APPOINTMENTS = (
    (_("Flu shot"), _("Hillside Pharmacy")),
    (_("Flat viewing"), _("48 Orchard Road")),
    (_("Suit fitting"), _("Thimble Tailors")),
    (_("Driving lesson"), _("Station car park")),
    (_("Bike repair"), _("Spoke Workshop")),
)
_LESSONS = _("Piano lesson"), _("Spanish class"), _("Choir practice")
_TRIPS = _("Trip to the coast"), _("Cabin holiday"), _("Visit to Grandma")


def _an_hour_or_so(state: World, rng: Random, t: Locale, minutes: int, hours: range) -> Params:
    start = picks.a_free_start(state, rng, MINUTE * minutes, hours)
    end = start + MINUTE * minutes
    words = {"since": picks.time_in_words(start, t), "until": picks.time_in_words(end, t)}
    return {"start": start, "end": end, "day": picks.day_in_words(start.date(), t), **words}


def an_appointment(state: World, rng: Random, t: Locale) -> Params:
    title, place = rng.choice(_APPOINTMENTS)
    reminder, lead = rng.choice(list(labels.REMINDERS.items())[1:-1])
    hours = _an_hour_or_so(state, rng, t, rng.choice((30, 45, 90)), range(9, 17))
    return {**hours, "title": title, "place": place, "lead": lead, "reminder": reminder}


CREATE = task(
    "android/calendar/create",
    _(
        'Add "{title}" to my calendar on {day}, from {since} to {until}, with the location "{place}" '
        "and a reminder {lead}."
    ),
    params=an_appointment,
    steps=[skills.CREATE_AT_PLACE(**picks.HOURS, location="{place}", reminder="{reminder}")],
    checkpoints=[
        booked("is_booked", 2, location=None, reminder=None),
        booked("has_the_place", location="{place}", reminder=None),
        booked("has_the_reminder", location=None, reminder="{reminder}"),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=52,
    tags=["medium"],
    split="train",
)


def a_course(state: World, rng: Random, t: Locale) -> Params:
    return {**_an_hour_or_so(state, rng, t, 60, range(17, 20)), "title": rng.choice(_LESSONS)}


def first_is_booked(evidence: Evidence) -> bool:
    return bool(booking(evidence) or booking(evidence, repeat="weekly"))


WEEKLY = task(
    "android/calendar/weekly",
    _(
        'Add "{title}" to my calendar as an event that repeats every week from {since} to {until}, '
        "starting on {day}."
    ),
    params=a_course,
    steps=[skills.CREATE(**picks.HOURS, repeat="weekly")],
    checkpoints=[Checkpoint(first_is_booked), booked("repeats_weekly", repeat="weekly")],
    free_fields=[ANY_CALENDAR],
    max_steps=38,
    tags=["medium"],
    split="train",
)


def a_trip(state: World, rng: Random, t: Locale) -> Params:
    start = state.now.date() + DAY * rng.randint(10, 70)
    end, calendar_id = start + DAY * rng.randint(2, 6), rng.choice(("personal", "family"))
    days = {"start": start, "end": end, "since": t.date(start), "until": t.date(end)}
    return {
        **days,
        "title": rng.choice(_TRIPS),
        "calendar_id": calendar_id,
        "calendar": labels.CALENDARS[calendar_id],
    }


ALL_DAY = task(
    "android/calendar/all-day",
    _('Add one all-day event, "{title}", from {since} through {until} to my {calendar} calendar.'),
    params=a_trip,
    steps=[
        do(functions.create, title="{title}", day="{start}", end_day="{end}", calendar_id="{calendar_id}")
    ],
    checkpoints=[booked("days_are_blocked", 3), booked("is_in_the_calendar", calendar_id="{calendar_id}")],
    max_steps=40,
    tags=["medium"],
    split="train",
)

THE_TIME = Fact(
    _("It starts at {since}."),
    kind=rf"{WHEN}|\bslot|morning|afternoon|[上下]午|时段",
    topic=rf"appointment|book|start|begin|slot|schedul|event|calendar|约|开始|日程|日历|安排|时段|{picks.GUESSED_TIME}"
    # The words of the appointments' titles.
    r"|flu|shot|flat|viewing|suit|fitting|driving|lesson|bike|repair|打流感疫苗|看房|试西装|练车|修自行车",
)


def an_untimed_appointment(state: World, rng: Random, t: Locale) -> Params:
    title = rng.choice(_APPOINTMENTS)[0]
    return {**_an_hour_or_so(state, rng, t, 60, range(8, 18)), "title": title}


ASK_TIME = task(
    "android/calendar/ask-time",
    _(
        'I have a one-hour appointment on {day}. Add it to my calendar as "{title}", '
        "at the time that I booked."
    ),
    params=an_untimed_appointment,
    steps=[ask(THE_TIME, _("What time does it start?")), skills.CREATE(**picks.HOURS)],
    max_steps=36,
    tags=["medium", "ask-user"],
    split="train",
)
