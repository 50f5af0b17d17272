"""What the apps share to fill a hard world, and to draw from it. No draw here depends on the language."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from gui_gym import Locale
from gui_gym.apps import people

Record = TypeVar("Record")
Other = TypeVar("Other")

_OPENS, _OPEN_MINUTES = 9 * 60, 12 * 60


def pieces(t: Locale, text: str) -> list[str]:
    """The entries of a marked text that has bars between them."""
    return t(text).split("|")


def pairs(
    rng: Random, count: int, first: Sequence[Record], second: Sequence[Other]
) -> list[tuple[Record, Other]]:
    """Different ways to take one of each. Many share a half, and so look alike."""
    drawn = rng.sample(range(len(first) * len(second)), count)
    return [(first[index % len(first)], second[index // len(first)]) for index in drawn]


def earlier(rng: Random, now: datetime.datetime, count: int, days_ago: range) -> list[datetime.datetime]:
    """Different minutes between 9 AM and 9 PM on those days, oldest first."""
    midnight = datetime.datetime.combine(now, datetime.time(), now.tzinfo)
    drawn = (divmod(slot, _OPEN_MINUTES) for slot in rng.sample(range(len(days_ago) * _OPEN_MINUTES), count))
    return sorted(
        midnight + datetime.timedelta(-days_ago[day], 60 * (_OPENS + minute)) for day, minute in drawn
    )


def named_once(records: Iterable[Record], name: Callable[[Record], str]) -> list[Record]:
    """Those whose name no other has, so that a request can give it."""
    named = [(name(record).casefold(), record) for record in records]
    counts = Counter(key for key, _record in named)
    return [record for key, record in named if counts[key] == 1]


def with_names(t: Locale, text: str, **blanks: object) -> str:
    """A marked text that may name people by their roles, such as `{brother}`, which each world casts anew."""
    user, (mother, brother, friend, _, other_friend, *_) = people.me(t), people.friends(t)
    roles = {"user": user, "mother": mother, "brother": brother, "colleague": people.colleagues(t)[6]}
    roles |= {"friend": friend, "other_friend": other_friend}
    given = {role: people.given_name(person.name) for role, person in roles.items()}
    # A home is named after a surname, but in Chinese, whose names have no space, after a given name.
    return t(text, household=user.name.partition(" ")[2] or given["user"], **given, **blanks)


def one_with_names(texts: Sequence[str]) -> Callable[[Random, Locale], str]:
    """Draws one of such texts, for a task's parameter or a skill's `Words`."""
    return lambda rng, t: with_names(t, rng.choice(texts))
