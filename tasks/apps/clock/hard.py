"""The clock of a hard world: more alarms, with labels like the seeded ones, and more timers and cities."""

import datetime
from random import Random

from gui_gym.apps import World, _
from gui_gym.tasks.apps.clock import CLOCK
from gui_gym.tasks.apps.clock.cities import cities_abroad
from gui_gym.tasks.apps.clock.state import DAYS

# Labels, with their hours.
_ALARMS = (
    (_("Gym bag"), 21),
    (_("Work, early start"), 5),
    (_("Work from the client's"), 6),
    (_("Weekend market"), 7),
    (_("Water the lawn"), 19),
    (_("Vitamins for the dog"), 8),
    (_("Stretch"), 11),
    (_("Lights out"), 22),
)
_TIMERS = ((_("Green tea"), 6), (_("Dryer"), 45), (_("Dishwasher"), 95))


def harden(world: World, rng: Random) -> None:
    clock, t = CLOCK.of(world), world.t
    # Seeded alarms are at multiples of five minutes, so no two share a time.
    minutes, off = rng.sample([each for each in range(60) if each % 5], len(_ALARMS)), rng.sample(_ALARMS, 3)
    for row, minute in zip(_ALARMS, minutes, strict=True):
        days = rng.sample(list(DAYS), rng.randint(1, 4))
        clock.add_alarm(t(row[0]), datetime.time(row[1], minute), days, row not in off)
    for label, length in _TIMERS:
        clock.add_timer(t(label), length * 60)
    unlisted = [city for city in cities_abroad(t) if city.id not in clock.cities]
    clock.cities |= {city.id: city for city in rng.sample(unlisted, 6)}
