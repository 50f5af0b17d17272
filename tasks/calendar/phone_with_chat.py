"""Tasks that take a fact from Pipit Chat to the calendar."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks import people
from gui_gym.tasks.authoring import Moves, question, same_text
from gui_gym.tasks.calendar import moves, picks
from gui_gym.tasks.calendar.app import CALENDAR
from gui_gym.tasks.calendar.content import RESTAURANTS
from gui_gym.tasks.calendar.evidence import ANY_CALENDAR, new_event
from gui_gym.tasks.calendar.state import HOUR, MINUTE, Event
from gui_gym.tasks.chat import moves as chat
from gui_gym.tasks.chat.app import CHAT


def a_dinner(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    name = rng.choice(people.friends(t)[2:]).name
    start = picks.a_free_start(state, rng, HOUR * 2, (18, 19))
    title = t(f"Dinner with {name}", f"和{name}吃晚饭")
    return {"name": name, "title": title, "start": start, "place": t(*rng.choice(RESTAURANTS))}


def invite_to_dinner(
    state: World, rng: Random, t: Locale, name: str, start: datetime.datetime, place: str
) -> None:
    day, time = picks.day_in_words(start.date(), t), picks.time_in_words(start, t)
    first = picks.time_in_words(start + MINUTE * rng.choice((-45, -30, 30, 45)), t)
    other = rng.choice([t(*each) for each in RESTAURANTS if t(*each) != place])
    lines = [
        t(f"Dinner is on {day}. I'll try {other} for {first}.", f"晚饭定在{day}。我试试订{other}，{first}。"),
        t(f"They were full, so I booked {place} instead.", f"那家订满了，我改订了{place}。"),
        t(f"Same day, but the table is for {time}.", f"日期不变，不过时间改成{time}了。"),
        t("See you there!", "到时见！"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def _dinner(evidence: Evidence) -> Event | None:
    start = evidence.params["start"]
    return new_event(evidence, evidence.params["title"], start, start + HOUR * 2, location=None)


def dinner_is_booked(evidence: Evidence) -> bool:
    return _dinner(evidence) is not None


def has_the_restaurant(evidence: Evidence) -> bool:
    event = _dinner(evidence)
    return event is not None and same_text(event.location, evidence.params["place"])


def book_dinner(
    screen: PhoneScreen, t: Locale, name: str, title: str, start: datetime.datetime, place: str
) -> Moves:
    yield from chat.open_chat(screen, t, name)
    yield from moves.create(screen, t, title, start, start + HOUR * 2, location=place)
    yield actions.done()


DINNER = TaskSpec(
    "android/calendar/dinner-from-chat",
    {
        "en": '{name} wrote to me on Pipit Chat about our dinner. Add it to my calendar as "{title}", '
        "two hours long, with the restaurant's name as the location, and no guests or notes.",
        "zh": "{name}在啾啾聊天里跟我说了晚饭的安排。把它加到日历里，标题写“{title}”，时长两小时，"
        "地点只填餐厅名，不要添加邀请对象或备注。",
    },
    params=a_dinner,
    setup=invite_to_dinner,
    checkpoints=[Checkpoint(dinner_is_booked, 2), Checkpoint(has_the_restaurant)],
    free_fields=[ANY_CALENDAR],
    oracle=book_dinner,
    max_steps=52,
    tags=["hard", "cross-app"],
    split="train",
)


def a_clash(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    events = [each for each in picks.coming_events(state) if each.calendar_id == "work"]
    event = rng.choice([event for event in events if picks.is_plain(state, event.day)])
    name = rng.choice(
        [each for each in people.colleagues(t) if each.email not in (event.organizer, *event.guests)]
    ).name
    return {"name": name, "title": event.title, "call": event.start + MINUTE * 15}


def propose_a_call(state: World, t: Locale, name: str, call: datetime.datetime) -> None:
    day, time = picks.day_in_words(call.date(), t), picks.time_in_words(call, t)
    lines = [
        t(f"Could we have a ten-minute call on {day} at {time}?", f"{day}{time}方便通个电话吗？十分钟就好。"),
        t("It's about the new starters.", "想聊聊新同事入职的事。"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def clash_is_named(evidence: Evidence) -> bool:
    rivals = [event.title for event in CALENDAR.of(evidence.start).events.values()]
    return answers.text(evidence.answer, evidence.params["title"], rivals)


def find_the_clash(screen: PhoneScreen, t: Locale, name: str, call: datetime.datetime, title: str) -> Moves:
    yield from chat.open_chat(screen, t, name)
    yield from moves.open_day(screen, t, call.date())
    yield from screen.reveal(title)
    yield actions.done(title)


WHAT_CLASHES = TaskSpec(
    "android/calendar/what-clashes",
    question(
        "On Pipit Chat, {name} has suggested a time for a call. Which event in my calendar does it "
        "clash with?",
        "{name}在啾啾聊天里提议了一个通话时间。它和我日历里的哪个日程冲突？",
        ("its title", "日程标题"),
    ),
    params=a_clash,
    setup=propose_a_call,
    checkpoints=[Checkpoint(clash_is_named)],
    oracle=find_the_clash,
    max_steps=26,
    tags=["medium", "cross-app", "question"],
    split="test",
)

TASKS = [DINNER, WHAT_CLASHES]
