"""The preconditions that searching, booking and changing share."""

import datetime

from gui_gym import Locale
from gui_gym.apps import World, require
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import CITIES
from gui_gym.tasks.apps.travel.flights import MAX_EXTRA_BAGS, Flight, flight, sold_seats
from gui_gym.tasks.apps.travel.state import Account, FlightBooking, Market, Stay

MAX_PARTY, MAX_NIGHTS, DAYS_ON_SALE = 4, 28, 365


def check_cities(t: Locale, *codes: str) -> None:
    require(all(code in CITIES for code in codes), t("Choose a city."))
    require(len(set(codes)) == len(codes), t("Choose two different cities."))


def check_day(world: World, day: datetime.date) -> None:
    days_away, t = (day - world.now.date()).days, world.t
    require(days_away >= 0, t("That date is in the past."))
    require(days_away <= DAYS_ON_SALE, t("You can book up to a year ahead."))


def check_nights(world: World, check_in: datetime.date, check_out: datetime.date) -> None:
    nights, t = (check_out - check_in).days, world.t
    check_day(world, check_in)
    require(nights > 0, t("Check-out must be after check-in."))
    require(nights <= MAX_NIGHTS, t("Book at most {max_nights} nights.", max_nights=MAX_NIGHTS))


def check_itinerary(world: World, legs: list[Flight]) -> None:
    """One flight, or one out and one back."""
    t, out = world.t, legs[0]
    require(out.departs > world.now, t("That flight has left."))
    for leg in legs:
        check_day(world, leg.departs.date())
        require(leg.id not in TRAVEL.of(world).market.cancelled, t("That flight is cancelled."))
    for back in legs[1:]:
        require(
            (back.origin, back.destination) == (out.destination, out.origin),
            t("The return flight must be on the same route."),
        )
        require(back.departs > out.arrives, t("The return flight must leave after you arrive."))


def check_bags(t: Locale, count: int) -> None:
    require(
        0 <= count <= MAX_EXTRA_BAGS,
        t("Add 0 to {max_extra_bags} bags for each traveller.", max_extra_bags=MAX_EXTRA_BAGS),
    )


def check_not_on_board(t: Locale, account: Account, traveller_ids: list[str], flight_id: str) -> None:
    clashes = [key for other in _bookings_on(account, flight_id) for key in other.passengers]
    require(not set(clashes) & set(traveller_ids), t("A traveller is already booked on that flight."))


def check_open(world: World, market: Market, booking: FlightBooking | Stay) -> None:
    require(not booking.cancelled, world.t("This booking is cancelled."))
    require(is_upcoming(world, market, booking), world.t("This trip has already begun."))


def open_flights(world: World, booking_id: str) -> FlightBooking:
    """A booking of flights, which must be one that can still be changed."""
    account = TRAVEL.of(world)
    check_open(world, account.market, account.flights[booking_id])
    return account.flights[booking_id]


def starts_at(market: Market, booking: FlightBooking | Stay) -> datetime.datetime:
    if isinstance(booking, Stay):
        return datetime.datetime.combine(booking.check_in, datetime.time.max)
    return flight(market, booking.legs["out"]).departs


def is_upcoming(world: World, market: Market, booking: FlightBooking | Stay) -> bool:
    return not booking.cancelled and starts_at(market, booking) > world.now


def taken_seats(account: Account, flight_id: str) -> set[str]:
    return sold_seats(account.market, flight_id) | {
        seat
        for booking in _bookings_on(account, flight_id)
        for passenger in booking.passengers.values()
        for leg, seat in passenger.seats.items()
        if booking.legs[leg] == flight_id
    }


def _bookings_on(account: Account, flight_id: str) -> list[FlightBooking]:
    return [
        each for each in account.flights.values() if not each.cancelled and flight_id in each.legs.values()
    ]
