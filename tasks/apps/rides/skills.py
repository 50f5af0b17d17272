"""What tasks may ask of Wayfinch."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, World, _, skill
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.rides import RIDES, functions, words
from gui_gym.tasks.apps.rides.state import Crossroads, Place, Shortcut, Trip
from gui_gym.tasks.apps.services import DAY


def _place_groups(world: World, t: Locale) -> Iterator[Group]:
    for key, name in words.LISTS.items():
        saved = [place for place in RIDES.of(world).places.values() if place.saved_in == key]
        yield t('every place on my Wayfinch list "{name}"', name=t(name)), saved


def _trip_groups(world: World, t: Locale) -> Iterator[Group]:
    trips = RIDES.of(world).history()
    yield t("each of my scheduled Wayfinch rides"), [each for each in trips if each.status == "scheduled"]
    yield (
        t("each of my last three completed Wayfinch trips"),
        [each for each in trips if each.status == "completed"][:3],
    )


PLACE = Kind(
    "place",
    lambda world: RIDES.of(world).places.values(),
    lambda place: place.name,
    _('"{}"'),
    again=_("that place"),
    groups=_place_groups,
)
CROSSROADS = Kind(
    "crossroads",
    lambda world: RIDES.of(world).crossroads(world.t),
    lambda crossroads: crossroads.name,
    _("the corner of {}"),
    again=_("that corner"),
)
TRIP = Kind(
    "ride",
    lambda world: RIDES.of(world).history(),
    lambda trip: trip.number,
    _("Wayfinch trip {}"),
    again=_("that trip"),
    groups=_trip_groups,
)


def a_coming_day(world: World, rng: Random) -> datetime.date:
    return world.now.date() + DAY * rng.randint(1, 12)


def a_pickup_time(rng: Random) -> datetime.time:
    return datetime.time(rng.randint(7, 21), rng.randrange(0, 60, 5))


_DAY, _TIME = Drawn(datetime.date, a_coming_day), Drawn(datetime.time, a_pickup_time)


def _are_apart(origin: Place | Crossroads, destination: Place) -> bool:
    return origin.corner != destination.corner


def _is_away(world: World, destination: Place) -> bool:
    atlas = RIDES.of(world)
    return _are_apart(atlas.spot(atlas.location_id, world.t), destination)


def _suits(world: World, place: Place, shortcut: Shortcut) -> bool:
    is_fitting = place.category == ("flats" if shortcut == "home" else "office")
    return is_fitting and RIDES.of(world).shortcuts[shortcut] != place.id


def _is_completed(trip: Trip) -> bool:
    return trip.status == "completed"


SAVE = skill(
    "rides.save-place",
    functions.save_place,
    _('save {place} to my list "{saved_in}"[ in Wayfinch]'),
    place=PLACE,
    saved_in=Option(words.LISTS),
    when=lambda place, saved_in: place.saved_in != saved_in,
)
UNSAVE = skill(
    "rides.unsave-place",
    functions.save_place,
    _("take {place} off my saved places[ in Wayfinch]"),
    place=PLACE,
    arguments={"saved_in": None},
    when=lambda place: place.saved_in,
    effect="removes",
)
SET_SHORTCUT = skill(
    "rides.set-shortcut",
    functions.set_shortcut,
    _("set {place} as {shortcut}[ in Wayfinch]"),
    place=PLACE,
    shortcut=Option(words.SHORTCUTS),
    when=_suits,
    effect="uses",
    in_batches=False,
)
ride_skill = partial(
    skill, destination=PLACE, ride_class=Option(words.CLASSES), effect="ends", in_batches=False, budget=30
)
RIDE = ride_skill(
    "rides.ride-now",
    functions.book,
    _("book a {ride_class} ride[ in Wayfinch] from where I am to {destination}, for now"),
    arguments=lambda world: {"origin_id": RIDES.of(world).location_id},
    when=_is_away,
)
RIDE_FROM_CORNER = ride_skill(
    "rides.ride-from-corner",
    functions.book,
    _("book a {ride_class} ride[ in Wayfinch] from {origin} to {destination}, for now"),
    origin=CROSSROADS,
    when=_are_apart,
    budget=40,
)
SCHEDULE = ride_skill(
    "rides.schedule",
    functions.book,
    _("schedule a {ride_class} ride[ in Wayfinch] from {origin} to {destination} for {day} at {time}"),
    origin=PLACE,
    day=_DAY,
    time=_TIME,
    when=_are_apart,
    budget=52,
)
trip_skill = partial(skill, trip=TRIP, budget=24)
RESCHEDULE = trip_skill(
    "rides.reschedule",
    functions.reschedule,
    _("move {trip} to {day} at {time}"),
    day=_DAY,
    time=_TIME,
    when=lambda trip, day: trip.status == "scheduled" and trip.at.date() != day,
    in_batches=False,
    budget=34,
)
CANCEL = trip_skill(
    "rides.cancel", functions.cancel, _("cancel {trip}"), when=lambda trip: trip.is_ahead, effect="removes"
)
RATE = trip_skill(
    "rides.rate",
    functions.rate,
    _("give {trip} {stars} stars"),
    stars=Drawn(int, lambda rng: rng.randint(2, 5)),
    when=lambda trip, stars: _is_completed(trip) and trip.stars != stars,
)
TIP = trip_skill(
    "rides.tip",
    functions.tip,
    _("tip {amount} for {trip}"),
    amount=Drawn(int, lambda rng: rng.randint(1, 9), lambda amount, t: t.money(amount * 100)),
    when=lambda trip: _is_completed(trip) and not trip.tip,
)
MARK_BUSINESS = trip_skill(
    "rides.mark-business",
    functions.set_business,
    _("mark {trip} as a business trip"),
    when=lambda trip: _is_completed(trip) and not trip.is_business,
)
MARK_PERSONAL = trip_skill(
    "rides.mark-personal",
    functions.set_business,
    _("take the business mark off {trip}"),
    arguments={"is_business": False},
    when=lambda trip: _is_completed(trip) and trip.is_business,
)
REPORT = trip_skill(
    "rides.report",
    functions.report,
    _('report the problem "{problem}" for {trip}'),
    problem=Option(words.PROBLEMS),
    when=lambda trip, problem: _is_completed(trip) and not trip.problem and (problem != "toll" or trip.toll),
)
