"""What generated tasks may ask of Calendar."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Moves, Option, Skill, Words, World, _, ignored, same_text, skill
from gui_gym.apps.values import Pair, Value
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, functions, labels, moves, picks
from gui_gym.tasks.apps.calendar import skill_values as own
from gui_gym.tasks.apps.calendar.skill_values import EVENT
from gui_gym.tasks.apps.calendar.state import MINUTE, Event, at
from gui_gym.tasks.apps.contacts.state import Contact

_EN, _ZH = Locale("en"), Locale("zh")
_REMINDERS = {
    key: (words, labels.reminders(_ZH)[key]) for key, words in labels.reminders(_EN).items() if key != "none"
}
_REPEATS = {"weekly": ("every week", "每周"), "monthly": ("every month", "每月")}
_CALENDARS = {key: (name, labels.calendars(_ZH)[key]) for key, name in labels.calendars(_EN).items()}
_RESPONSES = {"yes": ("Yes", "接受"), "no": ("No", "拒绝"), "maybe": ("Maybe", "待定")}
_LENGTHS = {30: ("30 minutes", "30 分钟"), 60: ("one hour", "1 小时"), 120: ("two hours", "2 小时")}
_HOURS = {"day": own.DAY, "start": own.START, "end": own.END}


def _is_editable(world: World, event: Event) -> bool:
    """Still to come, and no series, of which one day or all could be meant."""
    return not event.organizer and event.repeat == "none" and event.start > world.now


def _is_new(world: World, title: str) -> bool:
    return not any(same_text(event.title, title) for event in CALENDAR.of(world).events.values())


def _create(
    screen: PhoneScreen,
    t: Locale,
    title: str,
    day: datetime.date,
    start: datetime.time | None = None,
    end: datetime.time | None = None,
    location: str = "",
    guest: Contact | None = None,
) -> Moves:
    begins, ends = (at(day, start), at(day, end)) if start else (day, None)
    guests = [guest.name] if guest else []
    return moves.create(screen, t, title, begins, ends, location=location, guests=guests)


def _creating(name: str, values: Mapping[str, Value], *says: Pair) -> Skill:
    return skill(
        f"calendar.{name}",
        functions.create,
        *says,
        **values,
        # A person may well file a meeting under Work without being told to.
        arguments=lambda guest=None: {"guests": [guest.email] if guest else []},
        when=_is_new,
        makes=EVENT,
        names="title",
        folds={"calendar_id": ignored},
        budget=46 if "start" in values else 24,
    )


def _edit(screen: PhoneScreen, t: Locale, change: Moves) -> Moves:
    yield from screen.click(t("Edit"))
    yield from change
    yield from moves.save(screen, t)


def _choosing(
    name: str,
    key: str,
    field: Pair,
    words: Mapping[Any, Pair],
    says: Pair,
    suits: Callable[[Event], bool] = lambda event: True,
) -> Skill:
    """A field of the form that opens a list, in which `words` are the entries but for their case."""
    return skill(
        f"calendar.{name}",
        functions.update,
        says,
        event=EVENT,
        **{key: Option(words)},
        when=lambda world, event, **values: (
            _is_editable(world, event) and suits(event) and getattr(event, key) != values[key]
        ),
        budget=24,
    )


def _end_after(event: Event, minutes: int) -> datetime.datetime:
    return event.start + MINUTE * minutes


def _delete_series(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Delete event"))
    yield from screen.click(t("All events"))
    yield from screen.click(t("Delete"))


def _delete_occurrence(screen: PhoneScreen, t: Locale, event: Event, day: datetime.date) -> Moves:
    yield from moves.open_calendar(screen, t)
    yield from screen.click(event.title, role="button", css=moves.on_day(day))
    yield from moves.delete(screen, t)


SKILLS_0 = [
    _creating(
        "create",
        {"title": Words(list(own.PLANS)), **_HOURS},
        (
            "add {title} to my calendar on {day} from {start} to {end}",
            "在日历里添加日程{title}，时间是{day}{start} 到{end}",
        ),
        (
            "create a calendar event called {title} on {day}, {start} to {end}",
            "新建一个{day}{start} 到{end} 的日程，标题为{title}",
        ),
    )
]
SKILLS_1 = [
    _creating(
        "create-at-place",
        {"title": Words(list(own.PLANS)), **_HOURS, "location": own.PLACE},
        (
            "put {title} in my calendar on {day} from {start} to {end}, with the location {location}",
            "在日历里添加日程{title}，时间是{day}{start} 到{end}，地点为{location}",
        ),
    )
]
SKILLS_2 = [
    _creating(
        "create-with-guest",
        {"title": Words(own.MEETINGS), **_HOURS, "guest": own.COLLEAGUE},
        (
            "schedule {title} in my calendar on {day} from {start} to {end}, with {guest} as a guest",
            "在日历里安排日程{title}，时间是{day}{start} 到{end}，邀请{guest}参加",
        ),
    )
]
SKILLS_3 = [
    _creating(
        "create-all-day",
        {"title": Words(own.WHOLE_DAYS), "day": own.DAY},
        ("add an all-day event called {title} to my calendar on {day}", "在{day}添加一个全天日程{title}"),
    )
]
MOVE = skill(
    "calendar.move",
    functions.update,
    _("move {event} to {day} at {start}, keeping its length"),
    event=own.ONE_EVENT,
    day=own.DAY,
    start=own.START,
    when=lambda world, event, day, start: (
        _is_editable(world, event) and not event.all_day and event.start != at(day, start)
    ),
    budget=36,
)
MOVE_TO_DAY = skill(
    "calendar.move-to-day",
    functions.update,
    _("move {event} to the same time on {day}"),
    event=EVENT,
    day=own.OTHER_DAY,
    when=lambda world, event, day: _is_editable(world, event) and not event.all_day and event.day != day,
    budget=26,
)
SET_LENGTH = skill(
    "calendar.set-length",
    functions.update,
    _("make {event} last {minutes} from its current start"),
    event=EVENT,
    minutes=Option(_LENGTHS),
    arguments=lambda event, minutes: {"end": _end_after(event, minutes).time()},
    when=lambda world, event, minutes: (
        _is_editable(world, event) and not event.all_day and event.end != _end_after(event, minutes)
    ),
    budget=28,
)
RENAME = skill(
    "calendar.rename",
    functions.update,
    _("rename {event} to {title}"),
    event=EVENT,
    title=own.OTHER_TITLE,
    when=_is_editable,
    names="title",
)
SET_LOCATION = skill(
    "calendar.set-location",
    functions.update,
    _("set the location of {event} to {location}"),
    event=EVENT,
    location=own.OTHER_PLACE,
    when=lambda world, event, location: (
        _is_editable(world, event) and not same_text(event.location, location)
    ),
    budget=24,
)
ADD_NOTES = skill(
    "calendar.add-notes",
    functions.update,
    _("put {notes} in the notes of {event}"),
    event=EVENT,
    notes=own.NOTES,
    when=lambda world, event: _is_editable(world, event) and not event.notes,
    budget=24,
)
SKILLS_10 = [
    _choosing(
        "set-reminder",
        "reminder",
        ("Reminder", "提醒"),
        _REMINDERS,
        ("set the reminder for {event} to {reminder}", "把{event}的提醒设为{reminder}"),
    )
]
SKILLS_11 = [
    _choosing(
        "set-repeat",
        "repeat",
        ("Repeat", "重复"),
        _REPEATS,
        ("make {event} repeat {repeat}", "把{event}设为{repeat}重复"),
        suits=lambda event: bool(event.guests) or event.start.hour >= 17,  # and not an errand
    )
]
SKILLS_12 = [
    _choosing(
        "set-calendar",
        "calendar_id",
        ("Calendar", "日历"),
        _CALENDARS,
        ("move {event} to my {calendar_id} calendar", "把{event}移到“{calendar_id}”日历"),
    )
]
INVITE = skill(
    "calendar.invite",
    functions.update,
    _("add {guest} as a guest to {event}"),
    event=EVENT,
    guest=own.COLLEAGUE,
    arguments=lambda event, guest: {"guests": [*event.guests, guest.email]},
    when=lambda world, event, guest: (
        _is_editable(world, event) and event.guests and guest.email not in event.guests
    ),
    budget=30,
)
UNINVITE = skill(
    "calendar.uninvite",
    functions.update,
    _("take {guest} off the guest list of {event}"),
    event=EVENT,
    guest=own.COLLEAGUE,
    arguments=lambda event, guest: {"guests": [each for each in event.guests if each != guest.email]},
    when=lambda world, event, guest: (
        _is_editable(world, event) and guest.email in event.guests and len(event.guests) > 1
    ),
    budget=24,
)
RESPOND = skill(
    "calendar.respond",
    functions.respond,
    _("RSVP {response} to {event}"),
    event=EVENT,
    response=Option(_RESPONSES),
    when=lambda event, response: event.organizer and event.response != response,
    effect="ends",
)
DELETE = skill(
    "calendar.delete",
    functions.delete,
    _("delete {event}"),
    event=EVENT,
    when=_is_editable,
    effect="removes",
)
DELETE_SERIES = skill(
    "calendar.delete-series",
    functions.delete,
    _("delete the whole series of {event}"),
    event=own.ONE_EVENT,
    when=lambda event: event.repeat != "none",
    effect="removes",
)
DELETE_OCCURRENCE = skill(
    "calendar.delete-occurrence",
    functions.delete_occurrence,
    _("delete {event} on {day} only, keeping its other dates"),
    event=own.ONE_EVENT,
    day=own.OCCURRENCE,
    when=lambda world, event, day: event.repeat != "none" and day in picks.coming_days(world),
    effect="removes",
    budget=28,
)
