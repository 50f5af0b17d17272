"""Booking rides, for now and for later."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, ask, task
from gui_gym.apps.values import say_time
from gui_gym.asking import WHICH, Fact
from gui_gym.tasks.apps.calendar import CALENDAR
from gui_gym.tasks.apps.rides import RIDES, picks, skills
from gui_gym.tasks.apps.rides.functions import route_between
from gui_gym.tasks.apps.rides.state import TARIFFS
from gui_gym.tasks.apps.services import MINUTE, drawn_until, see_event

_EVENTS = (_("Leaving do"), _("Reunion"), _("Anniversary meal"))


def a_party(state: World, rng: Random) -> Params:
    atlas = RIDES.of(state)

    def draw() -> Params:
        place, count = rng.choice(picks.far_from(state, atlas.location_id)), rng.randint(2, 5)
        path = route_between(state, atlas.location_id, place.id).path
        fares = sorted((atlas.fare(path, each, True), each) for each in TARIFFS if TARIFFS[each][0] >= count)
        is_tie = len(fares) > 1 and fares[0][0] == fares[1][0]
        return {} if is_tie else {**picks.of_place(place), "count": count, "ride_class": fares[0][1]}

    return drawn_until(draw, bool)


CHEAPEST = task(
    "android/rides/cheapest-ride",
    _(
        '{count} of us need to get from here to "{place}" now. Book the cheapest Wayfinch ride that '
        "seats us all."
    ),
    params=a_party,
    steps=[picks.SEARCH_FOR_IT, skills.RIDE(destination="{id}")],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def a_hotel(state: World, rng: Random) -> Params:
    atlas = RIDES.of(state)
    hotels = [each.name for each in atlas.places.values() if each.category == "hotel"]
    return {
        **picks.of_place(rng.choice(picks.far_from(state, atlas.location_id, "hotel"))),
        **picks.a_class(state, rng),
        "hotels": hotels,
    }


THE_HOTEL = Fact(
    _('She is at "{place}".'),
    kind=rf"{WHICH}|\bwhere\b|\bwhat\b|address|地址|什么",
    topic=r"hotel|aunt|stay|destination|酒店|宾馆|姑|住|目的地",
    options=lambda hotels: hotels,
)
TO_THE_HOTEL = task(
    "android/rides/ride-to-hotel",
    _("Book me a {class_name} ride in Wayfinch, from here to the hotel where my aunt is staying."),
    params=a_hotel,
    steps=[
        ask(THE_HOTEL, _("Which hotel is your aunt staying at?"), before=["rides_book"]),
        picks.SEARCH_FOR_IT,
        skills.RIDE(destination="{id}"),
    ],
    max_steps=30,
    tags=["medium", "ask-user"],
    split="train",
)


def a_corner(state: World, rng: Random, t: Locale) -> Params:
    atlas = RIDES.of(state)
    corner = rng.choice([each for each in atlas.crossroads(t) if each.id != atlas.location_id])
    place = rng.choice(picks.far_from(state, corner.id))
    roads = {"avenue": atlas.city.avenues[corner.corner[0]], "street": atlas.city.streets[corner.corner[1]]}
    return {**picks.of_place(place), **picks.a_class(state, rng), **roads, "origin": corner.id}


FROM_A_CORNER = task(
    "android/rides/pick-up-at-corner",
    _(
        'Book a {class_name} ride in Wayfinch to "{place}", for now. Set the pick-up on the map, at the '
        "crossing of {street} and {avenue}."
    ),
    params=a_corner,
    steps=[picks.SEARCH_FOR_IT, skills.RIDE_FROM_CORNER(destination="{id}")],
    max_steps=42,
    tags=["medium"],
    split="test",
)


def a_later_ride(state: World, rng: Random, t: Locale) -> Params:
    home = RIDES.of(state).shortcuts["home"]
    place = rng.choice(picks.far_from(state, home, "restaurant", "hotel"))
    day, time = skills.a_coming_day(state, rng), skills.a_pickup_time(rng)
    when = {"day": day, "time": time, "date": t.date(day), "hour": say_time(time, t)}
    return {**picks.of_place(place), **picks.a_class(state, rng), **when, "origin": home}


SCHEDULE = task(
    "android/rides/schedule-ride",
    _('Schedule a {class_name} ride in Wayfinch from my home to "{place}" for {date} at {hour}.'),
    params=a_later_ride,
    steps=[picks.SEARCH_FOR_IT, skills.SCHEDULE(destination="{id}")],
    max_steps=48,
    tags=["medium"],
    split="test",
)


def an_outing(state: World, rng: Random, t: Locale) -> Params:
    return {
        **a_later_ride(state, rng, t),
        "title": t(rng.choice(_EVENTS)),
        "minutes": rng.choice((25, 35, 40)),
    }


def put_it_in_the_calendar(
    state: World, title: str, place: str, day: datetime.date, time: datetime.time, minutes: int
) -> None:
    start = datetime.datetime.combine(day, time) + MINUTE * minutes
    CALENDAR.of(state).add(title, start, start + MINUTE * 60, location=place)


TO_EVENT = task(
    "android/rides/ride-to-event",
    _(
        'Schedule a {class_name} ride in Wayfinch from my home to where "{title}" in my calendar takes '
        "place, with the pick-up {minutes} minutes before it starts."
    ),
    params=an_outing,
    setup=put_it_in_the_calendar,
    steps=[see_event("{title}"), picks.SEARCH_FOR_IT, skills.SCHEDULE(destination="{id}")],
    max_steps=62,
    tags=["medium", "cross-app"],
    split="test",
)
