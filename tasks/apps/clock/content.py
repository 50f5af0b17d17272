"""Seeded alarms, cities and timers."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.clock.cities import cities_abroad
from gui_gym.tasks.apps.clock.state import DAYS, Clock, Day

_WEEK = list(DAYS)
# Labels, the earliest hour, and the days. With no days given, the seed draws two or three.
_ALARMS: tuple[tuple[str, int, list[Day] | None], ...] = (
    (_("Gym"), 5, None),
    (_("Work"), 6, _WEEK[:5]),
    (_("Work from home"), 7, None),
    (_("Weekend"), 8, _WEEK[5:]),
    ("", 5, []),
    (_("Nap"), 13, []),
    (_("Gym class"), 17, None),
    (_("Water the plants"), 18, None),
    (_("Vitamins"), 20, _WEEK),
)
_ALARMS_ON = 5
_TIMERS = ((_("Tea"), (3, 4, 5)), (_("Laundry"), (50, 55, 70)))


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Clock:
    clock = Clock(cities={city.id: city for city in rng.sample(cities_abroad(t), 4)})
    # No two alarms share a minute, so none share a time, even on a 12-hour clock.
    minutes, on = rng.sample(range(0, 60, 5), len(_ALARMS)), rng.sample(_ALARMS, _ALARMS_ON)
    for row, minute in zip(_ALARMS, minutes, strict=True):
        label, hour, days = row
        days = rng.sample(_WEEK, rng.randint(2, 3)) if days is None else days
        clock.add_alarm(t(label), datetime.time(hour + rng.randint(0, 1), minute), days, row in on)
    for label, lengths in _TIMERS:
        clock.add_timer(t(label), rng.choice(lengths) * 60)
    return clock
