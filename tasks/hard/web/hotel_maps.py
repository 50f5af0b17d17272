"""Choose hotels by where they lie. Only the map shows that, and a pin has no name until it is clicked."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, do, look
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.functions import save_hotel
from gui_gym.tasks.apps.travel.hotels import AMENITIES, Hotel, hotels_in
from gui_gym.tasks.apps.travel.maps import LANDMARKS, map_of
from gui_gym.tasks.apps.travel.state import Market
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job, shuffled

family_task = partial(scenes.hard_task, split="test", tags=["exact-seeing", "cross-site"])

_CITIES, _IN_EACH, _VISITS = 3, 4, 8
_CLEARLY_FURTHER = 14  # pixels


def _pin(key: str) -> str:
    return f"travel:/hotels/map?city={key[:3]}&pin={key}"


def save(world: World, id: str) -> Iterator[Step]:
    yield look(_pin(id))
    yield do(save_hotel, hotel_id=id, saved=True)


def _on_the_same_bank(market: Market, city: str, landmark: str) -> list[Hotel]:
    drawn = map_of(market, city)
    bank = drawn.is_north(drawn.landmarks[landmark])
    return [each for each in hotels_in(market, city) if drawn.is_north(drawn.pins[each.id]) == bank]


def _announce(world: World, rng: Random, venues: dict[str, str], rule: str, amendment: str) -> Params:
    """The first message has two venues wrong, and a rule that a later one amends."""
    t, person = world.t, rng.choice(colleagues(world.t))
    moved = {
        city: rng.choice([key for key in LANDMARKS if key != venues[city]])
        for city in rng.sample(list(venues), 2)
    }

    def rows(places: dict[str, str]) -> str:
        return "\n".join(f"{city_name(t, city)}: {t(LANDMARKS[key][1])}" for city, key in places.items())

    moves = t("Two of our hosts for the roadshow have had to find other rooms. These are the new venues.")
    mail = [
        deliver(world, rng, person, t("Hotels for the roadshow"), f"{rule}\n\n{rows(venues | moved)}", 19),
        deliver(
            world,
            rng,
            person,
            t("New venues"),
            f"{moves}\n\n{rows({city: venues[city] for city in moved})}",
            11,
            "archive",
        ),
        deliver(world, rng, person, t("One more point"), amendment, 5),
    ]
    return {"person": person.name, "reading": mail}


def shortlists(world: World, rng: Random, t: Locale) -> Params:
    account, amenity, is_inside = TRAVEL.of(world), rng.choice(list(AMENITIES)), rng.random() < 0.5
    venues, jobs, passed_over = dict[str, str](), [], []
    for city, landmark in shuffled(rng, product(CITIES, LANDMARKS)):
        if city in venues or len(venues) == _CITIES:
            continue
        drawn, near = map_of(account.market, city), _on_the_same_bank(account.market, city, landmark)
        placed = [each for each in near if drawn.is_in_zone(drawn.pins[each.id]) == is_inside]
        if (
            len(fitting := shuffled(rng, (each.id for each in placed if amenity in each.amenities)))
            >= _IN_EACH
        ):
            venues[city] = landmark
            account.saved_hotels = {key: True for key in account.saved_hotels if not key.startswith(city)}
            account.saved_hotels |= dict.fromkeys(fitting[_IN_EACH:], True)
            jobs += [{"id": key} for key in fitting[:_IN_EACH]]
            passed_over += [_pin(each.id) for each in placed if each.id not in fitting]
    side = t("inside") if is_inside else t("outside")
    rule = t(
        "For each city of the roadshow, please save every hotel on Farwing's map that is on the same side "
        "of the river as our venue, and {side} the low-emission zone. These are the venues.",
        side=side,
    )
    amendment = t(
        "The team has had its say on the hotels for the roadshow. Please save only those that also list "
        '"{amenity}".',
        amenity=t(AMENITIES[amenity]),
    )
    told = _announce(world, rng, venues, rule, amendment)
    return {**told, "reading": told["reading"] + passed_over, "jobs": jobs}


SHORTLIST = family_task(
    "shortlist-on-the-map",
    _(
        "Save the hotels on Farwing that {person} wants for the roadshow, going by all of their emails "
        "about it. Leave my other saved hotels as they are."
    ),
    shortlists,
    *each_job(_CITIES * _IN_EACH, save),
    max_steps=210,
)


def nearest_hotels(world: World, rng: Random, t: Locale) -> Params:
    account, stars = TRAVEL.of(world), 4
    venues, jobs, passed_over = dict[str, str](), [], []
    for city, landmark in shuffled(rng, product(CITIES, LANDMARKS)):
        if city in venues or len(venues) == _VISITS:
            continue
        drawn, near = map_of(account.market, city), _on_the_same_bank(account.market, city, landmark)
        away = {each.id: math.dist(drawn.pins[each.id], drawn.landmarks[landmark]) for each in near}
        good = sorted((each.id for each in near if each.stars >= stars), key=away.__getitem__)
        if good[1:] and away[good[1]] - away[good[0]] >= max(_CLEARLY_FURTHER, away[good[0]] / 6):
            venues[city] = landmark
            account.saved_hotels.pop(good[0], None)
            jobs.append({"id": good[0]})
            passed_over += [_pin(key) for key in away if away[key] < away[good[0]]]
    rule = t(
        "For each city of the roadshow, please save one hotel on Farwing's map: of those with at least "
        "{stars} stars, the nearest to our venue in a straight line. These are the venues.",
        stars=stars,
    )
    amendment = t(
        "The bridges are jammed every morning, so for the roadshow a hotel only counts if it is on the same "
        "side of the river as the venue."
    )
    told = _announce(world, rng, venues, rule, amendment)
    return {**told, "reading": told["reading"] + passed_over, "jobs": jobs}


NEAREST = family_task(
    "nearest-on-the-map",
    _(
        "{person} has emailed me how to choose one hotel for each stop of the roadshow, with some changes "
        "since. Save those hotels on Farwing, and leave my other saved hotels as they are."
    ),
    nearest_hotels,
    *each_job(_VISITS, save),
    max_steps=170,
)
