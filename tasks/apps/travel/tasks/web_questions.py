"""Look something up."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.tasks.apps.travel import TRAVEL, moves, picks
from gui_gym.tasks.apps.travel.charges import last_free_day
from gui_gym.tasks.apps.travel.evidence import HARMLESS
from gui_gym.tasks.apps.travel.flights import AIRLINES, flight


def a_coming_flight(state: World, rng: Random) -> dict[str, Any]:
    return picks.named(state, rng.choice(picks.coming_flights(state)))


def reference_is_right(evidence: Evidence) -> bool:
    return answers.code(evidence.answer, evidence.params["id"])


def read_reference(screen: Screen, t: Locale, id: str) -> Moves:
    yield from screen.click(t("My trips"))
    yield from screen.reveal(id)
    yield actions.done(id)


BOOKING_REFERENCE = TaskSpec(
    "web/travel/booking-reference",
    question(_("What is the booking reference of my {day} flight to {city}?"), _("the reference")),
    params=a_coming_flight,
    checkpoints=[Checkpoint(reference_is_right)],
    allowed_side_effects=HARMLESS,
    oracle=read_reference,
    start="travel:/",
    max_steps=14,
    tags=["easy", "question"],
    split="train",
)


def a_deadline(state: World, rng: Random) -> dict[str, Any]:
    account, params = TRAVEL.of(state), picks.a_stay(state, rng, "flexible")
    stay = account.stays[params["id"]]
    return {**params, "deadline": last_free_day(account.market, stay.hotel_id, stay.check_in)}


def deadline_is_right(evidence: Evidence) -> bool:
    return answers.date(evidence.answer, evidence.params["deadline"])


def read_deadline(screen: Screen, t: Locale, id: str, deadline: datetime.date) -> Moves:
    yield from moves.open_booking(screen, t, id)
    yield actions.done(t.date(deadline))


CANCELLATION_DEADLINE = TaskSpec(
    "web/travel/cancellation-deadline",
    question(_("What is the last day on which I can cancel my stay at {hotel} for free?"), _("the date")),
    params=a_deadline,
    checkpoints=[Checkpoint(deadline_is_right)],
    allowed_side_effects=HARMLESS,
    oracle=read_deadline,
    start="travel:/",
    max_steps=16,
    tags=["easy", "question"],
    split="train",
)


def a_route_and_its_price(state: World, rng: Random) -> dict[str, Any]:
    params = picks.cheapest_nonstop(state, rng)
    return {**params, "cents": flight(TRAVEL.of(state).market, params["flight"]).price}


def price_is_right(evidence: Evidence) -> bool:
    airline = flight(TRAVEL.of(evidence.start).market, evidence.params["flight"]).airline
    return answers.number(evidence.answer, evidence.params["cents"] // 100, ignore=AIRLINES[airline])


def read_price(
    screen: Screen, t: Locale, origin: str, destination: str, day: datetime.date, cents: int
) -> Moves:
    yield from moves.enter_route(screen, t, origin, destination, day)
    yield from moves.search(screen, t)
    yield from moves.list_nonstops(screen, t, t("Lowest price"))
    yield actions.done(t.money(cents))


CHEAPEST_NONSTOP = TaskSpec(
    "web/travel/cheapest-nonstop",
    question(
        _(
            "What is the lowest one-way price for one traveller on a nonstop flight from {origin} to "
            "{destination} on {day}?"
        ),
        _("the amount"),
    ),
    params=a_route_and_its_price,
    checkpoints=[Checkpoint(price_is_right)],
    allowed_side_effects=HARMLESS,
    oracle=read_price,
    start="travel:/",
    max_steps=24,
    tags=["medium", "question"],
    split="test",
)

TASKS = [BOOKING_REFERENCE, CANCELLATION_DEADLINE, CHEAPEST_NONSTOP]
