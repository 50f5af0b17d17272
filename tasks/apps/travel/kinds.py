"""The records of Farwing that generated tasks name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.hotels import Hotel, hotel, hotels_in
from gui_gym.tasks.apps.travel.search import free_seats
from gui_gym.tasks.apps.travel.state import FlightBooking, Passenger, Stay

Booking = TypeVar("Booking", FlightBooking, Stay)

_RATINGS = {3: _("3-star"), 4: _("4-star"), 5: _("5-star")}
_FACILITIES = {"pool": _("a pool"), "gym": _("a gym")}
_FACILITY_GROUP = _("every {rating} hotel in {city} that has {facility}")


@dataclass(frozen=True)
class Trip(Generic[Booking]):
    """A coming booking. `name` is what its owner calls it."""

    booking: Booking
    name: str
    city: str


@dataclass(frozen=True)
class Flyer:
    """`id` is that of the traveller."""

    id: str
    ticket: Passenger


def flights(world: World) -> list[Trip[FlightBooking]]:
    t, trips = world.t, []
    for booking in picks.coming_flights(world):
        out = picks.outbound(world, booking)
        city, day = city_name(t, out.destination), t.date(out.departs)
        name = t("{city} on {day}", city=city, day=day)
        trips.append(Trip(booking, name, out.destination))
    return trips


def stays(world: World) -> list[Trip[Stay]]:
    market = TRAVEL.of(world).market
    return [
        Trip(stay, place.name, place.city)
        for stay in picks.coming_stays(world)
        for place in [hotel(market, stay.hotel_id)]
    ]


def hotels(world: World) -> list[Hotel]:
    return [each for city in CITIES for each in hotels_in(TRAVEL.of(world).market, city)]


def _hotel_groups(world: World, t: Locale) -> Iterator[Group]:
    for code in CITIES:
        city, listed = city_name(t, code), hotels_in(TRAVEL.of(world).market, code)
        for stars, rating in _RATINGS.items():
            rated = [each for each in listed if each.stars == stars]
            yield t("every {rating} hotel in {city}", rating=t(rating), city=city), rated
            for amenity, facility in _FACILITIES.items():
                phrase = t(_FACILITY_GROUP, rating=t(rating), city=city, facility=t(facility))
                yield phrase, [each for each in rated if amenity in each.amenities]


def _by_city(t: Locale, trips: Sequence[Trip[Any]], phrase: str) -> Iterator[Group]:
    for code in CITIES:
        yield t(phrase, city=city_name(t, code)), [trip for trip in trips if trip.city == code]


_THEM, _THAT_BOOKING = _("them"), _("that booking")

HOTEL = Kind(
    "hotel",
    hotels,
    lambda place: place.name,
    _('"{}"'),
    again=_("that hotel"),
    pronoun=_("that hotel"),
    groups=_hotel_groups,
)
FLIGHT = Kind(
    "coming flight booking",
    flights,
    lambda trip: trip.name,
    _("my flight booking to {}"),
    again=_THAT_BOOKING,
    pronoun=_THAT_BOOKING,
    groups=lambda world, t: _by_city(t, flights(world), _("each of my upcoming flight bookings to {city}")),
)
STAY = Kind(
    "coming hotel stay",
    stays,
    lambda trip: trip.name,
    _('my stay at "{}"'),
    again=_THAT_BOOKING,
    groups=lambda world, t: _by_city(t, stays(world), _("each of my upcoming hotel stays in {city}")),
)
PASSENGER = Kind(
    "passenger",
    lambda flight: [Flyer(*pair) for pair in flight.booking.passengers.items()],
    lambda flyer: flyer.ticket.name,
    "{}",
    again=_THEM,
)
SEAT = Kind(
    "free seat",
    lambda world, flight, leg: (
        free_seats(world, flight.booking.legs[leg]) if leg in flight.booking.legs else ()
    ),
    str,
    _("seat {}"),
    again=_("that seat"),
)
TRAVELLER = Kind(
    "saved traveller",
    lambda world: TRAVEL.of(world).travellers.values(),
    lambda traveller: traveller.name,
    "{}",
    again=_THEM,
    pronoun=_THEM,
)
