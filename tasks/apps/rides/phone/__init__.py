"""Wayfinch on the phone."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from gui_gym.apps import Notice, PhoneFace, View, World, _
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.rides import RIDES, words
from gui_gym.tasks.apps.rides.city import Mode
from gui_gym.tasks.apps.rides.functions import route_between, search
from gui_gym.tasks.apps.rides.phone.drawing import draw
from gui_gym.tasks.apps.rides.state import SCHEDULING_DAYS, TARIFFS, Trip
from gui_gym.tasks.apps.services import DAY, moment


def _requests(world: World) -> Iterator[Notice]:
    atlas = RIDES.of(world)
    for trip in atlas.trips.values():
        if trip.status == "requested":
            title, place = world.t(words.STATUSES[trip.status]), atlas.places[trip.destination_id]
            yield Notice(trip.id, title, place.name, trip.at, f"/trip/{trip.id}")


def _shared(world: World) -> dict[str, Any]:
    atlas, today = RIDES.of(world), world.now.date()
    return {
        **{"atlas": atlas, "city": atlas.city, "words": words, "pictures": pictures, "tariffs": TARIFFS},
        **{
            "draw": partial(draw, atlas.city),
            "spot": partial(atlas.spot, t=world.t),
            "matching": partial(search, world),
        },
        **{
            "today": today,
            "last_day": today + DAY * SCHEDULING_DAYS,
            "at_hour": lambda hour: moment(today, hour * 60),
        },
    }


def _trip(world: World, trip_id: str) -> Trip:
    return RIDES.of(world).trips[trip_id]


PHONE = PhoneFace(RIDES, _("Wayfinch"), "navigation", hue=130, online=True, notices=_requests, shared=_shared)
PHONE.show("/", "map.html")
PHONE.show("/search", "search.html")
PHONE.show("/saved", "saved.html")
PHONE.show("/help", "help.html")
PHONE.show("/help/{key}", "article.html", article=lambda world, key: RIDES.of(world).articles[key])
PHONE.show("/place/{place_id}", "place.html", place=lambda world, place_id: RIDES.of(world).places[place_id])
PHONE.show("/trip/{trip_id}", "trip.html", trip=_trip)
PHONE.show("/trip/{trip_id}/map", "trip_map.html", trip=_trip)


@PHONE.page("/route/{destination_id}")
def route_page(world: World, destination_id: str, mode: Mode | Literal["ride"] = "drive") -> View:
    place = RIDES.of(world).places[destination_id]
    return View("route.html", place=place, mode=mode, route_between=partial(route_between, world))


@PHONE.page("/trips")
def trips_page(world: World, tab: Literal["past", "upcoming"] = "past") -> View:
    trips = [trip for trip in RIDES.of(world).history() if trip.is_ahead == (tab == "upcoming")]
    return View("trips.html", tab=tab, trips=trips[::-1] if tab == "upcoming" else trips)
