"""The cities that are served. They share a time zone, so times need no converting."""

import math
from typing import NamedTuple

from gui_gym import Locale
from gui_gym.apps import _


class City(NamedTuple):
    name: str
    north: float
    east: float


# By airport code.
CITIES = {
    "AMS": City(_("Amsterdam"), 52.4, 4.9),
    "BCN": City(_("Barcelona"), 41.4, 2.2),
    "BER": City(_("Berlin"), 52.5, 13.4),
    "CPH": City(_("Copenhagen"), 55.7, 12.6),
    "MAD": City(_("Madrid"), 40.4, -3.7),
    "MXP": City(_("Milan"), 45.5, 9.2),
    "MUC": City(_("Munich"), 48.1, 11.6),
    "CDG": City(_("Paris"), 48.9, 2.4),
    "FCO": City(_("Rome"), 41.9, 12.5),
    "VIE": City(_("Vienna"), 48.2, 16.4),
}


def city_name(t: Locale, code: str) -> str:
    return t(CITIES[code].name)


def flying_minutes(origin: str, destination: str) -> int:
    here, there = CITIES[origin], CITIES[destination]
    return 40 + 5 * round(1.7 * math.hypot(here.north - there.north, 0.67 * (here.east - there.east)))
