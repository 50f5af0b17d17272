"""Which tolls were wrongly charged. Only each trip's map shows which bridge it took."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, task
from gui_gym.tasks.apps.rides import RIDES, picks, skills
from gui_gym.tasks.apps.rides.city import City, route
from gui_gym.tasks.apps.rides.state import TOLL, Trip
from gui_gym.tasks.apps.services import DAY, Article, drawn_until, keyed

_TRIPS, _WRONG, _FREE = 18, 7, 2


@dataclass(frozen=True)
class Exceptions:
    """The toll bridge was free on some days, and from a day on the second bridge charges in one direction."""

    free_days: tuple[datetime.date, datetime.date]
    second_from: datetime.date
    is_eastbound: bool

    def is_due(self, city: City, trip: Trip) -> bool:
        crossing, day = city.crossing(trip.path), trip.at.date()
        if crossing and crossing[0] == city.bridges[0]:
            return not self.free_days[0] <= day <= self.free_days[1]
        return crossing == (city.bridges[1], self.is_eastbound) and day >= self.second_from


def trips_over_the_river(state: World, rng: Random, t: Locale) -> Params:
    atlas, trips = RIDES.of(state), picks.completed(state)[:_TRIPS]
    city, places, today = atlas.city, list(atlas.places.values()), state.now.date()
    first_free = today - DAY * rng.randint(6, 15)
    exceptions = Exceptions(
        (first_free, first_free + DAY * 3), today - DAY * rng.randint(11, 15), rng.random() < 0.5
    )

    def rerouted(trip: Trip) -> Trip:
        origin, destination = drawn_until(
            lambda: rng.sample(places, 2), lambda pair: city.crossing((pair[0].corner, pair[1].corner))
        )
        path = route(
            city, origin.corner, destination.corner, "drive", (city.bridges[rng.choice((0, 1, 1, 2))],)
        ).path
        fare = atlas.fare(path, trip.ride_class, False)
        return replace(
            trip, origin_id=origin.id, destination_id=destination.id, path=path, fare=fare, toll=TOLL
        )

    def with_verdict(trip: Trip, is_due: bool) -> Trip:
        return drawn_until(lambda: rerouted(trip), lambda drawn: exceptions.is_due(city, drawn) == is_due)

    # On a free day before the second toll began, no route could owe a toll.
    never_due = [
        each
        for each in trips
        if first_free <= each.at.date() <= exceptions.free_days[1] and each.at.date() < exceptions.second_from
    ]
    others = [each for each in trips if each not in never_due]
    undue = [*never_due, *rng.sample(others, _WRONG + _FREE - len(never_due))]
    uncharged = [each.id for each in rng.sample(undue, _FREE)]
    trips = [
        replace(with_verdict(each, each not in undue), toll=TOLL * (each.id not in uncharged))
        for each in trips
    ]
    ids = [each.id for each in trips if each.toll and not exceptions.is_due(city, each)]
    return {"exceptions": exceptions, "trips": trips, "ids": ids, "first": t.date(trips[-1].at.date())}


def charge_the_tolls(state: World, t: Locale, exceptions: Exceptions, trips: list[Trip]) -> None:
    atlas, (first, last) = RIDES.of(state), exceptions.free_days
    tolled, second = (atlas.city.streets[row] for row in atlas.city.bridges[:2])
    atlas.trips |= keyed(map(replace, trips))
    festival = t(
        "For the river festival, the {street} bridge is free from {first} to {last}, both days included.",
        street=tolled,
        first=t.date(first),
        last=t.date(last),
    )
    repairs = t(
        "To pay for its repair, the {street} bridge charges the toll too from {day} on, but only for "
        "rides that cross it {direction}.",
        street=second,
        day=t.date(exceptions.second_from),
        direction=t("from west to east") if exceptions.is_eastbound else t("from east to west"),
    )
    atlas.articles["festival"] = Article("festival", t("River festival"), festival, first - DAY * 3)
    atlas.articles["repairs"] = Article(
        "repairs", t("Bridge repairs"), repairs, exceptions.second_from - DAY * 5
    )


def follow_each_route(trips: list[Trip]) -> Iterator[Step]:
    yield from (look(f"rides:/help/{key}") for key in ("tolls", "festival", "repairs"))
    for trip in trips:
        yield look(f"rides:/trip/{trip.id}")
        yield from [look(f"rides:/trip/{trip.id}/map")] * bool(trip.toll)


WRONG_TOLLS = task(
    "android/rides/wrong-tolls",
    _(
        "I think Wayfinch has charged me tolls that were not due. Check the route of each trip from "
        "{first} on against the rules under Help, and report a wrong toll for each one that was charged "
        "and should not have been, and for no other."
    ),
    params=trips_over_the_river,
    setup=charge_the_tolls,
    steps=[
        on_the_way(follow_each_route),
        *(skills.REPORT(trip=f"{{ids[{index}]}}", problem="toll") for index in range(_WRONG)),
    ],
    difficulties=["hard"],
    max_steps=350,
    tags=["hard", "long"],
    split="test",
)
