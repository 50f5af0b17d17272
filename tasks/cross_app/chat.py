"""Tasks that take a fact from the calendar to Pipit Chat."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Step, World, _, look, on_the_way, people, step, task
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.calendar import CALENDAR, picks
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, MINUTE, at
from gui_gym.tasks.apps.chat import CHAT, skills
from gui_gym.tasks.apps.chat.evidence import told
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.contacts import CONTACTS

_EVENINGS_OUT = (
    _("Theatre"),
    _("Airport pickup"),
    _("Residents' meeting"),
    _("Badminton", "evening out"),
    _("Cooking class"),
)
_WISHES = (_("Happy birthday"), _("Many happy returns"))


def a_meeting(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event = rng.choice(picks.coming_meetings(state))
    name = rng.choice([person.name for person in people.colleagues(t) if person.email in event.guests])
    return {"name": name, "title": event.title, "room": event.location, "start": event.start}


def ask_about_it(state: World, t: Locale, name: str, title: str) -> None:
    lines = [
        t('What time does "{title}" start, and in which room?', title=title),
        t("My calendar won't sync."),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def time_and_room_are_told(evidence: Evidence) -> bool:
    """One checkpoint, since half an answer cannot be taken back."""
    params, text = evidence.params, told(evidence, evidence.params["name"])
    words = f'"{params["title"]}" start begin room location held take place 开始 会议室 地点 举行 召开 开会'
    return tells(evidence, text, params["start"].time(), picks.room_names(params["room"]), words=words)


def _time_and_room(t: Locale, start: datetime.datetime, room: str) -> str:
    return t("At {time}, in {room}.", time=picks.time_in_words(start, t), room=room)


def _its_page(world: World, title: str, start: datetime.datetime) -> str:
    events = CALENDAR.of(world).events.values()
    return next(f"calendar:/event/{each.id}" for each in events if (each.title, each.start) == (title, start))


ANSWER = task(
    "android/chat/answer-from-calendar",
    _(
        "{name} has asked me about a meeting on Pipit Chat. Look it up in my calendar, "
        "and answer in one message, with what was asked and nothing else."
    ),
    params=a_meeting,
    setup=ask_about_it,
    steps=[
        read_chat("{name}"),
        look(_its_page),
        step(skills.MESSAGE_CONTACT(contact="{name}", text=_time_and_room), check=time_and_room_are_told),
    ],
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def four_evenings(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    days = [day for day in picks.coming_days(state) if picks.is_plain(state, day)]
    free_days = [day for day in days if picks.is_free(state, at(day) + HOUR * 18, at(day) + HOUR * 23)]
    free, *busy = drawn = rng.sample(free_days, 4)
    option = picks.day_in_words(free, t)
    return {"group": t("Board game night"), "option": option, "days": sorted(drawn), "busy": busy}


def open_the_poll(state: World, rng: Random, t: Locale, group: str, **evenings: Any) -> None:
    for day, title in zip(evenings["busy"], rng.sample(_EVENINGS_OUT, len(evenings["busy"])), strict=True):
        start = at(day) + HOUR * 18 + MINUTE * rng.choice((30, 60, 90))
        CALENDAR.of(state).add(t(title), start, start + HOUR * 2)
    messenger = CHAT.of(state)
    members = messenger.named(group).members
    question = t("Next game night, 7 to 10 PM: which day?")
    (poll,) = messenger.receive(group, [(rng.choice(members), question)], state.now)
    poll.options = [picks.day_in_words(day, t) for day in evenings["days"]]
    poll.votes = {name: rng.choice(poll.options) for name in members}


def see_the_evenings_out(world: World, t: Locale) -> Iterator[Step]:
    titles = set(map(t, _EVENINGS_OUT))
    events = sorted(CALENDAR.of(world).events.values(), key=lambda event: event.start)
    yield look("calendar:/", *(event.title for event in events if event.title in titles))


VOTE_FREE = task(
    "android/chat/vote-free-evening",
    _('In the poll in the Pipit Chat group "{group}", vote for the evening that is free in my calendar.'),
    params=four_evenings,
    setup=open_the_poll,
    steps=[read_chat("{group}"), on_the_way(see_the_evenings_out), skills.VOTE(chat="{group}")],
    max_steps=32,
    tags=["medium", "cross-app"],
    split="train",
)


def a_birthday(rng: Random, t: Locale) -> dict[str, Any]:
    today, tomorrow = rng.sample(people.everyone(t), 2)
    return {"name": today.name, "next_name": tomorrow.name, "text": t(rng.choice(_WISHES))}


def set_the_birthdays(state: World, name: str, next_name: str) -> None:
    today = state.now.date()
    for contact in CONTACTS.of(state).contacts.values():
        if born := contact.birthday:
            moved = today.replace(year=born.year)
            if contact.name in (name, next_name) or born == moved:
                contact.birthday = moved + DAY * (contact.name != name)


BIRTHDAY = task(
    "android/chat/birthday-wishes",
    _('One of my contacts has a birthday today. Send them "{text}" on Pipit Chat.'),
    params=a_birthday,
    setup=set_the_birthdays,
    steps=[look("calendar:/", _("{name}'s birthday")), skills.MESSAGE_CONTACT(contact="{name}")],
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)
