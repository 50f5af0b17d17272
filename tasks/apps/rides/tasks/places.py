"""Finding places, by their names and on the map."""

from collections.abc import Iterator
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way, task
from gui_gym.apps.values import say_time
from gui_gym.tasks.apps.rides import RIDES, picks, skills, words
from gui_gym.tasks.apps.rides.city import COLUMNS, ROWS
from gui_gym.tasks.apps.rides.functions import route_between
from gui_gym.tasks.apps.rides.state import Place
from gui_gym.tasks.apps.services import drawn_until, moment

_SHORTLISTED = 6


def an_unsaved_place(state: World, rng: Random, t: Locale) -> Params:
    place = rng.choice([each for each in RIDES.of(state).places.values() if not each.saved_in])
    saved_in = rng.choice(list(words.LISTS))
    return {**picks.of_place(place), "saved_in": saved_in, "list": t(words.LISTS[saved_in])}


SAVE = task(
    "android/rides/save-place",
    _('In Wayfinch, save "{place}" to my list "{list}".'),
    params=an_unsaved_place,
    steps=[picks.SEARCH_FOR_IT, skills.SAVE(place="{id}")],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_new_home(state: World, rng: Random) -> Params:
    place = rng.choice(picks.far_from(state, RIDES.of(state).shortcuts["home"], "flats"))
    return picks.of_place(place)


MOVE_HOME = task(
    "android/rides/set-home",
    _('I have moved to "{place}". Make it my home in Wayfinch.'),
    params=a_new_home,
    steps=[picks.SEARCH_FOR_IT, skills.SET_SHORTCUT(place="{id}", shortcut="home")],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_way_from_work(state: World, rng: Random, t: Locale) -> Params:
    work = RIDES.of(state).shortcuts["work"]
    place, mode = rng.choice(picks.far_from(state, work)), rng.choice(list(words.MODES))
    minutes = route_between(state, work, place.id, mode).minutes
    return {**picks.of_place(place), "work": work, "how": t(words.MODES[mode][1]), "minutes": minutes}


TRAVEL_TIME = task(
    "android/rides/travel-time",
    _('By Wayfinch, how many minutes does it take from my work to "{place}" {how}?'),
    params=a_way_from_work,
    steps=[
        picks.SEARCH_FOR_IT,
        look("rides:/route/{id}", origin_id="{work}"),
        answer("{minutes}", _("the number")),
    ],
    max_steps=26,
    tags=["medium", "question"],
    split="test",
)


def a_place_at_a_corner(state: World, rng: Random, t: Locale) -> Params:
    """Another of its kind has an address in the same street, so a search does not tell."""
    atlas = RIDES.of(state)

    def its_like(place: Place) -> list[Place]:
        return [
            each for each in atlas.places.values() if each.category == place.category and each is not place
        ]

    def is_fitting(place: Place) -> bool:
        in_its_street = [each.corner for each in its_like(place) if each.corner[1] == place.corner[1]]
        return bool(in_its_street) and place.corner not in in_its_street

    place = rng.choice(list(filter(is_fitting, atlas.places.values())))
    roads = {"avenue": atlas.city.avenues[place.corner[0]], "street": atlas.city.streets[place.corner[1]]}
    kind = t(words.CATEGORIES[place.category][2])
    return {**picks.of_place(place), **roads, "kind": kind, "others": [each.name for each in its_like(place)]}


AT_THE_CORNER = task(
    "android/rides/place-at-corner",
    _("On Wayfinch's map, what is the name of the {kind} at the corner of {street} and {avenue}?"),
    params=a_place_at_a_corner,
    steps=[look("rides:/", place_id="{id}"), answer("{place}", _("the name"), rivals="{others}")],
    max_steps=30,
    tags=["medium", "question"],
    split="train",
)


def a_quarter(state: World, rng: Random, t: Locale) -> Params:
    atlas = RIDES.of(state)
    city = atlas.city

    def draw() -> Params:
        category, row, is_west = (
            rng.choice(list(words.CATEGORIES)),
            rng.randint(4, ROWS - 2),
            rng.random() < 0.5,
        )
        own = [each for each in atlas.places.values() if each.category == category]
        count = sum(
            each.point(city)[1] < city.ys[row] and (each.corner[0] <= city.river) == is_west for each in own
        )
        side = t("west") if is_west else t("east")
        return {
            "key": category,
            "kinds": t(words.CATEGORIES[category][3]),
            "street": city.streets[row],
            "side": side,
            "count": count,
        }

    least = rng.randint(2, 4)
    return drawn_until(draw, lambda drawn: drawn["count"] >= least)


COUNT = task(
    "android/rides/count-pins",
    _("On Wayfinch's map, how many {kinds} are both {side} of the river and north of {street}?"),
    params=a_quarter,
    steps=[look("rides:/", category="{key}", zoom="far"), answer("{count}", _("the number"))],
    max_steps=26,
    tags=["medium", "question"],
    split="train",
)


def a_neighbourhood(state: World, rng: Random, t: Locale) -> Params:
    """`facts` are each place's rating and closing hour. Those just outside would all qualify."""
    atlas = RIDES.of(state)
    city, eateries = (
        atlas.city,
        [each for each in atlas.places.values() if each.category in ("cafe", "restaurant")],
    )

    def within(west: int, east: int, north: int, south: int) -> list[Place]:
        points = ((each, *each.point(city)) for each in eateries)
        return [
            each
            for each, x, y in points
            if city.xs[west] < x < city.xs[east] and city.ys[north] < y < city.ys[south]
        ]

    def draw() -> tuple[int, int, int, int]:
        (west, east), (north, south) = (sorted(rng.sample(range(count), 2)) for count in (COLUMNS, ROWS))
        return west, east, north, south

    west, east, north, south = edges = drawn_until(draw, lambda drawn: 14 <= len(within(*drawn)) <= 17)
    inside, tenths, hour = within(*edges), rng.randint(41, 44), rng.randint(20, 22)
    chosen = rng.sample([each for each in inside if not each.saved_in], _SHORTLISTED)
    facts = dict[str, tuple[float, int]]()
    for place in eateries:
        is_near = west <= place.corner[0] <= east and north <= place.corner[1] <= south
        rating, closes = tenths + rng.randint(0, 3), hour + rng.randint(0, 1)
        if place in inside and place not in chosen:
            rating, closes = rng.choice(((tenths - rng.randint(1, 2), closes), (rating, hour - 1)))
        facts |= {place.id: (rating / 10, closes)} if is_near else {}
    return {
        **{
            "west": city.avenues[west],
            "east": city.avenues[east],
            "north": city.streets[north],
            "south": city.streets[south],
        },
        **{
            "rating": tenths / 10,
            "time": say_time(moment(state.now.date(), hour * 60).time(), t),
            "facts": facts,
        },
        "ids": [each.id for each in inside if each in chosen],
        "other_ids": [each.id for each in inside if each not in chosen],
    }


def set_the_facts(state: World, facts: dict[str, tuple[float, int]]) -> None:
    for key, (rating, closes) in facts.items():
        place = RIDES.of(state).places[key]
        place.rating, place.closes = rating, closes


def rule_the_others_out(other_ids: list[str]) -> Iterator[Step]:
    return (look("rides:/", place_id=key) for key in other_ids)


def _save_each() -> Iterator[Step]:
    for index in range(_SHORTLISTED):
        yield look("rides:/", place_id=f"{{ids[{index}]}}")
        yield skills.SAVE(place=f"{{ids[{index}]}}", saved_in="wishes")


SHORTLIST = task(
    "android/rides/shortlist-area",
    _(
        "On Wayfinch's map, look at the area between {west} and {east}, and between {north} and {south}. "
        'Save to "Want to go" every café and restaurant whose pin is inside it, that is rated {rating} '
        "or more and open until {time} or later. Save nothing else."
    ),
    params=a_neighbourhood,
    setup=set_the_facts,
    steps=[on_the_way(rule_the_others_out), *_save_each()],
    difficulties=["hard"],
    max_steps=150,
    tags=["hard", "long"],
    split="train",
)
