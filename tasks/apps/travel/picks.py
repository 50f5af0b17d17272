"""Seeded choices and set-up that several travel tasks share."""

import datetime
from random import Random
from typing import Any

from gui_gym.apps import Params, World
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.travel import TRAVEL, itinerary
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.content import BUSY_DAYS
from gui_gym.tasks.apps.travel.flights import Flight, flight
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.rules import is_upcoming
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import FlightBooking, Rate, Stay


def coming_flights(state: World) -> list[FlightBooking]:
    account = TRAVEL.of(state)
    return [booking for booking in account.flights.values() if is_upcoming(state, account.market, booking)]


def coming_stays(state: World) -> list[Stay]:
    account = TRAVEL.of(state)
    return [stay for stay in account.stays.values() if is_upcoming(state, account.market, stay)]


def outbound(state: World, booking: FlightBooking) -> Flight:
    return flight(TRAVEL.of(state).market, booking.legs["out"])


def next_flights(state: World) -> FlightBooking:
    return min(coming_flights(state), key=lambda booking: outbound(state, booking).departs)


def named(state: World, booking: FlightBooking) -> Params:
    """A booking as its owner speaks of it: by the day and the city."""
    out = outbound(state, booking)
    return {"id": booking.id, "day": out.departs.date(), "city": city_name(state.t, out.destination)}


def labelled(state: World, booking: FlightBooking) -> Params:
    """The same, with the name of its card on the phone."""
    return {**named(state, booking), "label": itinerary.label(state, booking)}


def a_trip(state: World, rng: Random) -> Params:
    return labelled(state, rng.choice(coming_flights(state)))


def stay_of(state: World, booking: FlightBooking) -> Stay:
    """The hotel of a seeded trip."""
    day = outbound(state, booking).departs.date()
    return next(stay for stay in coming_stays(state) if stay.check_in == day)


def a_stay(state: World, rng: Random, rate: Rate) -> Params:
    stay = rng.choice([stay for stay in coming_stays(state) if stay.rate == rate])
    return {"id": stay.id, "hotel": hotel(TRAVEL.of(state).market, stay.hotel_id).name}


def make_it_non_refundable(state: World, id: str) -> None:
    """It trades rates with the stay that was, so that the account has as many of each as ever."""
    for stay in coming_stays(state):
        stay.rate = "saver" if stay.id == id else "flexible"


def receive_letter(state: World, colleague: str, subject: str, text: str, at: datetime.datetime) -> None:
    mailbox, sender = MAIL.of(state), next(each for each in colleagues(state.t) if each.name == colleague)
    mailbox.receive(sender, subject, letter(state.t, mailbox.owner, text, sender), at)


def a_free_day(state: World, rng: Random) -> datetime.date:
    """A day after all booked trips."""
    return state.now.date() + datetime.timedelta(BUSY_DAYS + rng.randrange(20))


def a_route(state: World, rng: Random) -> tuple[str, str]:
    origin, destination = rng.sample([code for code in CITIES if code != TRAVEL.of(state).home], 2)
    return origin, destination


def the_best_flight(state: World, rng: Random, **search: Any) -> Params:
    """The first that a search with these filters and this order finds, on some route and day."""
    route, day = a_route(state, rng), a_free_day(state, rng)
    best = search_flights(state, *route, day, **search)[0]
    origin, destination = (city_name(state.t, code) for code in route)
    return {
        "origin": origin,
        "destination": destination,
        "day": day,
        "flight": best.id,
        "number": best.number,
    }
