"""The mail that Farwing sends when a booking is made, changed or cancelled."""

from typing import Literal

from gui_gym import Locale
from gui_gym.apps import World, _
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.travel.charges import flight_total, stay_total
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.flights import FARES, Flight, flight
from gui_gym.tasks.apps.travel.hotels import RATES, ROOMS, hotel
from gui_gym.tasks.apps.travel.state import FlightBooking, Market, Stay

BRAND = _("Farwing")
SENDER_ADDRESS = "bookings@farwing.example"

News = Literal["confirmed", "changed", "cancelled"]

_HEADLINES = {
    "confirmed": _("Booking confirmed: "),
    "changed": _("Booking changed: "),
    "cancelled": _("Booking cancelled: "),
}


def notify(world: World, market: Market, booking: FlightBooking | Stay, news: News) -> None:
    t = world.t
    title, lines = _stay(market, booking) if isinstance(booking, Stay) else _flights(market, booking)
    if news == "cancelled":
        lines.append(t("Refund: ") + t.money(booking.refund))
    body = "\n".join([t("Booking reference: ") + booking.id, *lines])
    MAIL.of(world).receive(
        Person(t(BRAND), SENDER_ADDRESS),
        t(_HEADLINES[news]) + t("{title} ({id})", title=title, id=booking.id),
        t("Thank you for travelling with Farwing.") + f"\n\n{body}",
        world.now,
    )


def flight_line(t: Locale, leg: Flight) -> str:
    return (
        f"{leg.number} · {city_name(t, leg.origin)} → {city_name(t, leg.destination)} · "
        f"{t.date(leg.departs, year=True)} {leg.departs:%H:%M}"
    )


def _flights(market: Market, booking: FlightBooking) -> tuple[str, list[str]]:
    t, legs = market.t, [flight(market, key) for key in booking.legs.values()]
    city = city_name(t, legs[0].destination)
    return t("flight to {city}", city=city), [
        *(flight_line(t, leg) for leg in legs),
        t("Travellers: ") + t(", ").join(each.name for each in booking.passengers.values()),
        t("Fare: ") + t(FARES[booking.fare].name),
        t("Total: ") + t.money(flight_total(market, booking)),
    ]


def _stay(market: Market, stay: Stay) -> tuple[str, list[str]]:
    t = market.t
    return hotel(market, stay.hotel_id).name, [
        f"{t(ROOMS[stay.room].name)} · {t(RATES[stay.rate])}",
        t("Check-in: ") + t.date(stay.check_in, year=True),
        t("Check-out: ") + t.date(stay.check_out, year=True),
        t("Lead guest: ") + stay.lead_guest,
        t("Total: ") + t.money(stay_total(market, stay)),
    ]
