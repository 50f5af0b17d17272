"""What Wayfinch's tasks draw their parameters from, and the steps that several of them take."""

from random import Random

from gui_gym.apps import Params, World, look
from gui_gym.tasks.apps.rides import RIDES, words
from gui_gym.tasks.apps.rides.state import Category, Place, Trip

SEARCH_FOR_IT = look("rides:/search", "{place}", search="{place}")


def far_from(state: World, spot_id: str, *categories: Category) -> list[Place]:
    """Places that are worth a ride, of these categories or of any."""
    atlas = RIDES.of(state)
    start = atlas.spot(spot_id, state.t).corner
    places = (each for each in atlas.places.values() if not categories or each.category in categories)
    return [each for each in places if atlas.city.metres((start, each.corner)) > 1200]


def of_place(place: Place) -> Params:
    return {"id": place.id, "place": place.name}


def of_trip(state: World, trip: Trip) -> Params:
    """No two seeded trips are on one day."""
    return {
        "id": trip.id,
        "date": state.t.date(trip.at.date()),
        "place": RIDES.of(state).places[trip.destination_id].name,
    }


def a_class(state: World, rng: Random) -> Params:
    ride_class = rng.choice(list(words.CLASSES))
    return {"ride_class": ride_class, "class_name": state.t(words.CLASSES[ride_class])}


def completed(state: World) -> list[Trip]:
    """Newest first."""
    return [trip for trip in RIDES.of(state).history() if trip.status == "completed"]
