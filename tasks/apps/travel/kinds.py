"""The records of Farwing that generated tasks name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.travel import TRAVEL, itinerary, picks
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.hotels import AMENITIES, Hotel, hotel, hotels_in
from gui_gym.tasks.apps.travel.search import free_seats
from gui_gym.tasks.apps.travel.state import FlightBooking, Market, Passenger, Stay

Booking = TypeVar("Booking", FlightBooking, Stay)

_FACILITIES = {"pool": "a pool", "gym": "a gym"}


@dataclass(frozen=True)
class Trip(Generic[Booking]):
    """A coming booking. `name` is what its owner calls it, and `label` names its card on the phone."""

    booking: Booking
    name: str
    city: str
    label: str
    market: Market


@dataclass(frozen=True)
class Flyer:
    """`id` is that of the traveller."""

    id: str
    ticket: Passenger


def flights(world: World) -> list[Trip[FlightBooking]]:
    t, market, trips = world.t, TRAVEL.of(world).market, []
    for booking in picks.coming_flights(world):
        out = picks.outbound(world, booking)
        city, day = city_name(t, out.destination), t.date(out.departs)
        name = t("{city} on {day}", city=city, day=day)
        trips.append(Trip(booking, name, out.destination, itinerary.label(world, booking), market))
    return trips


def stays(world: World) -> list[Trip[Stay]]:
    market = TRAVEL.of(world).market
    return [
        Trip(stay, place.name, place.city, itinerary.label(world, stay), market)
        for stay in picks.coming_stays(world)
        for place in [hotel(market, stay.hotel_id)]
    ]


def hotels(world: World) -> list[Hotel]:
    return [each for city in CITIES for each in hotels_in(TRAVEL.of(world).market, city)]


def _hotel_groups(world: World, t: Locale) -> Iterator[Group]:
    for code in CITIES:
        city, listed = city_name(t, code), hotels_in(TRAVEL.of(world).market, code)
        for stars, chinese in ((3, "三"), (4, "四"), (5, "五")):
            rated = [each for each in listed if each.stars == stars]
            phrase = t("every {stars}-star hotel in {city}", stars=stars, city=city, chinese=chinese)
            yield phrase, rated
            for amenity, names in AMENITIES.items():
                if english := _FACILITIES.get(amenity):
                    narrower = t(f"{phrase} that has {english}", f"{city}每家带{names[1]}的{chinese}星级酒店")
                    yield narrower, [each for each in rated if amenity in each.amenities]


def _flight_groups(world: World, t: Locale) -> Iterator[Group]:
    trips = flights(world)
    for code in CITIES:
        city = city_name(t, code)
        phrase = t("each of my upcoming flight bookings to {city}", city=city)
        yield phrase, [trip for trip in trips if trip.city == code]


def _stay_groups(world: World, t: Locale) -> Iterator[Group]:
    trips = stays(world)
    for code in CITIES:
        city = city_name(t, code)
        phrase = t("each of my upcoming hotel stays in {city}", city=city)
        yield phrase, [trip for trip in trips if trip.city == code]


_PLAIN, _THEM, _THAT_BOOKING = ("{}", "{}"), ("them", "对方"), ("that booking", "这个预订")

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
    groups=_flight_groups,
)
STAY = Kind(
    "coming hotel stay",
    stays,
    lambda trip: trip.name,
    _('my stay at "{}"'),
    again=_THAT_BOOKING,
    groups=_stay_groups,
)
PASSENGER = Kind(
    "passenger",
    lambda flight: [Flyer(*pair) for pair in flight.booking.passengers.items()],
    lambda flyer: flyer.ticket.name,
    _PLAIN,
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
    _PLAIN,
    again=_THEM,
    pronoun=_THEM,
)
