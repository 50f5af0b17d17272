"""The chats of a hard world: the crowd, groups with names like the seeded ones, and long pasts."""

import datetime
from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier, pieces
from gui_gym.tasks.apps.chat import CHAT, scripts
from gui_gym.tasks.apps.chat.state import ME, Chat, Message
from gui_gym.tasks.apps.contacts.small_talk import asides, exchanges

_NOT_SENT = _("Not sent: the server did not respond. Try again.")
MISHAPS = {
    "send": _NOT_SENT,
    "forward": _NOT_SENT,
    "create_group": _("The group could not be created. Try again."),
}

_AT_WORK = _(
    "Project Atlas alumni|Project Aurora suppliers|Project Atrium|Project Aurelia|Third floor|Fourth floor|"
    "Fire wardens|Coffee fund"
)
_AT_HOME = _(
    "Weekend bikers|Weekend rowers|Weekday runners|Card game night|Alder Street neighbours|"
    "Alder Avenue neighbours|Allotment society|Class reunion|Swap and lend|Language exchange"
)
_MINUTE = datetime.timedelta(minutes=1)


def harden(world: World, rng: Random) -> None:
    messenger, t = CHAT.of(world), world.t
    for chat in [each for each in messenger.chats.values() if messenger.history(each.id)]:
        _converse(world, rng, chat, rng.randint(2, 12), range(9, 85))
    # A person is known by name here, so of two namesakes neither has an account.
    crowd = [person.name for person in rng.sample(people.crowd(t)[10:-10], 90)]
    for place, name in enumerate(crowd):
        chat = messenger.add_chat(name, [name])
        if place < 45:
            _converse(world, rng, chat, rng.randint(1, 3), _a_fortnight(rng))
    groups = []
    for names, circle in ((_AT_WORK, people.colleagues(t)), (_AT_HOME, people.friends(t)[2:])):
        # Each of the cast joins one more group at most.
        joining = [person.name for person in rng.sample(circle, len(circle))]
        for place, name in enumerate(titles := pieces(t, names)):
            members = [*joining[place :: len(titles)], *rng.sample(crowd, rng.randint(3, 8))]
            groups.append(group := messenger.add_chat(name, members, world.now - datetime.timedelta(200)))
            last = _converse(world, rng, group, rng.randint(3, 14), _a_fortnight(rng), members)
            if place % 3 == 2:
                _add_poll(world, rng, last, members)
    for group in rng.sample(groups, 5):
        group.muted = True


def with_asides(world: World, rng: Random, lines: list[str]) -> list[str]:
    """For a task's `setup`: in a hard world, small talk parts the first of these lines from the others."""
    return [lines[0], *asides(rng, world.t, 10), *lines[1:]] if world.t.is_hard else lines


def _a_fortnight(rng: Random) -> range:
    last = rng.randint(1, rng.choice((3, 90)))
    return range(last, last + 14)


def _converse(
    world: World, rng: Random, chat: Chat, count: int, days_ago: range, members: list[str] | None = None
) -> Message:
    """Returns the last message. `members` are in an order that all languages share."""
    messenger, t = CHAT.of(world), world.t
    members = (
        members or [each.name for each in people.everyone(t) if each.name in chat.members] or chat.members
    )
    for (line, reply), at in zip(
        exchanges(rng, t, count), earlier(rng, world.now, count, days_ago), strict=True
    ):
        first = rng.choice(members)
        second = rng.choice([ME, *(name for name in members if name != first)])
        if second == ME and rng.random() < 0.5:
            first, second = second, first
        messenger.add(chat.id, first, line, at)
        last = messenger.add(chat.id, second, reply, at + _MINUTE / 2)
    return last


def _add_poll(world: World, rng: Random, last: Message, members: list[str]) -> None:
    """It asks what a seeded group's poll asks."""
    question, options = rng.choice(list(scripts.POLLS.items()))
    poll = CHAT.of(world).add(last.chat_id, members[0], world.t(question), last.at + _MINUTE)
    poll.options = [world.t(option) for option in rng.sample(options, 3)]
    poll.votes = {name: rng.choice(poll.options) for name in members[:4]}
