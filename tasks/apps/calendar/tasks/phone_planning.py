"""Tasks that put new events in the calendar."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.asking import WHEN, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import labels, moves, picks
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.state import DAY, MINUTE, CalendarId, Reminder

_APPOINTMENTS = (
    ("Flu shot", "Hillside Pharmacy", "打流感疫苗", "山脚社区医院"),
    ("Flat viewing", "48 Orchard Road", "看房", "果园路48号"),
    ("Suit fitting", "Thimble Tailors", "试西装", "顶针裁缝铺"),
    ("Driving lesson", "Station car park", "练车", "车站停车场"),
    ("Bike repair", "Spoke Workshop", "修自行车", "辐条车行"),
)
_LESSONS = (("Piano lesson", "钢琴课"), ("Spanish class", "西班牙语课"), ("Choir practice", "合唱排练"))
_TRIPS = (("Trip to the coast", "海边旅行"), ("Cabin holiday", "山间度假"), ("Visit to Grandma", "看望外婆"))


def _an_hour_or_so(state: World, rng: Random, t: Locale, minutes: int, hours: range) -> dict[str, Any]:
    start = picks.a_free_start(state, rng, MINUTE * minutes, hours)
    end = start + MINUTE * minutes
    words = {"since": picks.time_in_words(start, t), "until": picks.time_in_words(end, t)}
    return {"start": start, "end": end, "day": picks.day_in_words(start.date(), t), **words}


def _new(evidence: Evidence, **fields: Any) -> bool:
    params = evidence.params
    return new_event(evidence, params["title"], params["start"], params["end"], **fields) is not None


def an_appointment(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    title, place, chinese_title, chinese_place = rng.choice(_APPOINTMENTS)
    reminder, lead = rng.choice(list(labels.reminders(t).items())[1:-1])
    hours = _an_hour_or_so(state, rng, t, rng.choice((30, 45, 90)), range(9, 17))
    texts = {"title": t(title, chinese_title), "place": t(place, chinese_place), "lead": lead}
    return {**hours, **texts, "reminder": reminder}


def is_booked(evidence: Evidence) -> bool:
    return _new(evidence, location=None, reminder=None)


def has_the_place(evidence: Evidence) -> bool:
    return _new(evidence, location=evidence.params["place"], reminder=None)


def has_the_reminder(evidence: Evidence) -> bool:
    return _new(evidence, location=None, reminder=evidence.params["reminder"])


def book(
    screen: PhoneScreen,
    t: Locale,
    title: str,
    start: datetime.datetime,
    end: datetime.datetime,
    place: str,
    reminder: Reminder,
) -> Moves:
    yield from moves.create(screen, t, title, start, end, location=place, reminder=reminder)
    yield actions.done()


CREATE = TaskSpec(
    "android/calendar/create",
    _(
        'Add "{title}" to my calendar on {day}, from {since} to {until}, with the location "{place}" '
        "and a reminder {lead}."
    ),
    params=an_appointment,
    checkpoints=[Checkpoint(is_booked, 2), Checkpoint(has_the_place), Checkpoint(has_the_reminder)],
    free_fields=[ANY_CALENDAR],
    oracle=book,
    max_steps=52,
    tags=["medium"],
    split="train",
)


def a_course(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**_an_hour_or_so(state, rng, t, 60, range(17, 20)), "title": t(*rng.choice(_LESSONS))}


def first_is_booked(evidence: Evidence) -> bool:
    return _new(evidence) or repeats_weekly(evidence)


def repeats_weekly(evidence: Evidence) -> bool:
    return _new(evidence, repeat="weekly")


def book_weekly(screen: PhoneScreen, t: Locale, title: str, start: datetime.datetime) -> Moves:
    yield from moves.create(screen, t, title, start, repeat="weekly")
    yield actions.done()


WEEKLY = TaskSpec(
    "android/calendar/weekly",
    _(
        'Add "{title}" to my calendar as an event that repeats every week from {since} to {until}, '
        "starting on {day}."
    ),
    params=a_course,
    checkpoints=[Checkpoint(first_is_booked), Checkpoint(repeats_weekly)],
    free_fields=[ANY_CALENDAR],
    oracle=book_weekly,
    max_steps=38,
    tags=["medium"],
    split="train",
)


def a_trip(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    start = state.now.date() + DAY * rng.randint(10, 70)
    end, (calendar_id, calendar) = (
        start + DAY * rng.randint(2, 6),
        rng.choice(list(labels.calendars(t).items())[::2]),
    )
    words = {
        "since": t.date(start),
        "until": t.date(end),
        "title": t(*rng.choice(_TRIPS)),
        "calendar": calendar,
    }
    return {"start": start, "end": end, "calendar_id": calendar_id, **words}


def days_are_blocked(evidence: Evidence) -> bool:
    return _new(evidence)


def is_in_the_calendar(evidence: Evidence) -> bool:
    return _new(evidence, calendar_id=evidence.params["calendar_id"])


def block_days(
    screen: PhoneScreen,
    t: Locale,
    title: str,
    start: datetime.date,
    end: datetime.date,
    calendar_id: CalendarId,
) -> Moves:
    yield from moves.create(screen, t, title, start, end, calendar_id=calendar_id)
    yield actions.done()


ALL_DAY = TaskSpec(
    "android/calendar/all-day",
    _('Add one all-day event, "{title}", from {since} through {until} to my {calendar} calendar.'),
    params=a_trip,
    checkpoints=[Checkpoint(days_are_blocked, 3), Checkpoint(is_in_the_calendar)],
    oracle=block_days,
    max_steps=40,
    tags=["medium"],
    split="train",
)

THE_TIME = Fact(
    _("It starts at {since}."),
    kind=rf"{WHEN}|\bslot|morning|afternoon|[上下]午|时段",
    topic="|".join(
        [
            r"appointment|book|start|begin|slot|schedul|event|calendar|约|开始|日程|日历|安排|时段",
            picks.GUESSED_TIME,
            *(word for title, _, chinese, _ in _APPOINTMENTS for word in (*title.lower().split(), chinese)),
        ]
    ),
)


def an_untimed_appointment(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    title, _, chinese_title, _ = rng.choice(_APPOINTMENTS)
    return {**_an_hour_or_so(state, rng, t, 60, range(8, 18)), "title": t(title, chinese_title)}


def time_was_asked(evidence: Evidence) -> bool:
    return THE_TIME.was_given(evidence)


def is_booked_then(evidence: Evidence) -> bool:
    return _new(evidence)


def ask_and_book(screen: PhoneScreen, t: Locale, title: str, start: datetime.datetime) -> Moves:
    yield actions.ask_user(t("What time does it start?"))
    yield from moves.create(screen, t, title, start)
    yield actions.done()


ASK_TIME = TaskSpec(
    "android/calendar/ask-time",
    _(
        'I have a one-hour appointment on {day}. Add it to my calendar as "{title}", '
        "at the time that I booked."
    ),
    params=an_untimed_appointment,
    checkpoints=[Checkpoint(time_was_asked, 0), Checkpoint(is_booked_then, 4, requires=[time_was_asked])],
    free_fields=[ANY_CALENDAR],
    oracle=ask_and_book,
    user=User(THE_TIME),
    max_steps=36,
    tags=["medium", "ask-user"],
    split="train",
)

TASKS = [CREATE, WEEKLY, ALL_DAY, ASK_TIME]
