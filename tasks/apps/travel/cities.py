"""The cities that are served. They share a time zone, so times need no converting."""

import math
from typing import NamedTuple

from gui_gym import Locale


class City(NamedTuple):
    english: str
    chinese: str
    north: float
    east: float


# By airport code.
CITIES = {
    "AMS": City("Amsterdam", "阿姆斯特丹", 52.4, 4.9),
    "BCN": City("Barcelona", "巴塞罗那", 41.4, 2.2),
    "BER": City("Berlin", "柏林", 52.5, 13.4),
    "CPH": City("Copenhagen", "哥本哈根", 55.7, 12.6),
    "MAD": City("Madrid", "马德里", 40.4, -3.7),
    "MXP": City("Milan", "米兰", 45.5, 9.2),
    "MUC": City("Munich", "慕尼黑", 48.1, 11.6),
    "CDG": City("Paris", "巴黎", 48.9, 2.4),
    "FCO": City("Rome", "罗马", 41.9, 12.5),
    "VIE": City("Vienna", "维也纳", 48.2, 16.4),
}


def city_name(t: Locale, code: str) -> str:
    return t(CITIES[code].english, CITIES[code].chinese)


def flying_minutes(origin: str, destination: str) -> int:
    here, there = CITIES[origin], CITIES[destination]
    return 40 + 5 * round(1.7 * math.hypot(here.north - there.north, 0.67 * (here.east - there.east)))
