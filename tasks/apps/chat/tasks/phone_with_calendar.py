"""Tasks that take a fact from the calendar to Pipit Chat."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, people
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, picks
from gui_gym.tasks.apps.calendar import moves as calendar
from gui_gym.tasks.apps.calendar.state import DAY, HOUR, MINUTE, at
from gui_gym.tasks.apps.chat import CHAT, moves
from gui_gym.tasks.apps.chat.evidence import has_sent, told
from gui_gym.tasks.apps.contacts import CONTACTS

_EVENINGS_OUT = (
    *(("Theatre", "看话剧"), ("Airport pickup", "机场接人"), ("Residents' meeting", "业主大会")),
    *(("Badminton", "打羽毛球"), ("Cooking class", "烹饪课")),
)
_WISHES = (("Happy birthday", "生日快乐"), ("Many happy returns", "祝你生日快乐，万事如意"))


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


def look_up_and_answer(
    screen: PhoneScreen, t: Locale, name: str, title: str, room: str, start: datetime.datetime
) -> Moves:
    yield from moves.open_chat(screen, t, name)
    yield from calendar.open_event(screen, t, title)
    yield actions.open("chat")
    time = picks.time_in_words(start, t)
    yield from moves.say(screen, t, t("At {time}, in {room}.", time=time, room=room))
    yield actions.done()


ANSWER = TaskSpec(
    "android/chat/answer-from-calendar",
    _(
        "{name} has asked me about a meeting on Pipit Chat. Look it up in my calendar, "
        "and answer in one message, with what was asked and nothing else."
    ),
    params=a_meeting,
    setup=ask_about_it,
    checkpoints=[Checkpoint(time_and_room_are_told)],
    oracle=look_up_and_answer,
    max_steps=30,
    tags=["medium", "cross-app"],
    split="train",
)


def four_evenings(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    days = [
        day
        for day in picks.coming_days(state)
        if picks.is_free(state, at(day) + HOUR * 18, at(day) + HOUR * 23)
    ]
    free, *busy = rng.sample([day for day in days if picks.is_plain(state, day)], 4)
    group = t("Board game night")
    return {
        "group": group,
        "option": picks.day_in_words(free, t),
        "days": sorted([free, *busy]),
        "busy": busy,
    }


def open_the_poll(state: World, rng: Random, t: Locale, group: str, **evenings: Any) -> None:
    for day, title in zip(evenings["busy"], rng.sample(_EVENINGS_OUT, len(evenings["busy"])), strict=True):
        start = at(day) + HOUR * 18 + MINUTE * rng.choice((30, 60, 90))
        CALENDAR.of(state).add(t(*title), start, start + HOUR * 2)
    messenger = CHAT.of(state)
    members = messenger.named(group).members
    question = t("Next game night, 7 to 10 PM: which day?")
    (poll,) = messenger.receive(group, [(rng.choice(members), question)], state.now)
    poll.options = [picks.day_in_words(day, t) for day in evenings["days"]]
    poll.votes = {name: rng.choice(poll.options) for name in members}


def free_evening_is_chosen(evidence: Evidence) -> bool:
    messenger = CHAT.of(evidence.start)
    poll = messenger.history(messenger.named(evidence.params["group"]).id)[-1]
    return bool(CHAT.of(evidence.state).messages[poll.id].my_vote == evidence.params["option"])


def compare_and_vote(
    screen: PhoneScreen, t: Locale, group: str, option: str, busy: list[datetime.date]
) -> Moves:
    yield from moves.open_chat(screen, t, group)
    yield from calendar.open_calendar(screen, t)
    for day in sorted(busy):
        yield from screen.reveal(t.date(day, year=True))
    yield actions.open("chat")
    yield from screen.click(option, role="radio")
    yield actions.done()


VOTE_FREE = TaskSpec(
    "android/chat/vote-free-evening",
    _('In the poll in the Pipit Chat group "{group}", vote for the evening that is free in my calendar.'),
    params=four_evenings,
    setup=open_the_poll,
    checkpoints=[Checkpoint(free_evening_is_chosen)],
    oracle=compare_and_vote,
    max_steps=32,
    tags=["medium", "cross-app"],
    split="train",
)


def a_birthday(rng: Random, t: Locale) -> dict[str, Any]:
    today, tomorrow = rng.sample(people.everyone(t), 2)
    return {"name": today.name, "next_name": tomorrow.name, "text": t(*rng.choice(_WISHES))}


def set_the_birthdays(state: World, name: str, next_name: str) -> None:
    today = state.now.date()
    for contact in CONTACTS.of(state).contacts.values():
        if born := contact.birthday:
            moved = today.replace(year=born.year)
            if contact.name in (name, next_name) or born == moved:
                contact.birthday = moved + DAY * (contact.name != name)


def wishes_are_sent(evidence: Evidence) -> bool:
    return has_sent(evidence, evidence.params["name"], evidence.params["text"])


def congratulate(screen: PhoneScreen, t: Locale, name: str, text: str) -> Moves:
    yield from calendar.open_calendar(screen, t)
    yield from screen.reveal(t("{name}'s birthday", name=name))
    yield from moves.send(screen, t, name, text)
    yield actions.done()


BIRTHDAY = TaskSpec(
    "android/chat/birthday-wishes",
    _('One of my contacts has a birthday today. Send them "{text}" on Pipit Chat.'),
    params=a_birthday,
    setup=set_the_birthdays,
    checkpoints=[Checkpoint(wishes_are_sent)],
    oracle=congratulate,
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)

TASKS = [ANSWER, VOTE_FREE, BIRTHDAY]
