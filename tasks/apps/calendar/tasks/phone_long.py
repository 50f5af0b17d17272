"""Long tasks, which go from Pipit Chat to the calendar and back."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, people, same_text
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.calendar import CALENDAR, labels, moves, picks
from gui_gym.tasks.apps.calendar.content import ROOMS
from gui_gym.tasks.apps.calendar.evidence import ANY_CALENDAR, edited, new_event
from gui_gym.tasks.apps.calendar.state import MINUTE, Event, Reminder, Response, at
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat import moves as chat
from gui_gym.tasks.apps.chat.evidence import new_group, sent_to, told
from gui_gym.tasks.apps.chat.state import Chat

_TRAILHEADS = (
    *(("Fox Hollow", "狐狸谷"), ("Heron Bridge", "白鹭桥"), ("Cairn Point", "石堆岭")),
    *(("Otter Falls", "水獭瀑布"), ("Larch Meadow", "落叶松草甸")),
)
_HIKE_WORDS = (
    "win won winner poll result most choose chosen pick decide set settle confirm go let see "
    "定在 定为 定了 确定 决定 选在 选了 结果 票数 获胜 胜出 最高 咱们 去徒步 出发 见 活动"
)
_ROOM_WORDS = (
    "meet held place location venue take switch update "
    "开 开会 召开 举行 地点 改在 改到 改为 改成 已改 换到 换成 换为 已换 已经 调整 咱们"
)


def a_hike(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    group = CHAT.of(state).named(t("Weekend hikers"))
    days = rng.sample([day for day in picks.coming_days(state) if day.weekday() >= 5], 3)
    friends = [person for person in people.friends(t) if person.name in group.members]
    voters, ballots = rng.sample(friends, len(friends)), rng.choice(((0, 0, 1, 2), (0, 0, 0, 1)))
    going = [person for person, ballot in zip(voters, ballots, strict=True) if not ballot]
    start = at(days[0]) + MINUTE * rng.randrange(10 * 60 + 15, 11 * 60 + 30, 15)
    reminder: Reminder = rng.choice(("1h", "2h", "1d"))
    return {
        **{"group": group.name, "title": t("Group hike"), "place": t(*rng.choice(_TRAILHEADS))},
        **{"start": start, "end": start + MINUTE * rng.randrange(180, 331, 30), "days": sorted(days)},
        **{"names": [person.name for person in going], "addresses": [person.email for person in going]},
        **{"reminder": reminder, "lead": labels.reminders(t)[reminder]},
        "votes": {person.name: days[ballot] for person, ballot in zip(voters, ballots, strict=True)},
    }


def hold_the_vote(state: World, rng: Random, t: Locale, **hike: Any) -> None:
    leader = rng.choice(list(hike["votes"]))
    since, until = (picks.time_in_words(hike[name], t) for name in ("start", "end"))
    lines = [
        t(
            "Next hike: we meet at {place} at {since} and finish at {until}.",
            place=hike["place"],
            since=since,
            until=until,
        ),
        t("Which day for the hike?"),
    ]
    _, poll = CHAT.of(state).receive(hike["group"], [(leader, line) for line in lines], state.now)
    poll.options = [picks.day_in_words(day, t) for day in hike["days"]]
    poll.votes = {name: picks.day_in_words(day, t) for name, day in hike["votes"].items()}


def _hike(evidence: Evidence) -> Event | None:
    title, start, end = (evidence.params[name] for name in ("title", "start", "end"))
    return new_event(evidence, title, start, end, location=None, guests=None, reminder=None)


def hike_is_booked(evidence: Evidence) -> bool:
    """Nobody else is invited, although some may still be missing."""
    event = _hike(evidence)
    return event is not None and event.guests.keys() <= set(evidence.params["addresses"])


def has_the_trailhead(evidence: Evidence) -> bool:
    event = _hike(evidence)
    return event is not None and same_text(event.location, evidence.params["place"])


def voters_are_invited(evidence: Evidence) -> bool:
    event = _hike(evidence)
    return event is not None and event.guests == dict.fromkeys(evidence.params["addresses"], "pending")


def has_the_reminder(evidence: Evidence) -> bool:
    event = _hike(evidence)
    return event is not None and event.reminder == evidence.params["reminder"]


def group_knows_the_date(evidence: Evidence) -> bool:
    day = evidence.params["start"].date()
    words = f"{_HIKE_WORDS} {day:%A %a} {evidence.start.t.weekday(day)} 星期{'一二三四五六日'[day.weekday()]}"
    return tells(evidence, told(evidence, evidence.params["group"]), day, words=words)


def plan_hike(screen: PhoneScreen, t: Locale, **hike: Any) -> Moves:
    yield from chat.open_chat(screen, t, hike["group"])
    details = {"location": hike["place"], "guests": hike["names"], "reminder": hike["reminder"]}
    yield from moves.create(screen, t, hike["title"], hike["start"], hike["end"], **details)
    yield actions.open("chat")
    day = t.date(hike["start"].date())
    yield from chat.say(screen, t, t("The hike is on {day}.", day=day))
    yield actions.done()


HIKE = TaskSpec(
    "android/calendar/hike-from-poll",
    _(
        'The Pipit Chat group "{group}" has voted on the day of the next hike. Add "{title}" to my '
        "calendar on the winning day, with the hours given in the chat, the meeting point's name as the "
        "location, and a reminder {lead}. Invite just those who voted for that day, and add no notes. Also "
        "tell the group the winning date (month and day) in one message, and nothing else."
    ),
    params=a_hike,
    setup=hold_the_vote,
    checkpoints=[
        Checkpoint(hike_is_booked, 3),
        Checkpoint(has_the_trailhead, requires=[hike_is_booked]),
        Checkpoint(voters_are_invited, 2, requires=[hike_is_booked]),
        Checkpoint(has_the_reminder, requires=[hike_is_booked]),
        Checkpoint(group_knows_the_date, 2),
    ],
    free_fields=[ANY_CALENDAR],
    oracle=plan_hike,
    max_steps=78,
    tags=["hard", "cross-app", "long"],
    split="train",
)


def a_move(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    event, invited = rng.choice(picks.coming_meetings(state)), rng.sample(people.colleagues(t), 4)
    start = picks.a_free_start(state, rng, event.end - event.start, range(9, 17), avoid=event)
    replies = list(zip(invited, ["yes", *rng.sample(["yes", "maybe", "pending"], 2), "no"], strict=True))
    return {
        **{"id": event.id, "title": event.title, "start": start, "end": start + (event.end - event.start)},
        **{"name": invited[0].name, "members": sorted(person.name for person in invited[:3])},
        "guests": {person.email: response for person, response in rng.sample(replies, len(replies))},
        "room": rng.choice([t(*room) for room in ROOMS if t(*room) != event.location]),
    }


def ask_for_the_move(state: World, t: Locale, id: str, guests: dict[str, Response], **move: Any) -> None:
    CALENDAR.of(state).events[id].guests = dict(guests)
    title, room, name = move["title"], move["room"], move["name"]
    day, time = picks.day_in_words(move["start"].date(), t), picks.time_in_words(move["start"], t)
    lines = [
        t('Could you move "{title}" to {day}?', title=title, day=day),
        t("Starting at {time}, same length as before.", time=time),
        t("Our room is taken then, so please make it {room}.", room=room),
        t("Thanks a lot!"),
    ]
    CHAT.of(state).receive(name, [(name, line) for line in lines], state.now)


def _meeting(evidence: Evidence) -> Event | None:
    return edited(evidence, evidence.params["id"], "start", "end", "location")


def _group(evidence: Evidence) -> Chat | None:
    return new_group(evidence, evidence.params["title"])


def meeting_is_moved(evidence: Evidence) -> bool:
    event = _meeting(evidence)
    return event is not None and (event.start, event.end) == (
        evidence.params["start"],
        evidence.params["end"],
    )


def room_is_changed(evidence: Evidence) -> bool:
    event = _meeting(evidence)
    return event is not None and picks.names_room(event.location, evidence.params["room"])


def group_is_made(evidence: Evidence) -> bool:
    group = _group(evidence)
    return group is not None and group.members == evidence.params["members"]


def group_knows_the_room(evidence: Evidence) -> bool:
    group = _group(evidence)
    message = sent_to(evidence, group.id) if group else None
    text = message.text if message and not message.file else ""
    title = evidence.params["title"]
    return tells(evidence, text, picks.room_names(evidence.params["room"]), words=f'{_ROOM_WORDS} "{title}"')


def move_and_tell(screen: PhoneScreen, t: Locale, name: str, title: str, room: str, **move: Any) -> Moves:
    yield from chat.open_chat(screen, t, name)
    yield from moves.edit(screen, t, title)
    yield from moves.set_start(screen, t, move["start"])
    yield from screen.fill(t("Location"), room)
    yield from moves.save(screen, t)
    yield from chat.create_group(screen, t, title, move["members"])
    yield from chat.say(screen, t, t("We now meet in {room}.", room=room))
    yield actions.done()


MOVE_AND_TELL = TaskSpec(
    "android/calendar/move-and-tell",
    _(
        "On Pipit Chat, {name} has asked me to move a meeting. Change it in my calendar as asked. "
        "Also start a Pipit Chat group with the meeting's title as its name, add all of the meeting's guests "
        "except any who declined, and tell that group the new room in one message, and nothing else."
    ),
    params=a_move,
    setup=ask_for_the_move,
    checkpoints=[
        Checkpoint(meeting_is_moved, 2),
        Checkpoint(room_is_changed),
        Checkpoint(group_is_made, 2),
        Checkpoint(group_knows_the_room, requires=[group_is_made]),
    ],
    oracle=move_and_tell,
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [HIKE, MOVE_AND_TELL]
