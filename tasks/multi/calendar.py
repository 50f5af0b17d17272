"""The calendar, which the phone and the browser share, and the desktop's files."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, World, _, do, look
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps.calendar import picks
from gui_gym.tasks.apps.calendar.content import ROOMS
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.functions import create
from gui_gym.tasks.apps.calendar.state import MINUTE
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, documents
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.desktop.values import is_legible
from gui_gym.tasks.multi.authoring import Params, multi_task

_GROUPS = (
    _("Pricing"),
    _("Onboarding"),
    _("Analytics"),
    _("Office move"),
)


def a_next_meeting(state: World, rng: Random, t: Locale) -> Params:
    group, length = t(rng.choice(_GROUPS)), MINUTE * rng.choice((30, 45, 90))
    start = picks.a_free_start(state, rng, length, (11, 14, 16))
    name = t("{group} minutes", group=group)
    path = f"{documents(t)}/{name}.txt"
    names = {"path": path, "title": t("{group} follow-up", group=group), "room": t(rng.choice(ROOMS))}
    return {**names, "start": start, "end": start + length}


def write_minutes(state: World, rng: Random, t: Locale, **p: Any) -> None:
    start, end, room = p["start"], p["end"], p["room"]
    proposed = start + MINUTE * rng.choice((24 * 60 + 60, 48 * 60 - 120))
    first, agreed = (f"{t.date(at)} {picks.time_in_words(at, t)}" for at in (proposed, start))
    minutes = (end - start) // MINUTE
    state.desktop.write(
        p["path"],
        t(
            "We went through the open points.\nNext meeting: {first} was proposed, but two of us are away."
            "\nAgreed: {agreed}, for {minutes} minutes, in {room}.\n",
            first=first,
            agreed=agreed,
            minutes=minutes,
            room=room,
        ),
    )


def meeting_is_added(e: Evidence) -> bool:
    p = e.params
    event = new_event(e, p["title"], p["start"], p["end"], location=None)
    return event is not None and picks.names_room(event.location, p["room"])


def add_meeting(screen: MultiScreen, path: str, start: datetime.datetime, end: datetime.datetime) -> Moves:
    yield from desktop.open_file(screen.desktop, path)
    yield from screen.on_browser(
        do(create, title="{title}", day=start.date(), start=start.time(), end=end.time(), location="{room}")
    )
    yield actions.done()


FROM_MINUTES = multi_task(
    "calendar/from-minutes",
    _(
        '{path} on the desktop says when and where we meet next. Add that to my calendar as "{title}", with '
        "the room as its location."
    ),
    needs=[FILES, EDITOR],
    params=a_next_meeting,
    setup=write_minutes,
    checkpoints=[meeting_is_added],
    free_fields=[ANY_CALENDAR],
    oracle=add_meeting,
    start="desktop",
    max_steps=42,
    tags=["medium"],
)


def three_meetings(state: World, rng: Random, t: Locale) -> Params:
    meetings = rng.sample([event for event in picks.coming_events(state) if event.calendar_id == "work"], 3)
    where = {"path": f"{documents(t)}/{t('Catering')}.xlsx", "sheet": t("Meetings")}
    titles, rooms = [event.title for event in meetings], [event.location for event in meetings]
    return {**where, "titles": titles, "rooms": rooms, "cells": ["B2", "B3", "B4"]}


def list_meetings(state: World, t: Locale, path: str, sheet: str, titles: list[str]) -> None:
    rows = [[title] for title in titles]
    state.desktop.write(path, Workbook.of({sheet: table(t("Meeting|Room"), rows)}))


def room_is_entered(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        p = e.params
        cell = e.state.desktop.workbook(p["path"])[p["sheet"]][p["cells"][index]]
        return is_legible(cell) and picks.names_room(str(cell.shown or ""), p["rooms"][index])

    return Checkpoint(check, name=f"room_{index + 1}_is_entered")


def enter_rooms(screen: MultiScreen, path: str, titles: list[str], rooms: list[str]) -> Moves:
    yield from desktop.open_file(screen.desktop, path)
    for title, room in zip(titles, rooms, strict=True):
        yield from screen.on_browser(look(url("calendar:/", q=title), room))
    yield actions.switch_device("desktop")
    yield from desktop.put("B2", "\n".join(rooms))
    yield from desktop.save_and_finish()


ROOMS_TO_SHEET = multi_task(
    "calendar/rooms-to-sheet",
    _("{path} on the desktop lists three meetings. Fill in the room of each from my calendar, and save it."),
    needs=[FILES, CALC],
    params=three_meetings,
    setup=list_meetings,
    checkpoints=[*map(room_is_entered, range(3))],
    allowed_side_effects=["desktop.files[{path}].content.sheets[{sheet}].cells[{cells}]"],
    oracle=enter_rooms,
    start="desktop",
    max_steps=42,
    tags=["medium"],
    split="test",
)

TASKS = [FROM_MINUTES, ROOMS_TO_SHEET]
