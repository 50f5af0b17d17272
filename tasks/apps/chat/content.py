"""Seeded chats. The last half hour is left empty, for what tasks add."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import people
from gui_gym.tasks.apps.chat import scripts
from gui_gym.tasks.apps.chat.state import ME, Chat, Message, Messenger

_MINUTE = datetime.timedelta(minutes=1)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Messenger:
    messenger = Messenger()
    colleagues, friends = (
        [person.name for person in each(t)] for each in (people.colleagues, people.friends)
    )
    direct = {name: messenger.add_chat(name, [name]) for name in (*colleagues, *friends)}
    family, friends = friends[:2], friends[2:]
    last: dict[str, Message] = {}

    def converse(chat: Chat, others: list[str], script: scripts.Script) -> None:
        """People write in the daytime."""
        days_ago = rng.randrange(7)
        minutes = rng.randrange(-90, 660) if days_ago else rng.randrange(-150, -80)
        morning = now.replace(hour=9, minute=30) if t.is_hard and days_ago else now
        at = morning - datetime.timedelta(days_ago) + _MINUTE * minutes
        for speaker, text in script:
            at += _MINUTE * rng.randint(1, 6)
            message = last[chat.id] = messenger.add(chat.id, [ME, *others][speaker], t(text), at)
            if rng.random() < 0.15 and (readers := [name for name in others if name != message.sender]):
                message.reactions[rng.choice(readers)] = "like"

    for names, pool in ((colleagues, scripts.WITH_COLLEAGUES), (friends, scripts.WITH_FRIENDS)):
        for name, script in zip(rng.sample(names, len(pool)), pool, strict=True):
            converse(direct[name], [name], script)
    circles = [rng.sample(colleagues, 5) for _ in range(2)] + [rng.sample(friends, 4) for _ in range(3)]
    for (name, script), members in zip(scripts.GROUPS.items(), [*circles, family], strict=True):
        converse(messenger.add_chat(t(name), members, now - datetime.timedelta(90)), members, script)
    for question, group, members in zip(scripts.POLLS, messenger.groups(), circles, strict=False):
        poll = messenger.add(group.id, members[0], t(question), last[group.id].at + _MINUTE)
        poll.options = [t(option) for option in rng.sample(scripts.POLLS[question], 3)]
        poll.votes = {name: rng.choice(poll.options) for name in members[:-1]}
    pinned, muted, *unread = rng.sample(list(last), 5)
    messenger.chats[pinned].pinned = messenger.chats[muted].muted = True
    for key in (muted, *unread):
        messenger.chats[key].unread = [each.sender for each in reversed(messenger.history(key))].index(ME)
    return messenger
