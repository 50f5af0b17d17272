"""What generated tasks may ask of Calendar."""

import datetime
from collections.abc import Callable, Mapping
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.calendar import labels, moves, picks
from gui_gym.tasks.calendar import skill_values as own
from gui_gym.tasks.calendar.app import CALENDAR
from gui_gym.tasks.calendar.skill_values import EVENT
from gui_gym.tasks.calendar.state import MINUTE, Event, at
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.generated.skill import Skill, ignored
from gui_gym.tasks.generated.values import Option, Pair, Value, Words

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
    return Skill(
        f"calendar.{name}",
        "calendar_create",
        values,
        says,
        _create,
        arguments=lambda guest=None: {"guests": [guest.email] if guest else []},
        when=_is_new,
        makes=EVENT,
        names="title",
        stays=True,
        # A person may well file a meeting under Work without being told to.
        folds={"calendar_id": ignored},
        budget=46 if "start" in values else 24,
    )


def _edit(screen: PhoneScreen, t: Locale, change: Moves) -> Moves:
    yield from screen.click(t("Edit", "编辑"))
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
    return Skill(
        f"calendar.{name}",
        "calendar_update",
        {"event": EVENT, key: Option(words)},
        [says],
        lambda screen, t, **values: _edit(
            screen, t, screen.choose(t(*field), t(*words[values[key]]).capitalize())
        ),
        when=lambda world, event, **values: (
            _is_editable(world, event) and suits(event) and getattr(event, key) != values[key]
        ),
        stays=True,
        budget=24,
    )


def _end_after(event: Event, minutes: int) -> datetime.datetime:
    return event.start + MINUTE * minutes


def _delete_series(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Delete event", "删除日程"))
    yield from screen.click(t("All events", "所有日程"))
    yield from screen.click(t("Delete", "删除"))


def _delete_occurrence(screen: PhoneScreen, t: Locale, event: Event, day: datetime.date) -> Moves:
    yield from moves.open_calendar(screen, t)
    yield from screen.click(event.title, role="button", css=moves.on_day(day))
    yield from moves.delete(screen, t)


SKILLS = [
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
    ),
    _creating(
        "create-at-place",
        {"title": Words(list(own.PLANS)), **_HOURS, "location": own.PLACE},
        (
            "put {title} in my calendar on {day} from {start} to {end}, with the location {location}",
            "在日历里添加日程{title}，时间是{day}{start} 到{end}，地点为{location}",
        ),
    ),
    _creating(
        "create-with-guest",
        {"title": Words(own.MEETINGS), **_HOURS, "guest": own.COLLEAGUE},
        (
            "schedule {title} in my calendar on {day} from {start} to {end}, with {guest} as a guest",
            "在日历里安排日程{title}，时间是{day}{start} 到{end}，邀请{guest}参加",
        ),
    ),
    _creating(
        "create-all-day",
        {"title": Words(own.WHOLE_DAYS), "day": own.DAY},
        ("add an all-day event called {title} to my calendar on {day}", "在{day}添加一个全天日程{title}"),
    ),
    Skill(
        "calendar.move",
        "calendar_update",
        {"event": own.ONE_EVENT, "day": own.DAY, "start": own.START},
        [
            (
                "move {event} to {day} at {start}, keeping its length",
                "把{event}改到{day}{start} 开始，时长不变",
            )
        ],
        lambda screen, t, day, start: _edit(screen, t, moves.set_start(screen, t, at(day, start))),
        when=lambda world, event, day, start: (
            _is_editable(world, event) and not event.all_day and event.start != at(day, start)
        ),
        stays=True,
        budget=36,
    ),
    Skill(
        "calendar.move-to-day",
        "calendar_update",
        {"event": EVENT, "day": own.OTHER_DAY},
        [("move {event} to the same time on {day}", "把{event}改到{day}的同一时间")],
        lambda screen, t, day: _edit(screen, t, screen.pick_date(t("Start date", "开始日期"), day)),
        when=lambda world, event, day: _is_editable(world, event) and not event.all_day and event.day != day,
        stays=True,
        budget=26,
    ),
    Skill(
        "calendar.set-length",
        "calendar_update",
        {"event": EVENT, "minutes": Option(_LENGTHS)},
        [
            (
                "make {event} last {minutes} from its current start",
                "把{event}的时长改为 {minutes}，开始时间不变",
            )
        ],
        lambda screen, t, event, minutes: _edit(
            screen, t, moves.set_end(screen, t, _end_after(event, minutes))
        ),
        arguments=lambda event, minutes: {"end": _end_after(event, minutes).time()},
        when=lambda world, event, minutes: (
            _is_editable(world, event) and not event.all_day and event.end != _end_after(event, minutes)
        ),
        stays=True,
        budget=28,
    ),
    Skill(
        "calendar.rename",
        "calendar_update",
        {"event": EVENT, "title": own.OTHER_TITLE},
        [("rename {event} to {title}", "把{event}的标题改为{title}")],
        lambda screen, t, title: _edit(screen, t, screen.fill(t("Title", "标题"), title)),
        when=_is_editable,
        names="title",
        stays=True,
    ),
    Skill(
        "calendar.set-location",
        "calendar_update",
        {"event": EVENT, "location": own.OTHER_PLACE},
        [("set the location of {event} to {location}", "把{event}的地点设为{location}")],
        lambda screen, t, location: _edit(screen, t, screen.fill(t("Location", "地点"), location)),
        when=lambda world, event, location: (
            _is_editable(world, event) and not same_text(event.location, location)
        ),
        stays=True,
        budget=24,
    ),
    Skill(
        "calendar.add-notes",
        "calendar_update",
        {"event": EVENT, "notes": own.NOTES},
        [("put {notes} in the notes of {event}", "给{event}加上备注{notes}")],
        lambda screen, t, notes: _edit(screen, t, screen.fill(t("Notes", "备注"), notes)),
        when=lambda world, event: _is_editable(world, event) and not event.notes,
        stays=True,
        budget=24,
    ),
    _choosing(
        "set-reminder",
        "reminder",
        ("Reminder", "提醒"),
        _REMINDERS,
        ("set the reminder for {event} to {reminder}", "把{event}的提醒设为{reminder}"),
    ),
    _choosing(
        "set-repeat",
        "repeat",
        ("Repeat", "重复"),
        _REPEATS,
        ("make {event} repeat {repeat}", "把{event}设为{repeat}重复"),
        suits=lambda event: bool(event.guests) or event.start.hour >= 17,  # and not an errand
    ),
    _choosing(
        "set-calendar",
        "calendar_id",
        ("Calendar", "日历"),
        _CALENDARS,
        ("move {event} to my {calendar_id} calendar", "把{event}移到“{calendar_id}”日历"),
    ),
    Skill(
        "calendar.invite",
        "calendar_update",
        {"event": EVENT, "guest": own.COLLEAGUE},
        [("add {guest} as a guest to {event}", "把{guest}加为{event}的邀请对象")],
        lambda screen, t, guest: _edit(screen, t, moves.invite(screen, t, [guest.name])),
        arguments=lambda event, guest: {"guests": [*event.guests, guest.email]},
        when=lambda world, event, guest: (
            _is_editable(world, event) and event.guests and guest.email not in event.guests
        ),
        stays=True,
        budget=30,
    ),
    Skill(
        "calendar.uninvite",
        "calendar_update",
        {"event": EVENT, "guest": own.COLLEAGUE},
        [("take {guest} off the guest list of {event}", "把{guest}从{event}的邀请对象中移除")],
        lambda screen, t, guest: _edit(screen, t, screen.click(t("Remove %s", "移除%s") % guest.name)),
        arguments=lambda event, guest: {"guests": [each for each in event.guests if each != guest.email]},
        when=lambda world, event, guest: (
            _is_editable(world, event) and guest.email in event.guests and len(event.guests) > 1
        ),
        stays=True,
        budget=24,
    ),
    Skill(
        "calendar.respond",
        "calendar_respond",
        {"event": EVENT, "response": Option(_RESPONSES)},
        [("RSVP {response} to {event}", "对{event}回复“{response}”")],
        lambda screen, t, response: screen.click(t(*_RESPONSES[response]), css=".rsvp *"),
        when=lambda event, response: event.organizer and event.response != response,
        effect="ends",
    ),
    Skill(
        "calendar.delete",
        "calendar_delete",
        {"event": EVENT},
        [("delete {event}", "删除{event}")],
        moves.delete,
        when=_is_editable,
        effect="removes",
    ),
    Skill(
        "calendar.delete-series",
        "calendar_delete",
        {"event": own.ONE_EVENT},
        [("delete the whole series of {event}", "删除重复{event}的整个系列")],
        _delete_series,
        when=lambda event: event.repeat != "none",
        effect="removes",
    ),
    Skill(
        "calendar.delete-occurrence",
        "calendar_delete_occurrence",
        {"event": own.ONE_EVENT, "day": own.OCCURRENCE},
        [("delete {event} on {day} only, keeping its other dates", "只删除{day}那一次的{event}，其余保留")],
        _delete_occurrence,
        when=lambda world, event, day: event.repeat != "none" and day in picks.coming_days(world),
        effect="removes",
        opens=False,
        budget=28,
    ),
]
