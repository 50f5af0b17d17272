"""What a user can do in Wayfinch. A tip is in dollars or yuan, and results are in cents."""

import datetime
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from gui_gym.apps import Day, World, new_id, require
from gui_gym.tasks.apps.rides import RIDES, words
from gui_gym.tasks.apps.rides.city import Mode, Route, route
from gui_gym.tasks.apps.rides.state import (
    SCHEDULING_DAYS,
    TARIFFS,
    Category,
    ListName,
    Place,
    Problem,
    RideClass,
    Shortcut,
    Trip,
)
from gui_gym.tasks.apps.services import MINUTE, Stars, moment

NOTICE_MINUTES = 30

Tip = Annotated[Decimal, Field(gt=0, le=100, decimal_places=2)]


def route_between(world: World, origin_id: str, destination_id: str, mode: Mode = "drive") -> Route:
    atlas = RIDES.of(world)
    return route(atlas.city, atlas.spot(origin_id, world.t).corner, atlas.places[destination_id].corner, mode)


@RIDES.function
def search(world: World, text: str = "", category: Category | None = None) -> list[Place]:
    """The places with the text in their name, their address or their category's name, by name."""
    wanted, names = text.strip().casefold(), {key: world.t(each[2]) for key, each in words.CATEGORIES.items()}
    places = (place for place in RIDES.of(world).places.values() if category in (None, place.category))
    found = (
        each for each in places if wanted in f"{each.name}\n{each.address}\n{names[each.category]}".casefold()
    )
    return sorted(found, key=lambda place: place.name)


@RIDES.function
def account(world: World) -> dict[str, Any]:
    """The city, the user's location, home and work, the trips, and the help.

    A corner has the indexes of an avenue and a street. As an origin, corner (3, 5) has the id "corner-3-5".
    """
    return {name: value for name, value in vars(RIDES.of(world)).items() if name != "places"}


@RIDES.function
def directions(world: World, origin_id: str, destination_id: str) -> dict[str, Any]:
    """The minutes that each mode takes, and what a ride in each class costs if it leaves now."""
    atlas, path = RIDES.of(world), route_between(world, origin_id, destination_id).path
    return {
        "minutes": {
            mode: route_between(world, origin_id, destination_id, mode).minutes for mode in words.MODES
        },
        "rides": {
            each: {"seats": TARIFFS[each][0], "cents": atlas.fare(path, each, True) + atlas.toll(path)}
            for each in TARIFFS
        },
    }


@RIDES.function
def save_place(world: World, place_id: str, saved_in: ListName | None) -> None:
    """Put a place on a list, in place of any other list. With none, it is no longer saved."""
    RIDES.of(world).places[place_id].saved_in = saved_in


@RIDES.function
def set_shortcut(world: World, place_id: str, shortcut: Shortcut) -> None:
    """Make a place the user's home or work."""
    atlas = RIDES.of(world)
    atlas.shortcuts[shortcut] = atlas.places[place_id].id


@RIDES.sensitive("payment")
def book(
    world: World,
    origin_id: str,
    destination_id: str,
    ride_class: RideClass,
    day: Day | None = None,
    time: datetime.time | None = None,
) -> str:
    """Book a ride for now or, with a day and a time, for later. Returns the trip's id."""
    atlas, t, path = RIDES.of(world), world.t, route_between(world, origin_id, destination_id).path
    require(len(path) > 1, t("That is close enough to walk."))
    require((day is None) == (time is None), t("Choose a day and a time."))
    at = _pickup(world, day, time) if day and time is not None else None
    is_riding = any(trip.status == "requested" for trip in atlas.trips.values())
    require(at or not is_riding, t("You have a ride under way."))
    key, fare = (
        new_id(atlas.trips, destination_id, len(atlas.trips)),
        atlas.fare(path, ride_class, is_now=not at),
    )
    trip = Trip(
        key, origin_id, destination_id, ride_class, world.now, path, fare, atlas.toll(path), "requested"
    )
    atlas.trips[key] = replace(trip, at=at, status="scheduled") if at else trip
    return key


@RIDES.function
def reschedule(world: World, trip_id: str, day: Day, time: datetime.time) -> None:
    """Move the pick-up of a scheduled ride."""
    trip = RIDES.of(world).trips[trip_id]
    require(trip.status == "scheduled", world.t("Only a scheduled ride can be moved."))
    trip.at = _pickup(world, day, time)


@RIDES.function
def cancel(world: World, trip_id: str) -> None:
    """Cancel a ride that has not begun. It costs nothing."""
    trip = RIDES.of(world).trips[trip_id]
    require(trip.is_ahead, world.t("This ride can no longer be cancelled."))
    trip.status = "cancelled"


@RIDES.function
def rate(world: World, trip_id: str, stars: Stars) -> None:
    """Rate a completed trip, in place of any earlier rating. 0 takes the rating back."""
    _completed(world, trip_id).stars = stars


@RIDES.sensitive("payment")
def tip(world: World, trip_id: str, amount: Tip) -> None:
    """Tip the driver of a completed trip. It can be done once."""
    trip = _completed(world, trip_id)
    require(not trip.tip, world.t("You have tipped for this trip."))
    trip.tip = int(amount * 100)


@RIDES.function
def set_business(world: World, trip_id: str, is_business: bool = True) -> None:
    """Mark a completed trip as one for work, or as a personal one."""
    _completed(world, trip_id).is_business = is_business


@RIDES.function
def report(world: World, trip_id: str, problem: Problem) -> None:
    """Report a problem with a completed trip. It can be done once."""
    trip = _completed(world, trip_id)
    require(not trip.problem, world.t("You have reported this trip."))
    trip.problem = problem


def _completed(world: World, trip_id: str) -> Trip:
    trip = RIDES.of(world).trips[trip_id]
    require(trip.status == "completed", world.t("This trip has not taken place."))
    return trip


def _pickup(world: World, day: datetime.date, time: datetime.time) -> datetime.datetime:
    at, t = moment(day, time.hour * 60 + time.minute), world.t
    is_in_time = (
        at >= world.now + MINUTE * NOTICE_MINUTES and (day - world.now.date()).days <= SCHEDULING_DAYS
    )
    limits = {"minutes": NOTICE_MINUTES, "days": SCHEDULING_DAYS}
    require(is_in_time, t("Choose a time from {minutes} minutes to {days} days ahead.", **limits))
    return at
