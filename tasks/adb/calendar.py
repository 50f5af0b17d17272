"""Tasks in Calendar, verified through `content`. They use a calendar of their own, which never syncs."""

import datetime
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import _, question
from gui_gym.core.action import ActionDict
from gui_gym.envs.adb import Needs
from gui_gym.envs.adb.staging import Staging, bindings, insertion
from gui_gym.envs.adb.state import CALENDARS, EVENTS, CalendarEvent, DeviceState
from gui_gym.tasks.adb.common import added, same_words, sql_is_named, sql_text, stock

CALENDAR = "GUI Gym"

_ACCOUNT = "gui-gym"
_AS_OWNER = f"?caller_is_syncadapter=true&account_name={_ACCOUNT}&account_type=LOCAL"
_OURS = f"account_name='{_ACCOUNT}' AND account_type='LOCAL'"
_FIND = f"row=$(content query --uri {CALENDARS} --projection _id --where {shlex.quote(_OURS)})"
_OWNER_ACCESS, _TEAL = 700, -16738680
_DAY = 86_400_000  # ms
_TITLES = (
    _("Kiln firing"),
    _("Seed swap"),
    _("Kite workshop"),
    _("Choir retreat"),
    _("Map fair"),
    _("Bird count"),
)
_PLACES = (
    _("Alder Hall"),
    _("Heron Quay"),
    _("Juniper Barn"),
    _("Larch Pavilion"),
)


def draw(state: DeviceState, rng: Random, t: Locale) -> dict[str, Any]:
    title, other = (t(each) for each in rng.sample(_TITLES, 2))
    place, other_place = (t(each) for each in rng.sample(_PLACES, 2))
    day, new_day = (state.today + datetime.timedelta(days) for days in rng.sample(range(2, 21), 2))
    drawn = {"title": title, "other": other, "place": place, "other_place": other_place}
    return {**drawn, "day": day, "new_day": new_day, "calendar": CALENDAR}


def add_other(phone: Staging, title: str, other: str, other_place: str, day: datetime.date) -> int:
    """Returns our calendar's id. The task's events go afterwards, and the calendar if it is then empty."""
    newest = max((int(row["_id"]) for row in phone.query(EVENTS, ["_id"])), default=0)
    phone.undo_with(["eval", _removal(newest, title, other)])
    if not phone.query(CALENDARS, ["_id"], _OURS):
        names = dict.fromkeys(("account_name", "ownerAccount"), _ACCOUNT)
        names |= dict.fromkeys(("name", "calendar_displayName"), CALENDAR)
        shown = {
            "calendar_access_level": _OWNER_ACCESS,
            "calendar_color": _TEAL,
            "visible": 1,
            "sync_events": 1,
        }
        phone.run(insertion(CALENDARS + _AS_OWNER, account_type="LOCAL", **names, **shown))
    key = max(int(row["_id"]) for row in phone.query(CALENDARS, ["_id"], _OURS))
    phone.run(insertion(EVENTS, calendar_id=key, title=other, eventLocation=other_place, **_all_of(day)))
    return key


def add_both(
    phone: Staging, title: str, place: str, other: str, other_place: str, day: datetime.date
) -> None:
    key = add_other(phone, title, other, other_place, day)
    phone.run(insertion(EVENTS, calendar_id=key, title=title, eventLocation=place, **_all_of(day)))


def _removal(newest: int, *titles: str) -> str:
    """A line for the device's shell. Someone may have put an event of their own in our calendar."""
    named = " OR ".join(sql_is_named("title", title) for title in titles)
    ours = f"calendar_id=$key AND _id>{newest} AND ({named})"
    delete = _keyed(["content", "delete", "--uri", EVENTS + _AS_OWNER, "--where", ours])
    left = _keyed(
        [
            "content",
            "query",
            "--uri",
            EVENTS,
            "--projection",
            "_id",
            "--where",
            "calendar_id=$key AND deleted=0",
        ]
    )
    remove = shlex.join(["content", "delete", "--uri", CALENDARS + _AS_OWNER, "--where", _OURS])
    return f'{_FIND}; case $row in Row*) {delete}; case $({left}) in "No result"*) {remove};; esac;; esac'


def _midnight(day: datetime.date) -> int:
    return (day - datetime.date(1970, 1, 1)).days * _DAY


def _all_of(day: datetime.date) -> dict[str, Any]:
    return {"dtstart": _midnight(day), "dtend": _midnight(day) + _DAY, "allDay": 1, "eventTimezone": "UTC"}


def _fills(event: CalendarEvent, day: datetime.date) -> bool:
    return event.all_day and (event.start, event.end) == (_midnight(day), _midnight(day) + _DAY)


def _key(evidence: Evidence) -> int:
    events: dict[int, CalendarEvent] = evidence.start.events
    return max(
        key for key, e in events.items() if (e.calendar, e.title) == (CALENDAR, evidence.params["title"])
    )


def _new(evidence: Evidence) -> list[CalendarEvent]:
    new = added(evidence.start.events, evidence.state.events)
    return [event for event in new if same_words(event.title, evidence.params["title"])]


def is_added(evidence: Evidence) -> bool:
    return [event.calendar for event in _new(evidence)] == [CALENDAR]


def is_on_its_day(evidence: Evidence) -> bool:
    """With no place and no repeat rule, since none was asked for."""
    day = evidence.params["day"]
    return [_fills(event, day) and not (event.repeats or event.location) for event in _new(evidence)] == [
        True
    ]


def is_moved(evidence: Evidence) -> bool:
    """Some apps move an event by deleting it and making another."""
    before, kept = evidence.start.events[_key(evidence)], evidence.state.events.get(_key(evidence))
    start = _midnight(evidence.params["new_day"])
    return [*filter(None, [kept]), *_new(evidence)] == [replace(before, start=start, end=start + _DAY)]


def is_deleted(evidence: Evidence) -> bool:
    return _key(evidence) not in evidence.state.events


def names_the_place(evidence: Evidence) -> bool:
    return answers.text(
        evidence.answer, evidence.params["place"], [name for names in _PLACES for name in names]
    )


def _ours(title: str) -> list[str]:
    return ["--where", f"title={sql_text(title)} AND calendar_id=$key"]


def _keyed(command: list[str]) -> str:
    """The command, with the id of the calendar that `_FIND` has found in place of $key."""
    return shlex.join(command).replace("$key", "'\"${row##*=}\"'")


def _with_key(command: list[str]) -> ActionDict:
    return actions.cli(f"{_FIND} && {_keyed(command)}")


def add_by_shell(screen: object, title: str, day: datetime.date) -> Iterator[ActionDict]:
    yield _with_key([*insertion(EVENTS, title=title, **_all_of(day)), "--bind", "calendar_id:l:$key"])
    yield actions.done()


def move_by_shell(screen: object, title: str, new_day: datetime.date) -> Iterator[ActionDict]:
    yield _with_key(["content", "update", "--uri", EVENTS, *bindings(**_all_of(new_day)), *_ours(title)])
    yield actions.done()


def delete_by_shell(screen: object, title: str) -> Iterator[ActionDict]:
    yield _with_key(["content", "delete", "--uri", EVENTS, *_ours(title)])
    yield actions.done()


def say_the_place(screen: object, place: str) -> Iterator[ActionDict]:
    yield actions.done(place)


def _task(
    name: str, instruction: str | Mapping[str, str], split: str, types: bool = False, **fields: Any
) -> TaskSpec:
    usual = {
        "apps": Needs(apps=["calendar"], reads=["events"], types=types),
        "params": draw,
        "setup": add_both,
    }
    return stock(
        f"calendar/{name}", instruction, split, fields.pop("rating", "medium"), **{**usual, **fields}
    )


_WHERE = question(_('Where does the event "{title}" on {day} take place?'), _("the name of the place"))

TASKS: Sequence[TaskSpec] = [
    _task(
        "add",
        _('In the calendar "{calendar}", add an all-day event "{title}" on {day}.'),
        "train",
        types=True,
        rating="hard",
        setup=add_other,
        checkpoints=[is_added, is_on_its_day],
        shortcut=add_by_shell,
        version=2,
    ),
    _task(
        "move",
        _('Move the all-day event "{title}" from {day} to {new_day}.'),
        "test",
        rating="hard",
        checkpoints=[is_moved],
        shortcut=move_by_shell,
    ),
    _task(
        "delete",
        _('Delete the event "{title}" on {day}.'),
        "train",
        checkpoints=[is_deleted],
        shortcut=delete_by_shell,
    ),
    _task(
        "where",
        _WHERE,
        "test",
        tags=["question"],
        checkpoints=[names_the_place],
        shortcut=say_the_place,
        version=2,
    ),
]
