"""A booking in words: in the list of trips, in a notification, and as the text that sharing it gives."""

from gui_gym.apps import SYSTEM, World
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.flights import Flight, flight
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.rules import starts_at
from gui_gym.tasks.apps.travel.state import FlightBooking, Stay


def legs_of(world: World, booking: FlightBooking) -> list[Flight]:
    return [flight(TRAVEL.of(world).market, key) for key in booking.legs.values()]


def route(world: World, leg: Flight) -> str:
    return f"{city_name(world.t, leg.origin)} → {city_name(world.t, leg.destination)}"


def hours(world: World, leg: Flight) -> str:
    departs, arrives = (SYSTEM.of(world).time(at, world.t) for at in (leg.departs, leg.arrives))
    return f"{departs} – {arrives}{' (+1)' if leg.arrives.date() > leg.departs.date() else ''}"


def title(world: World, booking: FlightBooking | Stay) -> str:
    if isinstance(booking, Stay):
        return hotel(TRAVEL.of(world).market, booking.hotel_id).name
    return route(world, legs_of(world, booking)[0])


def label(world: World, booking: FlightBooking | Stay) -> str:
    """Two trips may have one title, so their cards are named with the day."""
    return f"{title(world, booking)}, {world.t.date(starts_at(TRAVEL.of(world).market, booking))}"


def text(world: World, booking: FlightBooking | Stay) -> str:
    t = world.t
    if isinstance(booking, Stay):
        lines = [
            title(world, booking),
            t("Check-in: ") + t.date(booking.check_in),
            t("Check-out: ") + t.date(booking.check_out),
        ]
    else:
        lines = [
            f"{leg.number} · {route(world, leg)} · {t.date(leg.departs)} · {hours(world, leg)}"
            for leg in legs_of(world, booking)
        ]
    return "\n".join([*lines, t("Booking reference: ") + booking.id])
