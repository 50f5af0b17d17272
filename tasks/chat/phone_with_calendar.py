"""Tasks that take a fact from the calendar to Pipit Chat."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks import people
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.calendar import moves as calendar
from gui_gym.tasks.calendar import picks
from gui_gym.tasks.calendar.app import CALENDAR
from gui_gym.tasks.calendar.state import DAY, HOUR, MINUTE, at
from gui_gym.tasks.chat import moves
from gui_gym.tasks.chat.app import CHAT
from gui_gym.tasks.chat.evidence import has_sent, told
from gui_gym.tasks.contacts.app import CONTACTS
from gui_gym.tasks.writing import tells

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
        t(f'What time does "{title}" start, and in which room?', f"“{title}”几点开始？在哪个会议室？"),
        t("My calendar won't sync.", "我的日历同步不了。"),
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
    yield from moves.say(screen, t, t(f"At {time}, in {room}.", f"{time}开始，在{room}。"))
    yield actions.done()


ANSWER = TaskSpec(
    "android/chat/answer-from-calendar",
    {
        "en": "{name} has asked me about a meeting on Pipit Chat. Look it up in my calendar, "
        "and answer in one message, with what was asked and nothing else.",
        "zh": "{name}在啾啾聊天里问了我一个会议的情况。"
        "请在我的日历里查一下，用一条消息答复对方所问的内容，不要写别的。",
    },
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
    group = t("Board game night", "桌游之夜")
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
    question = t("Next game night, 7 to 10 PM: which day?", "下次桌游（晚上7点到10点）定在哪天？")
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
    {
        "en": 'In the poll in the Pipit Chat group "{group}", vote for the evening that is free '
        "in my calendar.",
        "zh": "在啾啾聊天“{group}”的投票里，投给我日历上有空的那个晚上。",
    },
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
    yield from screen.reveal(t(f"{name}'s birthday", f"{name}的生日"))
    yield from moves.send(screen, t, name, text)
    yield actions.done()


BIRTHDAY = TaskSpec(
    "android/chat/birthday-wishes",
    {
        "en": 'One of my contacts has a birthday today. Send them "{text}" on Pipit Chat.',
        "zh": "我有一位联系人今天过生日。在啾啾聊天里给对方发“{text}”。",
    },
    params=a_birthday,
    setup=set_the_birthdays,
    checkpoints=[Checkpoint(wishes_are_sent)],
    oracle=congratulate,
    max_steps=28,
    tags=["medium", "cross-app"],
    split="test",
)

TASKS = [ANSWER, VOTE_FREE, BIRTHDAY]
