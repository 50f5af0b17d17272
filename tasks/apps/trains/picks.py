"""What Kestrel Rail's tasks draw their parameters from, and the steps that several of them take."""

import datetime
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from gui_gym.apps import Params, Step, World, look
from gui_gym.tasks.apps.services import DAY
from gui_gym.tasks.apps.trains import TRAINS, skills, words
from gui_gym.tasks.apps.trains.content import FAMILY, FREE_DAYS
from gui_gym.tasks.apps.trains.state import Leg, Passenger, Request, SeatClass

RESULTS = "trains:/trains?origin_id={origin_id}&destination_id={destination_id}&day={day}"


def a_free_day(state: World, rng: Random) -> datetime.date:
    return state.now.date() + DAY * rng.choice(FREE_DAYS)


def family(state: World) -> list[Passenger]:
    """Those besides the user. No other passenger has one of their names."""
    return list(TRAINS.of(state).passengers.values())[1:FAMILY]


def with_seats(
    state: World, legs: Iterable[Leg], day: datetime.date, seat_class: SeatClass, count: int = 1
) -> list[Leg]:
    left = TRAINS.of(state).seats_left
    return [leg for leg in legs if seat_class in leg.train.classes and left(leg.id, day, seat_class) >= count]


def the_least(options: Iterable[Any], key: Callable[[Any], Any]) -> Any:
    """The one with the least key, or None if there is none or a tie."""
    ranked = sorted(options, key=key)
    return ranked[0] if ranked and (len(ranked) == 1 or key(ranked[0]) != key(ranked[1])) else None


def of_journey(
    state: World, leg: Leg, day: datetime.date, seat_class: SeatClass, passenger: Passenger
) -> Params:
    """Its ids for the steps, and its words for an instruction."""
    stations, t = TRAINS.of(state).stations, state.t
    origin, destination = stations[leg.first.station_id], stations[leg.last.station_id]
    return {
        **{"train": leg.id, "day": day, "date": t.date(day)},
        **{"origin": origin.name, "origin_id": origin.id},
        **{"destination": destination.name, "destination_id": destination.id},
        **{"seat_class": seat_class, "class_name": t(words.CLASSES[seat_class])},
        **{"passenger": passenger.id, "name": passenger.name},
    }


def of_request(state: World, request: Request) -> Params:
    railway = TRAINS.of(state)
    passenger = railway.passengers[request.passenger_id]
    return {
        "id": request.id,
        **of_journey(state, railway.leg_of(request), request.day, request.seat_class, passenger),
    }


def booking(parameter: str, index: int) -> Step:
    """Buy one ticket of a parameter that lists journeys."""
    names = ("passenger", "train", "origin", "destination", "day", "seat_class")
    return skills.BOOK(**{name: f"{{{parameter}[{index}][{name}]}}" for name in names})


def search_for(parameter: str, index: int) -> Step:
    """Look at the trains for one of a parameter's journeys."""
    return look(RESULTS.replace("{", f"{{{parameter}[{index}][").replace("}", "]}"))
