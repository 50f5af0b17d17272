"""A city's map in a hard world. It follows from the market's seed, and is only ever drawn."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random

from gui_gym.apps import _
from gui_gym.tasks.apps.travel.hotels import hotels_in
from gui_gym.tasks.apps.travel.state import Market

Point = tuple[int, int]  # in pixels

SIZE, CENTRE, PIXELS_PER_KM = (720, 560), (360, 280), 60
LANDMARKS = {
    "station": ("train-front", _("Main station")),
    "fair": ("warehouse", _("Trade fair")),
    "hall": ("landmark", _("City hall")),
    "campus": ("graduation-cap", _("University")),
}
_BENDS = (((90, 130), (48, 65)), ((15, 30), (22, 30)))  # the ranges of each one's height and width
# The least room around a pin's centre, so that it touches nothing.
_FROM_RIVER, _FROM_ZONE, _FROM_PIN, _FROM_LANDMARK = 16, 11, 18, 24


@dataclass
class CityMap:
    """The `river` runs from west to east. The low-emission zone is a circle."""

    river: list[Point]
    zone: Point
    zone_radius: int
    landmarks: dict[str, Point] = field(default_factory=dict)
    pins: dict[str, Point] = field(default_factory=dict)

    def is_north(self, point: Point) -> bool:
        """Whether it is on the bank that the top of the map is on."""
        return point[1] < min(self.river, key=lambda each: abs(each[0] - point[0]))[1]

    def is_in_zone(self, point: Point) -> bool:
        return math.dist(point, self.zone) < self.zone_radius

    def is_clear(self, point: Point) -> bool:
        return (
            abs(math.dist(point, self.zone) - self.zone_radius) >= _FROM_ZONE
            and all(math.dist(point, each) >= _FROM_PIN for each in self.pins.values())
            and all(math.dist(point, each) >= _FROM_LANDMARK for each in self.landmarks.values())
            and all(math.dist(point, each) >= _FROM_RIVER for each in self.river)
        )


@lru_cache(maxsize=32)
def map_of(market: Market, city: str) -> CityMap:
    """Each hotel lies as far from the centre as its listing says. A map with no room for one is redrawn."""
    rng, nearest_first = (
        market.draws("map", city),
        sorted(hotels_in(market, city), key=lambda h: h.km_to_centre),
    )
    while True:
        zone = _around(rng, rng.randint(50, 80))
        drawn = CityMap(_river(rng), zone, rng.randint(140, 170))
        is_whole = all(
            _place(drawn, drawn.landmarks, key, lambda: _around(rng, rng.randint(90, 230)))
            for key in LANDMARKS
        ) and all(
            _place(drawn, drawn.pins, each.id, partial(_around, rng, each.km_to_centre * PIXELS_PER_KM))
            for each in nearest_first
        )
        if is_whole:
            return drawn


def _place(drawn: CityMap, places: dict[str, Point], key: str, draw: Callable[[], Point]) -> bool:
    if point := next(filter(drawn.is_clear, (draw() for _try in range(40))), None):
        places[key] = point
    return point is not None


def _around(rng: Random, distance: float) -> Point:
    angle = rng.uniform(0, math.tau)
    return round(CENTRE[0] + distance * math.cos(angle)), round(CENTRE[1] + distance * math.sin(angle))


def _river(rng: Random) -> list[Point]:
    """Wide bends, with smaller ones on them."""
    waves = [(rng.randint(*high), rng.randint(*wide), rng.uniform(0, math.tau)) for high, wide in _BENDS]
    return [
        (x, round(CENTRE[1] + sum(high * math.sin(x / wide + shift) for high, wide, shift in waves)))
        for x in range(0, SIZE[0] + 1, 3)
    ]
