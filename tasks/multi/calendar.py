"""The calendar, which the phone and the browser share, and the desktop's files."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, World
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.calendar import picks
from gui_gym.tasks.apps.calendar.content import ROOMS
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.apps.calendar.site import TITLE
from gui_gym.tasks.apps.calendar.state import MINUTE
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, documents
from gui_gym.tasks.desktop.goods import table
from gui_gym.tasks.desktop.values import is_legible
from gui_gym.tasks.multi import daybook
from gui_gym.tasks.multi.authoring import Params, multi_task, open_site

_GROUPS = (
    ("Pricing", "定价"),
    ("Onboarding", "入职流程"),
    ("Analytics", "数据分析"),
    ("Office move", "办公室搬迁"),
)


def a_next_meeting(state: World, rng: Random, t: Locale) -> Params:
    group, length = t(*rng.choice(_GROUPS)), MINUTE * rng.choice((30, 45, 90))
    start = picks.a_free_start(state, rng, length, (11, 14, 16))
    path = f"{documents(t)}/{t(f'{group} minutes', f'{group}会议纪要')}.txt"
    names = {"path": path, "title": t("{group} follow-up", group=group), "room": t(*rng.choice(ROOMS))}
    return {**names, "start": start, "end": start + length}


def write_minutes(state: World, rng: Random, t: Locale, **p: Any) -> None:
    start, end, room = p["start"], p["end"], p["room"]
    proposed = start + MINUTE * rng.choice((24 * 60 + 60, 48 * 60 - 120))
    first, agreed = (f"{t.date(at)} {picks.time_in_words(at, t)}" for at in (proposed, start))
    minutes = (end - start) // MINUTE
    state.desktop.write(
        p["path"],
        t(
            "We went through the open points.\nNext meeting: {first} was proposed, but two of us are away.\nAgreed: {agreed}, for {minutes} minutes, in {room}.\n",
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


def add_meeting(screen: MultiScreen, t: Locale, **p: Any) -> Moves:
    yield from desktop.open_file(screen.desktop, p["path"])
    yield from open_site(screen, t, TITLE)
    yield from screen.click(t("New event"))
    yield actions.type(p["title"])
    yield from daybook.set_times(screen, t, p["start"], p["end"])
    yield from screen.fill(t("Location"), p["room"])
    yield from daybook.save(screen, t)
    yield actions.done()


FROM_MINUTES = multi_task(
    "calendar/from-minutes",
    '{path} on the desktop says when and where we meet next. Add that to my calendar as "{title}", with the '
    "room as its location.",
    "电脑上的“{path}”里写了下次开会的时间和地点。请把它加到我的日历里，标题为“{title}”，地点填会议室。",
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


def enter_rooms(screen: MultiScreen, t: Locale, path: str, titles: list[str], rooms: list[str]) -> Moves:
    yield from desktop.open_file(screen.desktop, path)
    yield from open_site(screen, t, TITLE)
    for title in titles:
        yield from daybook.search(screen, t, title)
    yield actions.switch_device("desktop")
    yield from desktop.put("B2", "\n".join(rooms))
    yield from desktop.save_and_finish()


ROOMS_TO_SHEET = multi_task(
    "calendar/rooms-to-sheet",
    "{path} on the desktop lists three meetings. Fill in the room of each from my calendar, and save it.",
    "电脑上的“{path}”列了三个会议。请按我的日历填上每个会议的会议室，并保存。",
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
