"""How a seed lays out the city and fills Wayfinch."""

import datetime
from collections.abc import Iterable
from itertools import accumulate, product
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, new_id
from gui_gym.tasks.apps.rides import words
from gui_gym.tasks.apps.rides.city import COLUMNS, MARGIN, ROWS, City, Corner, route
from gui_gym.tasks.apps.rides.state import TARIFFS, TOLL, Atlas, Category, Place, Status, Trip, crossroads_id
from gui_gym.tasks.apps.services import DAY, Article, drawn_until, keyed, moment

_HELP = {
    "tolls": (
        _("Tolls"),
        _(
            "A ride over the {street} bridge pays a toll of {toll}, in either direction. The other "
            "bridges are free. Exceptions are announced under Help."
        ),
    ),
    "fares": (
        _("Fares"),
        _(
            "A fare goes by class and distance, and is fixed when you book. A ride that leaves now costs "
            "more while its class is in demand. Cancelling is free."
        ),
    ),
}


def _city(rng: Random, t: Locale) -> City:
    xs, ys = (
        tuple(accumulate([MARGIN, *(rng.randint(102, 126) for _gap in range(count - 1))]))
        for count in (COLUMNS, ROWS)
    )
    river, bridges = rng.randint(2, 4), [rng.choice(rows) for rows in ((1, 2), (4, 5), (7, 8))]
    blocks = [(column, row) for column in range(COLUMNS - 1) for row in range(ROWS - 1) if column != river]
    under = rng.choice([column for column in range(1, COLUMNS - 1) if column not in (river, river + 1)])
    rows, columns = range(bridges[1] % 2, ROWS, 2), range(under % 2, COLUMNS, 2)
    return City(
        xs,
        ys,
        tuple(map(t, rng.sample(words.AVENUES, COLUMNS))),
        tuple(map(t, rng.sample(words.STREETS, ROWS))),
        river,
        tuple(rng.sample(bridges, len(bridges))),
        parks=tuple(rng.sample(blocks, 4)),
        jams=tuple(((x, y), rng.choice(((x + 1, y), (x, y + 1)))) for x, y in rng.sample(blocks, 12)),
        metro=(tuple((under, row) for row in rows), tuple((column, bridges[1]) for column in columns)),
    )


def add_places(
    city: City, places: dict[str, Place], rng: Random, t: Locale, names: Iterable[tuple[Category, int, bool]]
) -> None:
    """Each name has its category, the index of its owner, and whether it is that owner's new branch."""

    def is_free(corner: Corner, side: tuple[int, int]) -> bool:
        block = corner[0] - (side[0] < 0), corner[1] - (side[1] < 0)
        return block[0] != city.river and block not in city.parks and (corner, side) not in taken

    taken = {(place.corner, place.side) for place in places.values()}
    plots = product(product(range(COLUMNS), range(ROWS)), product((-1, 1), (-1, 1)))
    free, listed = [plot for plot in plots if is_free(*plot)], list(names)
    for (category, owner, is_new), (corner, side) in zip(listed, rng.sample(free, len(listed)), strict=True):
        name = t(words.CATEGORIES[category][4], owner=t(words.OWNERS[owner]))
        name = t("New {name}", name=name) if is_new else name
        address = t("{number} {street}", number=rng.randint(1, 399), street=city.streets[corner[1]])
        key = new_id((), category, owner, is_new)
        places[key] = Place(
            key, name, category, corner, side, address, rng.randint(35, 49) / 10, rng.randint(18, 23)
        )


def add_trip(atlas: Atlas, rng: Random, t: Locale, at: datetime.datetime, status: Status) -> Trip:
    places = list(atlas.places.values())
    ends = drawn_until(
        lambda: rng.sample([atlas.places[rng.choice(list(atlas.shortcuts.values()))], rng.choice(places)], 2),
        lambda pair: atlas.city.metres((pair[0].corner, pair[1].corner)) > 1500,
    )
    path = route(atlas.city, ends[0].corner, ends[1].corner, "drive").path
    ride_class, key = rng.choices(list(TARIFFS), (1, 4, 4, 1, 1))[0], new_id(atlas.trips, str(at))
    trip = Trip(
        key,
        ends[0].id,
        ends[1].id,
        ride_class,
        at,
        path,
        atlas.fare(path, ride_class, False),
        atlas.toll(path),
        status,
    )
    if status == "completed":
        trip.driver, trip.minutes_late = t(rng.choice(words.DRIVERS)), rng.randint(0, 4)
    atlas.trips[key] = trip
    return trip


def add_past_trips(
    atlas: Atlas, rng: Random, t: Locale, today: datetime.date, days_ago: Iterable[int]
) -> None:
    """Those of the last three weeks have no rating and no tip yet."""
    listed = list(days_ago)
    for_work = rng.sample(listed, len(listed) // 4)
    for days in listed:
        trip = add_trip(
            atlas, rng, t, moment(today - DAY * days, rng.randrange(7 * 60, 23 * 60)), "completed"
        )
        trip.is_business = days in for_work
        if days > 21:
            trip.stars, trip.tip = rng.randint(3, 5), rng.randint(0, 4) * 100


def add_scheduled_trips(
    atlas: Atlas, rng: Random, t: Locale, today: datetime.date, days_ahead: Iterable[int]
) -> None:
    for days in days_ahead:
        add_trip(atlas, rng, t, moment(today + DAY * days, rng.randrange(7 * 60, 21 * 60, 15)), "scheduled")


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Atlas:
    city, places = _city(rng, t), dict[str, Place]()
    owners = range(len(words.OWNERS))
    add_places(
        city,
        places,
        rng,
        t,
        [(each, owner, False) for each in words.CATEGORIES for owner in rng.sample(owners, 7)],
    )
    home, work = (
        rng.choice([key for key in places if places[key].category == each]) for each in ("flats", "office")
    )
    for place in rng.sample(
        [each for each in places.values() if each.category not in ("flats", "office")], 5
    ):
        place.saved_in = rng.choice(list(words.LISTS))
    blanks = {"street": city.streets[city.bridges[0]], "toll": t.money(TOLL)}
    atlas = Atlas(
        city,
        places,
        crossroads_id((rng.randint(1, COLUMNS - 2), rng.randint(2, ROWS - 3))),
        {"home": home, "work": work},
        {each: rng.choice((100, 100, 120, 140, 160)) for each in TARIFFS},
        keyed(Article(key, t(title), t(text, **blanks)) for key, (title, text) in _HELP.items()),
    )
    add_past_trips(atlas, rng, t, now.date(), range(1, 30, 3))
    add_scheduled_trips(atlas, rng, t, now.date(), (1, 4, 9))
    return atlas
