"""The app's functions that look through what is on sale."""

from collections.abc import Callable
from typing import Any, Literal

from gui_gym.apps import Day, World
from gui_gym.tasks.apps.travel import TRAVEL, rules
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.flights import SEATS, Flight, flight, schedule
from gui_gym.tasks.apps.travel.hotels import Amenity, Hotel, hotels_in

FlightOrder = Literal["recommended", "price", "departs", "minutes"]
HotelOrder = Literal["recommended", "price", "score", "km_to_centre"]
TimeOfDay = Literal["any", "morning", "afternoon", "evening"]

_HOURS = {"any": range(24), "morning": range(12), "afternoon": range(12, 18), "evening": range(18, 24)}


@TRAVEL.function
def list_cities(world: World) -> dict[str, str]:
    """The names of the cities that are served, by code."""
    return {code: city_name(world.t, code) for code in CITIES}


@TRAVEL.function
def search_flights(
    world: World,
    origin: str,
    destination: str,
    day: Day,
    nonstop: bool = False,
    airline: str = "",
    time: TimeOfDay = "any",
    sort: FlightOrder = "recommended",
) -> list[Flight]:
    """The flights on a day, priced for one traveller in the Light fare."""
    rules.check_cities(world.t, origin, destination)
    rules.check_day(world, day)
    found = [
        each
        for each in schedule(TRAVEL.of(world).market, origin, destination, day)
        if each.departs > world.now and each.departs.hour in _HOURS[time]
        if each.id not in TRAVEL.of(world).market.cancelled
        if airline in ("", each.airline) and not (nonstop and each.via)
    ]
    return sorted(found, key=_order(sort))


@TRAVEL.function
def free_seats(world: World, flight_id: str) -> list[str]:
    """The seats that can be chosen. A and F are at the windows. Rows 1, 2 and 10 cost extra."""
    account = TRAVEL.of(world)
    taken = rules.taken_seats(account, flight(account.market, flight_id).id)
    return [seat for seat in SEATS if seat not in taken]


@TRAVEL.function
def search_hotels(
    world: World,
    city: str,
    stars: int = 0,
    amenities: list[Amenity] | None = None,
    max_price: int = 0,
    sort: HotelOrder = "recommended",
) -> list[Hotel]:
    """Hotels with at least so many stars and all the amenities, priced for a night in the cheapest room."""
    rules.check_cities(world.t, city)
    found = [
        each
        for each in hotels_in(TRAVEL.of(world).market, city)
        if each.stars >= stars and set(amenities or ()) <= set(each.amenities)
        if not max_price or each.price <= max_price
    ]
    return sorted(found, key=_order(sort), reverse=sort == "score")


def _order(attribute: str) -> Callable[[Flight | Hotel], Any]:
    return lambda each: 0 if attribute == "recommended" else getattr(each, attribute)
