"""Look something up."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations
from random import Random

from gui_gym import Evidence, Locale, answers
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way
from gui_gym.core.translations import spellings
from gui_gym.tasks.apps.travel import TRAVEL, charges, functions, itinerary, picks
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.flights import AIRLINES, flight
from gui_gym.tasks.apps.travel.hotels import AMENITIES
from gui_gym.tasks.apps.travel.search import search_hotels
from gui_gym.tasks.apps.travel.steps import BOOKING, amenity_named, flights_on_site, travel_task


def a_refundable_trip(state: World, rng: Random) -> Params:
    """Half of the time, the refund is not the price."""
    fare = rng.choice(["standard", "flex"])
    booking = rng.choice([each for each in picks.coming_flights(state) if each.fare == fare])
    return {**picks.labelled(state, booking), "cents": functions.quote_refund(state, booking.id)}


REFUND_QUOTE = travel_task(
    "android/travel/refund-quote",
    _(
        "How much would Farwing refund if I cancelled the flights of my {day} trip to {city}? Don't "
        "cancel anything."
    ),
    params=a_refundable_trip,
    steps=[
        look(BOOKING, _("Your refund")),
        answer(lambda cents: Decimal(cents) / 100, _("the amount"), says=lambda t, cents: t.money(cents)),
    ],
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)


def the_next_trip(state: World) -> Params:
    market, booking = TRAVEL.of(state).market, picks.next_flights(state)
    stay = picks.stay_of(state, booking)
    return {
        **picks.labelled(state, booking),
        "stay_label": itinerary.label(state, stay),
        "amounts": [charges.flight_total(market, booking), charges.stay_total(market, stay)],
    }


def read_both_bills(world: World, id: str) -> Iterator[Step]:
    for key in id, picks.stay_of(world, TRAVEL.of(world).flights[id]).id:
        yield look(f"travel:/trips/{key}", _("Total paid"))


NEXT_TRIP_TOTAL = travel_task(
    "android/travel/next-trip-total",
    _("How much have I paid Farwing in all for my next trip, counting its flights and its hotel?"),
    params=the_next_trip,
    steps=[
        on_the_way(read_both_bills),
        answer(
            lambda amounts: Decimal(sum(amounts)) / 100,
            _("the amount"),
            says=lambda t, amounts: t.money(sum(amounts)),
            ignore=["{city}"],
        ),
    ],
    max_steps=24,
    tags=["medium", "question"],
    split="test",
)


def two_amenities(state: World, rng: Random, t: Locale) -> Params:
    """Neither the order alone nor the filters alone put the answer first."""
    searches = [(code, list(pair)) for code in CITIES for pair in combinations(AMENITIES, 2)]
    rng.shuffle(searches)
    for code, pair in searches:
        nearest = search_hotels(state, code, sort="km_to_centre")
        best = search_hotels(state, code, amenities=pair, sort="km_to_centre")[0]
        if best not in (nearest[0], search_hotels(state, code, amenities=pair)[0]):
            break
    first, second = (t(AMENITIES[key]) for key in pair)
    return {
        "city": city_name(t, code),
        "chips": [first, second],
        "first": first.lower(),
        "second": second.lower(),
        "hotel": best.name,
        "rivals": [each.name for each in nearest],
    }


def hotel_is_named(evidence: Evidence) -> bool:
    """The city may be left out of its name."""
    params = evidence.params
    names = (name.replace(params["city"], "").strip() for name in (params["hotel"], *params["rivals"]))
    return answers.text(evidence.answer, next(names), rivals=names)


def list_the_nearest(t: Locale, city: str, chips: list[str]) -> Iterator[Step]:
    code = next(key for key in CITIES if city_name(t, key) == city)
    amenities = [amenity_named(t, name) for name in chips]
    yield look(f"travel:/hotels/results?city={code}", amenities=amenities, sort="km_to_centre")


NEAREST_HOTEL = travel_task(
    "android/travel/nearest-hotel",
    _("Of Farwing's hotels in {city} that list both {first} and {second}, which is nearest to the centre?"),
    params=two_amenities,
    steps=[on_the_way(list_the_nearest), answer("{hotel}", _("its name"), check=hotel_is_named)],
    max_steps=32,
    version=2,
    tags=["medium", "question"],
    split="train",
)


def a_coming_flight(state: World, rng: Random) -> Params:
    return picks.named(state, rng.choice(picks.coming_flights(state)))


BOOKING_REFERENCE = travel_task(
    "web/travel/booking-reference",
    _("What is the booking reference of my {day} flight to {city}?"),
    params=a_coming_flight,
    steps=[look("travel:/trips", "{id}"), answer(lambda id: answers.Code(id), _("the reference"))],
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def a_deadline(state: World, rng: Random) -> Params:
    account, params = TRAVEL.of(state), picks.a_stay(state, rng, "flexible")
    stay = account.stays[params["id"]]
    return {**params, "deadline": charges.last_free_day(account.market, stay.hotel_id, stay.check_in)}


CANCELLATION_DEADLINE = travel_task(
    "web/travel/cancellation-deadline",
    _("What is the last day on which I can cancel my stay at {hotel} for free?"),
    params=a_deadline,
    steps=[look(BOOKING), answer("{deadline}", _("the date"))],
    max_steps=16,
    tags=["easy", "question"],
    split="train",
)


def a_route_and_its_price(state: World, rng: Random) -> Params:
    params = picks.the_best_flight(state, rng, nonstop=True, sort="price")
    return {**params, "cents": flight(TRAVEL.of(state).market, params["flight"]).price}


CHEAPEST_NONSTOP = travel_task(
    "web/travel/cheapest-nonstop",
    _(
        "What is the lowest one-way price for one traveller on a nonstop flight from {origin} to "
        "{destination} on {day}?"
    ),
    params=a_route_and_its_price,
    steps=[
        flights_on_site(sort="price"),
        answer(
            lambda cents: cents // 100,
            _("the amount"),
            says=lambda t, cents: t.money(cents),
            ignore=lambda number: spellings(AIRLINES[number[:2]]),
        ),
    ],
    max_steps=24,
    tags=["medium", "question"],
    split="test",
)
