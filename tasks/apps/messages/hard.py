"""The texts of a hard world: many more conversations, and long pasts for the seeded ones."""

import datetime
from itertools import pairwise
from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier
from gui_gym.tasks.apps.contacts.numbers import canonical, fictional_numbers, respelled
from gui_gym.tasks.apps.contacts.small_talk import asides, exchanges
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.messages.content import (
    CODE_SENDERS,
    COURIER,
    arrival_text,
    code_text,
    collection_text,
)

MISHAPS = {"send": _("Not sent: the network did not respond. Try again.")}

_BEFORE_THE_SEEDED = range(32, 200)  # days ago
_FROM_STRANGERS = (
    _("Sorry, wrong number. I meant to text {number}"),
    _("Your shoes are ready to collect. Questions? Call {number}"),
    _("Thinking of selling your home? Call us on {number}"),
)
_MINUTE = datetime.timedelta(minutes=1)


def harden(world: World, rng: Random) -> None:
    inbox, t, crowd = MESSAGES.of(world), world.t, people.crowd(world.t)
    seeded = {message.number for message in inbox.messages.values()}
    known = [number for each in people.everyone(t) if (number := people.mobile_number(each, t)) in seeded]
    for number in rng.sample(known, 8):
        _converse(world, rng, number, rng.randint(4, 14), _BEFORE_THE_SEEDED)
    # Two pairs of namesakes are among them.
    for person in (*crowd[:2], *crowd[-10:-8], *rng.sample(crowd[10:-10], 50)):
        number, last = people.mobile_number(person, t), rng.randint(1, rng.choice((20, 150)))
        _converse(world, rng, number, rng.randint(1, 4), range(last, last + 20))
        if rng.random() < 0.15:
            inbox.archived[canonical(number)] = True
    numbers = iter(fictional_numbers(rng, t, (332,), 18))
    for text, at in zip(_FROM_STRANGERS * 3, earlier(rng, world.now, 9, range(2, 120)), strict=True):
        inbox.add(next(numbers), t(text, number=respelled(rng, next(numbers))), at)
    _add_old_notices(world, rng)


def talk_in_between(world: World, rng: Random, number: str) -> None:
    """For a task's `setup`: in a hard world, small talk parts today's texts from a number by a screenful."""
    if not world.t.is_hard:
        return
    inbox = MESSAGES.of(world)
    texts = [message for message in inbox.exchanged_with(number) if message.at.date() == world.now.date()]
    each = 10 // (len(texts) - 1)
    remarks = asides(rng, world.t, each * (len(texts) - 1))
    for before, after in pairwise(texts):
        for share in range(1, each + 1):
            at = before.at + (after.at - before.at) * share / (each + 1)
            inbox.add(number, next(remarks), at, read=after.read)


def _converse(world: World, rng: Random, number: str, count: int, days_ago: range) -> None:
    inbox, times = MESSAGES.of(world), earlier(rng, world.now, count, days_ago)
    for (line, reply), at in zip(exchanges(rng, world.t, count), times, strict=True):
        is_own = rng.random() < 0.5
        inbox.add(number, line, at, sent=is_own)
        inbox.add(number, reply, at + _MINUTE / 2, sent=not is_own)


def _add_old_notices(world: World, rng: Random) -> None:
    """Codes that have expired, and parcels that have been collected."""
    inbox, t = MESSAGES.of(world), world.t
    for name, number in CODE_SENDERS:
        for at in earlier(rng, world.now, rng.randint(3, 7), _BEFORE_THE_SEEDED):
            inbox.add(t(number), code_text(t, t(name), rng.randrange(10**5, 10**6)), at)
    times = earlier(rng, world.now, 6, _BEFORE_THE_SEEDED[2:])
    for serial, at in zip(rng.sample(range(1000, 10**4), len(times)), times, strict=True):
        parcel = f"PW0{serial}"
        inbox.add(t(COURIER), arrival_text(t, parcel, rng.randint(1, 40), rng.randrange(10**5, 10**6)), at)
        inbox.add(t(COURIER), collection_text(t, parcel), at + _MINUTE * rng.randint(1400, 1480))
