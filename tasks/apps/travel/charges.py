"""What bookings cost, and what cancelling gives back. Amounts are in cents."""

import datetime

from gui_gym.tasks.apps.travel.flights import BAG_PRICE, FARES, LEGROOM_PRICE, flight, has_legroom
from gui_gym.tasks.apps.travel.hotels import ROOMS, hotel
from gui_gym.tasks.apps.travel.state import FareName, FlightBooking, Market, Rate, RoomName, Stay

_FLEXIBLE_SURCHARGE = 18


def ticket_price(market: Market, flight_ids: list[str], fare: FareName) -> int:
    """For one traveller."""
    return sum(flight(market, key).price + market.cents(FARES[fare].surcharge) for key in flight_ids)


def flight_charges(market: Market, booking: FlightBooking) -> dict[str, int]:
    party = booking.passengers.values()
    legroom_seats = sum(has_legroom(seat) for passenger in party for seat in passenger.seats.values())
    return {
        "tickets": len(party) * ticket_price(market, list(booking.legs.values()), booking.fare),
        "bags": market.cents(BAG_PRICE) * len(booking.legs) * sum(each.extra_bags for each in party),
        "seats": market.cents(LEGROOM_PRICE) * legroom_seats,
        "changes": booking.change_fees,
    }


def flight_total(market: Market, booking: FlightBooking) -> int:
    return sum(flight_charges(market, booking).values())


def flight_refund(market: Market, booking: FlightBooking) -> int:
    return (flight_total(market, booking) - booking.change_fees) * FARES[booking.fare].refund_percent // 100


def nightly_price(market: Market, hotel_id: str, room: RoomName, rate: Rate) -> int:
    surcharge = ROOMS[room].surcharge + (_FLEXIBLE_SURCHARGE if rate == "flexible" else 0)
    return hotel(market, hotel_id).price + market.cents(surcharge)


def stay_total(market: Market, stay: Stay) -> int:
    return stay.nights * nightly_price(market, stay.hotel_id, stay.room, stay.rate)


def last_free_day(market: Market, hotel_id: str, check_in: datetime.date) -> datetime.date:
    """The last day on which a flexible rate can be cancelled or changed for nothing."""
    return check_in - datetime.timedelta(hotel(market, hotel_id).notice_days)


def is_free_to_cancel(market: Market, stay: Stay, today: datetime.date) -> bool:
    return stay.rate == "flexible" and today <= last_free_day(market, stay.hotel_id, stay.check_in)


def stay_refund(market: Market, stay: Stay, today: datetime.date) -> int:
    """After its last free day, a flexible rate keeps the first night."""
    if stay.rate == "saver":
        return 0
    nights = stay.nights if is_free_to_cancel(market, stay, today) else stay.nights - 1
    return nights * nightly_price(market, stay.hotel_id, stay.room, stay.rate)
