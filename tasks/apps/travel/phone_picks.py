"""Seeded choices that several tasks on the phone make."""

from random import Random
from typing import Any

from gui_gym.apps import World
from gui_gym.tasks.apps.travel import TRAVEL, itinerary, picks
from gui_gym.tasks.apps.travel.state import FlightBooking, Rate, Stay


def trip(state: World, booking: FlightBooking) -> dict[str, Any]:
    return {**picks.named(state, booking), "label": itinerary.label(state, booking)}


def a_trip(state: World, rng: Random) -> dict[str, Any]:
    return trip(state, rng.choice(picks.coming_flights(state)))


def a_stay(state: World, rng: Random, rate: Rate) -> dict[str, Any]:
    params = picks.a_stay(state, rng, rate)
    return {**params, "label": itinerary.label(state, TRAVEL.of(state).stays[params["id"]])}


def stay_of(state: World, booking: FlightBooking) -> Stay:
    """The hotel of a seeded trip."""
    day = picks.outbound(state, booking).departs.date()
    return next(stay for stay in picks.coming_stays(state) if stay.check_in == day)
