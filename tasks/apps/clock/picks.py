"""Parameters that several tasks draw, and the words for them."""

import datetime
from collections.abc import Sequence
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World
from gui_gym.apps.system import System
from gui_gym.tasks.apps.clock import CLOCK
from gui_gym.tasks.apps.clock.cities import cities_abroad
from gui_gym.tasks.apps.clock.state import DAYS, Day


def a_time(rng: Random, hours: Sequence[int]) -> datetime.time:
    return datetime.time(rng.choice(hours), rng.randrange(0, 60, 5))


def shifted(time: datetime.time, minutes: int) -> datetime.time:
    return datetime.time(*divmod((time.hour * 60 + time.minute + minutes) % (24 * 60), 60))


def spoken(time: datetime.time, t: Locale) -> str:
    """With AM or PM, whichever format the phone shows."""
    return System(use_24_hour=False).time(time, t)


def named_days(days: Sequence[Day], t: Locale) -> str:
    *first, last = (t(DAYS[day]) for day in days)
    return f"{t(', ').join(first)}{t(' and ')}{last}" if first else last


def another_city(state: World, rng: Random, t: Locale) -> Params:
    city = rng.choice([city for city in cities_abroad(t) if city.id not in CLOCK.of(state).cities])
    return {"city_id": city.id, "city": city.name}
