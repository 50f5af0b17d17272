"""Hotels and their rooms, derived from the market's seed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.state import Market, Rate, RoomName

Amenity = Literal["breakfast", "pool", "gym", "parking"]

AMENITIES: dict[Amenity, tuple[str, str]] = {
    "breakfast": ("Free breakfast", "免费早餐"),
    "pool": ("Pool", "游泳池"),
    "gym": ("Gym", "健身房"),
    "parking": ("Parking", "停车场"),
}
RATES: dict[Rate, tuple[str, str]] = {
    "saver": ("Non-refundable", "不可退款"),
    "flexible": ("Free cancellation", "免费取消"),
}

_BRANDS = (
    *(("Linden", "菩提"), ("Marlowe", "马洛"), ("Juniper", "杜松"), ("Alcove", "雅阁")),
    *(("Larkspur", "飞燕"), ("Solenne", "索兰"), ("Wrenfield", "云雀"), ("Tamarind", "罗望")),
)
_KINDS = (("Hotel", "酒店"), ("Suites", "公寓"), ("House", "公馆"), ("Garden Hotel", "花园酒店"))
_DISTRICTS = (
    *(("Old Town", "老城区"), ("Museum Quarter", "博物馆区"), ("Central Station", "中央车站")),
    *(("Business District", "商务区"), ("University Quarter", "大学区")),
)
_STARS = (3, 3, 3, 4, 4, 4, 5, 5)


@dataclass(frozen=True)
class Room:
    names: tuple[str, str]
    beds: tuple[str, str]
    sleeps: int
    surcharge: int  # dollars a night


ROOMS: dict[RoomName, Room] = {
    "double": Room(("Standard Double", "标准大床房"), ("1 double bed · 20 m²", "1 张大床 · 20 m²"), 2, 0),
    "twin": Room(("Superior Twin", "高级双床房"), ("2 single beds · 26 m²", "2 张单人床 · 26 m²"), 2, 28),
    "suite": Room(("Family Suite", "家庭套房"), ("2 double beds · 44 m²", "2 张大床 · 44 m²"), 4, 95),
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


def hotel_ids(city: str) -> list[str]:
    return [f"{city}-{number + 1}" for number in range(len(_STARS))]


@lru_cache(maxsize=64)
def hotels_in(market: Market, city: str) -> tuple[Hotel, ...]:
    """Each brand has two hotels with near names. No two prices, scores or distances are equal."""
    rng, t, count = market.draws("hotels", city), market.t, len(_STARS)
    place = city_name(t, city)
    names = [(brand, kind) for brand in rng.sample(_BRANDS, count // 2) for kind in rng.sample(_KINDS, 2)]
    rng.shuffle(names)
    stars, scores, distances = (rng.sample(pool, count) for pool in (_STARS, range(72, 97), range(2, 45)))
    offering = {amenity: rng.sample(range(count), 5) for amenity in AMENITIES}
    return tuple(
        Hotel(
            id=key,
            name=t(f"{brand[0]} {kind[0]} {place}", f"{place}{brand[1]}{kind[1]}"),
            city=city,
            district=t(*rng.choice(_DISTRICTS)),
            km_to_centre=distances[index] / 10,
            stars=stars[index],
            score=scores[index] / 10,
            reviews=rng.randrange(140, 3200),
            amenities=tuple(amenity for amenity in AMENITIES if index in offering[amenity]),
            price=market.cents(count * (5 * stars[index] - 6 + rng.randrange(8)) + index),
            notice_days=rng.randint(1, 7),
            hue=rng.randrange(360),
        )
        for index, (key, (brand, kind)) in enumerate(zip(hotel_ids(city), names, strict=True))
    )


def hotel(market: Market, hotel_id: str) -> Hotel:
    """Raises `KeyError` for an id that names no hotel, as a dict of them would."""
    city = hotel_id.partition("-")[0]
    for each in hotels_in(market, city) if city in CITIES else ():
        if each.id == hotel_id:
            return each
    raise KeyError(hotel_id[:40])
