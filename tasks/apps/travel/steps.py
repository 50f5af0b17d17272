"""The parts that Farwing's tasks are made of, also those that cross apps."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Step, World, _, do, hinted, look, on_the_way, task
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps.travel import TRAVEL, flights, functions
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.hotels import AMENITIES
from gui_gym.tasks.apps.travel.state import OWNER

travel_task = partial(task, allowed_side_effects=HARMLESS)

# The page of the booking that the parameters name, and what skills call it if it is one of flights.
BOOKING = "travel:/trips/{id}"
THE_TRIP = _("{city} on {day}")


def search_for(world: World, flight_id: str) -> dict[str, Any]:
    """The fields of a search that finds this flight."""
    wanted = flights.flight(TRAVEL.of(world).market, flight_id)
    return {"origin": wanted.origin, "destination": wanted.destination, "day": wanted.departs.date()}


def flights_on_phone(sort: str) -> Step:
    """List the flights one way that the parameter `flight` is among."""

    def steps(world: World, flight: str) -> Iterator[Step]:
        yield look("travel:/", is_round=False, **search_for(world, flight))
        yield look("travel:/flights", "{number}", sort=sort, **search_for(world, flight))

    return on_the_way(steps)


def flights_on_site(sort: str) -> Step:
    """List the nonstop flights that the parameter `flight` is among."""

    def steps(world: World, flight: str) -> Iterator[Step]:
        search = search_for(world, flight)
        yield look(url("travel:/flights/search", **search, nonstop=True, sort=sort), "{number}")

    return on_the_way(steps)


def book_flight(**terms: Any) -> Step:
    """Book the parameter `flight` for the owner. `terms` are further arguments of the function."""

    def steps(world: World, flight: str) -> Iterator[Step]:
        booking = do(functions.book_flight, outbound=flight, traveller_ids=[OWNER], **terms)
        yield hinted(booking, is_round=False, **search_for(world, flight))

    return steps


def amenity_named(t: Locale, name: str) -> str:
    return next(key for key, text in AMENITIES.items() if t(text) == name)


def newest(records: Mapping[str, object]) -> str:
    """The id of what an earlier step has just made."""
    return list(records)[-1]
