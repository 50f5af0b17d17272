"""Hotels and their rooms, derived from the market's seed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.state import Market, Rate, RoomName

Amenity = Literal["breakfast", "pool", "gym", "parking"]

AMENITIES: dict[Amenity, str] = {
    "breakfast": _("Free breakfast"),
    "pool": _("Pool"),
    "gym": _("Gym"),
    "parking": _("Parking"),
}
RATES: dict[Rate, str] = {"saver": _("Non-refundable"), "flexible": _("Free cancellation")}

_BRANDS = (
    *(_("Linden"), _("Marlowe"), _("Juniper"), _("Alcove")),
    *(_("Larkspur"), _("Solenne"), _("Wrenfield"), _("Tamarind")),
)
_KINDS = (_("Hotel"), _("Suites"), _("House"), _("Garden Hotel"))
_DISTRICTS = (
    *(_("Old Town"), _("Museum Quarter"), _("Central Station")),
    *(_("Business District"), _("University Quarter")),
)
_STARS = (3, 3, 3, 4, 4, 4, 5, 5)


@dataclass(frozen=True)
class Room:
    name: str
    beds: str
    sleeps: int
    surcharge: int  # dollars a night


ROOMS: dict[RoomName, Room] = {
    "double": Room(_("Standard Double"), _("1 double bed · 20 m²"), 2, 0),
    "twin": Room(_("Superior Twin"), _("2 single beds · 26 m²"), 2, 28),
    "suite": Room(_("Family Suite"), _("2 double beds · 44 m²"), 4, 95),
}


@dataclass(frozen=True)
class Hotel:
    id: str
    name: str
    city: str
    district: str
    km_to_centre: float
    stars: int
    score: float
    reviews: int
    amenities: tuple[Amenity, ...]
    price: int  # cents a night, for the cheapest room and rate
    notice_days: int  # a flexible rate is free to cancel until so many days before check-in
    hue: int


def hotel_ids(city: str, t: Locale) -> list[str]:
    """A hard world has a hotel of each brand and kind."""
    count = len(_BRANDS) * len(_KINDS) if t.is_hard else len(_STARS)
    return [f"{city}-{number + 1}" for number in range(count)]


@lru_cache(maxsize=64)
def hotels_in(market: Market, city: str) -> tuple[Hotel, ...]:
    """Each brand has several hotels with near names. No two prices, scores or distances are equal."""
    rng, t = market.draws("hotels", city), market.t
    ids, place, kinds = hotel_ids(city, t), city_name(t, city), len(_KINDS) if t.is_hard else 2
    count = len(ids)
    names = [(brand, k) for brand in rng.sample(_BRANDS, count // kinds) for k in rng.sample(_KINDS, kinds)]
    rng.shuffle(names)
    pools = (_STARS * 4, range(60, 97), range(8, 45)) if t.is_hard else (_STARS, range(72, 97), range(2, 45))
    stars, scores, distances = (rng.sample(pool, count) for pool in pools)
    offering = {amenity: rng.sample(range(count), count * 5 // 8) for amenity in AMENITIES}
    return tuple(
        Hotel(
            id=key,
            name=t("{brand} {kind} {city}", brand=t(brand), kind=t(kind), city=place),
            city=city,
            district=t(rng.choice(_DISTRICTS)),
            km_to_centre=distances[index] / 10,
            stars=stars[index],
            score=scores[index] / 10,
            reviews=rng.randrange(140, 3200),
            amenities=tuple(amenity for amenity in AMENITIES if index in offering[amenity]),
            price=market.cents((8 * (5 * stars[index] - 6 + rng.randrange(8))) // count * count + index),
            notice_days=rng.randint(1, 7),
            hue=rng.randrange(360),
        )
        for index, (key, (brand, kind)) in enumerate(zip(ids, names, strict=True))
    )


def hotel(market: Market, hotel_id: str) -> Hotel:
    """Raises `KeyError` for an id that names no hotel, as a dict of them would."""
    city = hotel_id.partition("-")[0]
    for each in hotels_in(market, city) if city in CITIES else ():
        if each.id == hotel_id:
            return each
    raise KeyError(hotel_id[:40])
