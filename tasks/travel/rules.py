"""The preconditions that searching, booking and changing share."""

import datetime

from gui_gym import Locale
from gui_gym.apps import World, require
from gui_gym.tasks.travel.cities import CITIES
from gui_gym.tasks.travel.flights import MAX_EXTRA_BAGS, Flight, flight, sold_seats
from gui_gym.tasks.travel.state import Account, FlightBooking, Market, Stay

MAX_PARTY, MAX_NIGHTS, DAYS_ON_SALE = 4, 28, 365


def check_cities(t: Locale, *codes: str) -> None:
    require(all(code in CITIES for code in codes), t("Choose a city.", "请选择城市。"))
    require(len(set(codes)) == len(codes), t("Choose two different cities.", "出发地和目的地不能相同。"))


def check_day(world: World, day: datetime.date) -> None:
    days_away, t = (day - world.now.date()).days, world.t
    require(days_away >= 0, t("That date is in the past.", "日期不能早于今天。"))
    require(days_away <= DAYS_ON_SALE, t("You can book up to a year ahead.", "最多可提前一年预订。"))


def check_nights(world: World, check_in: datetime.date, check_out: datetime.date) -> None:
    nights, t = (check_out - check_in).days, world.t
    check_day(world, check_in)
    require(nights > 0, t("Check-out must be after check-in.", "退房日期必须晚于入住日期。"))
    require(nights <= MAX_NIGHTS, t(f"Book at most {MAX_NIGHTS} nights.", f"最多可预订 {MAX_NIGHTS} 晚。"))


def check_itinerary(world: World, legs: list[Flight]) -> None:
    """One flight, or one out and one back."""
    t, out = world.t, legs[0]
    require(out.departs > world.now, t("That flight has left.", "该航班已起飞。"))
    for leg in legs:
        check_day(world, leg.departs.date())
        require(leg.id not in world.travel.market.cancelled, t("That flight is cancelled.", "该航班已取消。"))
    for back in legs[1:]:
        require(
            (back.origin, back.destination) == (out.destination, out.origin),
            t("The return flight must be on the same route.", "返程必须是同一航线。"),
        )
        require(
            back.departs > out.arrives,
            t("The return flight must leave after you arrive.", "返程必须在去程到达之后起飞。"),
        )


def check_bags(t: Locale, count: int) -> None:
    require(
        0 <= count <= MAX_EXTRA_BAGS,
        t(
            f"Add 0 to {MAX_EXTRA_BAGS} bags for each traveller.",
            f"每位旅客可加购 0 至 {MAX_EXTRA_BAGS} 件行李。",
        ),
    )


def check_not_on_board(t: Locale, account: Account, traveller_ids: list[str], flight_id: str) -> None:
    clashes = [key for other in _bookings_on(account, flight_id) for key in other.passengers]
    require(
        not set(clashes) & set(traveller_ids),
        t("A traveller is already booked on that flight.", "有旅客已预订该航班。"),
    )


def check_open(world: World, market: Market, booking: FlightBooking | Stay) -> None:
    require(not booking.cancelled, world.t("This booking is cancelled.", "该预订已取消。"))
    require(is_upcoming(world, market, booking), world.t("This trip has already begun.", "该行程已开始。"))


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
