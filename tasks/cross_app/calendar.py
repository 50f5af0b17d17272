"""Tasks that go from Pipit Chat to the calendar, and some of them back."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import World, _, answer, do, look, people, task
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.calendar import CALENDAR, labels, picks, skills
from gui_gym.tasks.apps.calendar.content import RESTAURANTS, ROOMS
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, booked, booking, edited, is_moved
from gui_gym.tasks.apps.calendar.state import HOUR, MINUTE, Response, at
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat import functions as chat
from gui_gym.tasks.apps.chat.evidence import new_group, sent_to, told
from gui_gym.tasks.apps.chat.hard import with_asides
from gui_gym.tasks.apps.chat.looks import read_chat

_TRAILHEADS = _("Fox Hollow"), _("Heron Bridge"), _("Cairn Point"), _("Otter Falls"), _("Larch Meadow")
_HIKE_WORDS = (
    "win won winner poll result most choose chosen pick decide set settle confirm go let see "
    "定在 定为 定了 确定 决定 选在 选了 结果 票数 获胜 胜出 最高 咱们 去徒步 出发 见 活动"
)
_ROOM_WORDS = (
    "meet held place location venue take switch update "
    "开 开会 召开 举行 地点 改在 改到 改为 改成 已改 换到 换成 换为 已换 已经 调整 咱们"
)


def _receive(state: World, name: str, *lines: str) -> None:
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def a_dinner(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    name = rng.choice(people.friends(t)[2:]).name
    start = picks.a_free_start(state, rng, HOUR * 2, (18, 19))
    title = t("Dinner with {name}", name=name)
    return {"name": name, "title": title, "start": start, "place": rng.choice(RESTAURANTS)}


def invite_to_dinner(
    state: World, rng: Random, t: Locale, name: str, start: datetime.datetime, place: str
) -> None:
    day, time = picks.day_in_words(start.date(), t), picks.time_in_words(start, t)
    first = picks.time_in_words(start + MINUTE * rng.choice((-45, -30, 30, 45)), t)
    other = rng.choice([each for each in map(t, RESTAURANTS) if each != place])
    lines = [
        t("Dinner is on {day}. I'll try {other} for {first}.", day=day, other=other, first=first),
        t("They were full, so I booked {place} instead.", place=place),
        t("Same day, but the table is for {time}.", time=time),
        t("See you there!"),
    ]
    _receive(state, name, *with_asides(state, rng, lines))


def _dinners_end(start: datetime.datetime) -> datetime.datetime:
    return start + HOUR * 2


DINNER = task(
    "android/calendar/dinner-from-chat",
    _(
        '{name} wrote to me on Pipit Chat about our dinner. Add it to my calendar as "{title}", '
        "two hours long, with the restaurant's name as the location, and no guests or notes."
    ),
    params=a_dinner,
    setup=invite_to_dinner,
    steps=[
        read_chat("{name}"),
        skills.CREATE_AT_PLACE(
            **picks.START, end=lambda start: _dinners_end(start).time(), location="{place}"
        ),
    ],
    checkpoints=[
        booked("dinner_is_booked", 2, end=_dinners_end, location=None),
        booked("has_the_restaurant", end=_dinners_end, location="{place}"),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=52,
    tags=["hard", "cross-app"],
    split="train",
)


def a_clash(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    events = [each for each in picks.coming_events(state) if each.calendar_id == "work"]
    event = rng.choice([event for event in events if picks.is_plain(state, event.day)])
    absent = [each for each in people.colleagues(t) if each.email not in (event.organizer, *event.guests)]
    return {"name": rng.choice(absent).name, "title": event.title, "call": event.start + MINUTE * 15}


def propose_a_call(state: World, t: Locale, name: str, call: datetime.datetime) -> None:
    day, time = picks.day_in_words(call.date(), t), picks.time_in_words(call, t)
    proposal = t("Could we have a ten-minute call on {day} at {time}?", day=day, time=time)
    _receive(state, name, proposal, t("It's about the new starters."))


WHAT_CLASHES = task(
    "android/calendar/what-clashes",
    _(
        "On Pipit Chat, {name} has suggested a time for a call. Which event in my calendar does it "
        "clash with?"
    ),
    params=a_clash,
    setup=propose_a_call,
    steps=[
        read_chat("{name}"),
        look(lambda call: f"calendar:/day?day={call.date()}", "{title}"),
        answer(
            "{title}",
            _("its title"),
            rivals=lambda world: [event.title for event in CALENDAR.of(world).events.values()],
        ),
    ],
    max_steps=26,
    tags=["medium", "cross-app", "question"],
    split="test",
)


def a_hike(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    group = CHAT.of(state).named(t("Weekend hikers"))
    days = rng.sample([day for day in picks.coming_days(state) if day.weekday() >= 5], 3)
    friends = [person for person in people.friends(t) if person.name in group.members]
    voters, ballots = rng.sample(friends, len(friends)), rng.choice(((0, 0, 1, 2), (0, 0, 0, 1)))
    going = [person for person, ballot in zip(voters, ballots, strict=True) if not ballot]
    start = at(days[0]) + MINUTE * rng.randrange(10 * 60 + 15, 11 * 60 + 30, 15)
    reminder = rng.choice(("1h", "2h", "1d"))
    return {
        **{"group": group.name, "title": t("Group hike"), "place": rng.choice(_TRAILHEADS)},
        **{"start": start, "end": start + MINUTE * rng.randrange(180, 331, 30), "days": sorted(days)},
        **{"names": [person.name for person in going], "addresses": [person.email for person in going]},
        **{"reminder": reminder, "lead": labels.REMINDERS[reminder]},
        "votes": {person.name: days[ballot] for person, ballot in zip(voters, ballots, strict=True)},
    }


def hold_the_vote(state: World, rng: Random, t: Locale, place: str, **hike: Any) -> None:
    leader = rng.choice(list(hike["votes"]))
    hours = {"since": picks.time_in_words(hike["start"], t), "until": picks.time_in_words(hike["end"], t)}
    lines = [
        t("Next hike: we meet at {place} at {since} and finish at {until}.", place=place, **hours),
        t("Which day for the hike?"),
    ]
    poll = CHAT.of(state).receive(hike["group"], [(leader, line) for line in lines], state.now)[-1]
    poll.options = [picks.day_in_words(day, t) for day in hike["days"]]
    poll.votes = {name: picks.day_in_words(day, t) for name, day in hike["votes"].items()}


def hike_is_booked(evidence: Evidence) -> bool:
    """Nobody else is invited, although some may still be missing."""
    event = booking(evidence, location=None, guests=None, reminder=None)
    return event is not None and event.guests.keys() <= set(evidence.params["addresses"])


def group_knows_the_date(evidence: Evidence) -> bool:
    day = evidence.params["start"].date()
    words = f"{_HIKE_WORDS} {day:%A %a} {evidence.start.t.weekday(day)} 星期{'一二三四五六日'[day.weekday()]}"
    return tells(evidence, told(evidence, evidence.params["group"]), day, words=words)


HIKE = task(
    "android/calendar/hike-from-poll",
    _(
        'The Pipit Chat group "{group}" has voted on the day of the next hike. Add "{title}" to my '
        "calendar on the winning day, with the hours given in the chat, the meeting point's name as the "
        "location, and a reminder {lead}. Invite just those who voted for that day, and add no notes. Also "
        "tell the group the winning date (month and day) in one message, and nothing else."
    ),
    params=a_hike,
    setup=hold_the_vote,
    steps=[
        read_chat("{group}"),
        skills.CREATE_AT_PLACE(
            **picks.HOURS, location="{place}", guests="{addresses}", reminder="{reminder}"
        ),
        do(
            chat.send,
            chat_id=lambda world, group: CHAT.of(world).named(group).id,
            text=lambda start, t: t("The hike is on {day}.", day=t.date(start.date())),
        ),
    ],
    checkpoints=[
        Checkpoint(hike_is_booked, 3),
        booked("has_the_trailhead", 1, [hike_is_booked], location="{place}", guests=None, reminder=None),
        booked("voters_are_invited", 2, [hike_is_booked], location=None, guests="{addresses}", reminder=None),
        booked("has_the_reminder", 1, [hike_is_booked], location=None, guests=None, reminder="{reminder}"),
        Checkpoint(group_knows_the_date, 2),
    ],
    free_fields=[ANY_CALENDAR],
    max_steps=78,
    tags=["hard", "cross-app", "long"],
    split="train",
)


def a_move(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event, invited = rng.choice(picks.coming_meetings(state)), rng.sample(people.colleagues(t), 4)
    move = picks.a_move(state, rng, event)
    replies = list(zip(invited, ["yes", *rng.sample(["yes", "maybe", "pending"], 2), "no"], strict=True))
    return move | {
        "name": invited[0].name,
        "members": sorted(person.name for person in invited[:3]),
        "guests": {person.email: response for person, response in rng.sample(replies, len(replies))},
        "room": rng.choice([room for room in map(t, ROOMS) if room != event.location]),
    }


def ask_for_the_move(state: World, t: Locale, id: str, guests: dict[str, Response], **move: Any) -> None:
    picks.set_the_guests(state, id, guests)
    day, time = picks.day_in_words(move["start"].date(), t), picks.time_in_words(move["start"], t)
    _receive(
        state,
        move["name"],
        t('Could you move "{title}" to {day}?', title=move["title"], day=day),
        t("Starting at {time}, same length as before.", time=time),
        t("Our room is taken then, so please make it {room}.", room=move["room"]),
        t("Thanks a lot!"),
    )


def room_is_changed(evidence: Evidence) -> bool:
    event = edited(evidence, evidence.params["id"], "start", "end", "location")
    return event is not None and picks.names_room(event.location, evidence.params["room"])


def group_is_made(evidence: Evidence) -> bool:
    group = new_group(evidence, evidence.params["title"])
    return group is not None and group.members == evidence.params["members"]


def group_knows_the_room(evidence: Evidence) -> bool:
    title = evidence.params["title"]
    message = sent_to(evidence, group.id) if (group := new_group(evidence, title)) else None
    text = message.text if message and not message.file else ""
    return tells(evidence, text, picks.room_names(evidence.params["room"]), words=f'{_ROOM_WORDS} "{title}"')


MOVE_AND_TELL = task(
    "android/calendar/move-and-tell",
    _(
        "On Pipit Chat, {name} has asked me to move a meeting. Change it in my calendar as asked. "
        "Also start a Pipit Chat group with the meeting's title as its name, add all of the meeting's guests "
        "except any who declined, and tell that group the new room in one message, and nothing else."
    ),
    params=a_move,
    setup=ask_for_the_move,
    steps=[
        read_chat("{name}"),
        look("calendar:/event/{id}", "{members[0]}", "{members[1]}", "{members[2]}"),
        skills.MOVE(event="{id}", **picks.START, location="{room}"),
        do(chat.create_group, name="{title}", members="{members}"),
        do(
            chat.send,
            chat_id=lambda world, title: CHAT.of(world).named(title).id,
            text=_("We now meet in {room}."),
        ),
    ],
    checkpoints=[
        Checkpoint(lambda evidence: is_moved(evidence, "location"), 2, name="meeting_is_moved"),
        Checkpoint(room_is_changed),
        Checkpoint(group_is_made, 2),
        Checkpoint(group_knows_the_room, requires=[group_is_made]),
    ],
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)
