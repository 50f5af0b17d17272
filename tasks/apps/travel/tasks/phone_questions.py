"""Questions about Farwing on the phone."""

from decimal import Decimal
from itertools import combinations
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.travel import TRAVEL, charges, itinerary, phone_picks, picks
from gui_gym.tasks.apps.travel import phone_moves as moves
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.functions import quote_refund
from gui_gym.tasks.apps.travel.hotels import AMENITIES
from gui_gym.tasks.apps.travel.search import search_hotels


def a_refundable_trip(state: World, rng: Random) -> dict[str, Any]:
    """Half of the time, the refund is not the price."""
    fare = rng.choice(["standard", "flex"])
    booking = rng.choice([each for each in picks.coming_flights(state) if each.fare == fare])
    return {**phone_picks.trip(state, booking), "cents": quote_refund(state, booking.id)}


def refund_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, Decimal(evidence.params["cents"]) / 100)


def read_refund(screen: PhoneScreen, t: Locale, label: str, cents: int) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.click(t("Cancel booking"))
    yield actions.done(t.money(cents))


REFUND_QUOTE = TaskSpec(
    "android/travel/refund-quote",
    question(
        _(
            "How much would Farwing refund if I cancelled the flights of my {day} trip to {city}? Don't "
            "cancel anything."
        ),
        _("the amount"),
    ),
    params=a_refundable_trip,
    checkpoints=[Checkpoint(refund_is_told)],
    allowed_side_effects=HARMLESS,
    oracle=read_refund,
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)


def the_next_trip(state: World) -> dict[str, Any]:
    market = TRAVEL.of(state).market
    booking = min(picks.coming_flights(state), key=lambda each: picks.outbound(state, each).departs)
    stay = phone_picks.stay_of(state, booking)
    return {
        **phone_picks.trip(state, booking),
        "stay_label": itinerary.label(state, stay),
        "amounts": [charges.flight_total(market, booking), charges.stay_total(market, stay)],
    }


def total_is_told(evidence: Evidence) -> bool:
    return answers.number(
        evidence.answer, Decimal(sum(evidence.params["amounts"])) / 100, ignore=[evidence.params["city"]]
    )


def add_up(screen: PhoneScreen, t: Locale, label: str, stay_label: str, amounts: list[int]) -> Moves:
    yield from moves.open_booking(screen, t, label)
    yield from screen.reveal(t("Total paid"))
    yield actions.back()
    yield from screen.click(stay_label)
    yield from screen.reveal(t("Total paid"))
    yield actions.done(t.money(sum(amounts)))


NEXT_TRIP_TOTAL = TaskSpec(
    "android/travel/next-trip-total",
    question(
        _("How much have I paid Farwing in all for my next trip, counting its flights and its hotel?"),
        _("the amount"),
    ),
    params=the_next_trip,
    checkpoints=[Checkpoint(total_is_told)],
    allowed_side_effects=HARMLESS,
    oracle=add_up,
    max_steps=24,
    tags=["medium", "question"],
    split="test",
)


def two_amenities(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Neither the order alone nor the filters alone put the answer first."""
    searches = [(code, list(pair)) for code in CITIES for pair in combinations(AMENITIES, 2)]
    rng.shuffle(searches)
    for code, pair in searches:
        nearest = search_hotels(state, code, sort="km_to_centre")
        best = search_hotels(state, code, amenities=pair, sort="km_to_centre")[0]
        if best not in (nearest[0], search_hotels(state, code, amenities=pair)[0]):
            break
    first, second = (t(*AMENITIES[key]) for key in pair)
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


def find_nearest(screen: PhoneScreen, t: Locale, city: str, chips: list[str], hotel: str) -> Moves:
    yield from moves.start_hotel_search(screen, t, city)
    yield from screen.click(t("Search hotels"))
    yield from moves.filter_hotels(screen, t, *chips)
    yield from moves.sort_by(screen, t, t("Nearest to centre"))
    yield actions.done(hotel)


NEAREST_HOTEL = TaskSpec(
    "android/travel/nearest-hotel",
    question(
        _(
            "Of Farwing's hotels in {city} that list both {first} and {second}, which is nearest to the centre?"
        ),
        _("its name"),
    ),
    params=two_amenities,
    checkpoints=[Checkpoint(hotel_is_named)],
    allowed_side_effects=HARMLESS,
    oracle=find_nearest,
    max_steps=32,
    tags=["medium", "question"],
    split="train",
)

TASKS = [REFUND_QUOTE, NEXT_TRIP_TOTAL, NEAREST_HOTEL]
