"""Counts and times, as these apps abbreviate them."""

import datetime
from functools import partial
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.community.state import ME


def short_count(count: int, t: Locale) -> str:
    """English counts in thousands, and Chinese in tens of thousands."""
    if count < 10_000:
        return str(count)
    return t("{thousands}K", thousands=f"{count / 1000:.1f}", myriads=f"{count / 10_000:.1f}")


def when(at: datetime.datetime, world: World) -> str:
    t, minutes = world.t, int((world.now - at).total_seconds() // 60)
    if at.date() != world.now.date():
        return t.date(at.date(), year=at.year != world.now.year)
    if minutes >= 60:
        return t("{count} h ago", count=minutes // 60)
    return t("{count} min ago", count=minutes) if minutes else t("Just now")


def page_helpers(world: World) -> dict[str, Any]:
    """What every template of these apps has."""
    short, ago = partial(short_count, t=world.t), partial(when, world=world)
    return {"pictures": pictures, "short": short, "ago": ago, "ME": ME}
