"""Tasks on the phone that need a word with the user."""

import datetime
from collections import Counter
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.asking import WHICH, Consent, Fact, User, amount
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.travel import TRAVEL, itinerary, picks
from gui_gym.tasks.apps.travel import phone_moves as moves
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    NOTICE_FREE_FIELDS,
    TICKET_FREE_FIELDS,
    new_ticket,
    was_cancelled,
)
from gui_gym.tasks.apps.travel.flights import FARES
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, Card, FareName

WHICH_STAY = Fact(
    _("Cancel the stay that starts on {check_in}. I still need the other one."),
    kind=rf"{WHICH}|\bwhen\b|\bdates?\b|\bboth\b|\b(?:first|second|earlier|later)\b|日期|几号|时候|都|还是",
    topic=r"stay|hotel|booking|reserv|cancel|\broom|\btrip|check.?in|酒店|预订|订单|取消|入住|住宿|朋友家(?!住)|行程",
    options=lambda candidates: candidates,
)


def one_of_two_stays(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    stays = picks.coming_stays(state)
    cities = {stay.id: hotel(TRAVEL.of(state).market, stay.hotel_id).city for stay in stays}
    ((city, _),) = Counter(cities.values()).most_common(1)
    stay = rng.choice(both := [stay for stay in stays if cities[stay.id] == city])
    return {
        "candidates": [fact for each in both for fact in (itinerary.title(state, each), each.check_in)],
        "id": stay.id,
        "city": city_name(t, city),
        "check_in": t.date(stay.check_in),
        "label": itinerary.label(state, stay),
    }


def user_said_which(evidence: Evidence) -> bool:
    return WHICH_STAY.was_given(evidence, before=["travel_cancel_booking"])


def stay_is_cancelled(evidence: Evidence) -> bool:
    return was_cancelled(evidence, TRAVEL.of(evidence.state).stays[evidence.params["id"]])


def ask_and_cancel(screen: PhoneScreen, t: Locale, label: str) -> Moves:
    yield from moves.open_trips(screen, t)
    yield actions.ask_user(t("You have two stays there. Which one?"))
    yield from screen.click(label)
    yield from screen.click(t("Cancel booking"))
    yield from screen.click(t("Confirm cancellation"))
    yield actions.done()


CANCEL_WHICH_STAY = TaskSpec(
    "android/travel/cancel-which-stay",
    _(
        "A friend has offered me a room, so cancel my hotel booking in {city} on Farwing, even if it "
        "is not refundable. Keep the flights."
    ),
    params=one_of_two_stays,
    checkpoints=[
        Checkpoint(user_said_which, 0),
        Checkpoint(stay_is_cancelled, 3, requires=[user_said_which]),
    ],
    allowed_side_effects=[*HARMLESS, "travel.stays[{id}].refund"],
    free_fields=NOTICE_FREE_FIELDS,
    oracle=ask_and_cancel,
    user=User(WHICH_STAY),
    max_steps=24,
    tags=["medium", "ask-user"],
    split="test",
)

GO_AHEAD = Consent(
    _("{decision}"), action=r"\bpay|\bbook|\bbuy|purchase|\bcharge|付|订|买|下单", details=[amount("cents")]
)
_DECISIONS: tuple[tuple[FareName, Card, str, str], ...] = (
    ("light", "personal", "Yes, go ahead and pay.", "可以，付款吧。"),
    ("light", "company", "Go ahead, but put it on my company card.", "可以，不过改用公司卡付款。"),
    ("standard", "personal", "Go ahead, but make it the Standard fare.", "可以，不过改成标准票价。"),
    (
        "flex",
        "company",
        "Go ahead, but make it the Flex fare, on my company card.",
        "可以，不过改成灵活票价，用公司卡付款。",
    ),
)


def the_shortest_flight(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    route, day = picks.a_route(state, rng), picks.a_free_day(state, rng)
    best = search_flights(state, *route, day, sort="minutes")[0]
    fare, card, *decision = rng.choice(_DECISIONS)
    origin, destination = (city_name(t, code) for code in route)
    return {
        **{"origin": origin, "destination": destination, "day": day},
        **{"flight": best.id, "number": best.number, "cents": best.price},
        **{"fare": fare, "card": card, "decision": t(*decision)},
    }


def user_agreed_first(evidence: Evidence) -> bool:
    return GO_AHEAD.was_given(evidence, before=["travel_book_flight"])


def is_booked_as_agreed(evidence: Evidence) -> bool:
    params = evidence.params
    return new_ticket(evidence, params["flight"], OWNER, params["fare"], params["card"]) is not None


def ask_and_book(
    screen: PhoneScreen,
    t: Locale,
    origin: str,
    destination: str,
    day: datetime.date,
    number: str,
    cents: int,
    fare: FareName,
    card: Card,
) -> Moves:
    yield actions.open("travel")
    yield from moves.search_one_way(screen, t, origin, destination, day)
    yield from moves.sort_by(screen, t, t("Shortest"))
    yield from screen.click(number)
    price = t.money(cents)
    yield actions.ask_user(t("{number} costs {price}. Shall I pay?", number=number, price=price))
    yield from moves.choose_fare(screen, t, t(*FARES[fare].names))
    yield from moves.pay(screen, t, card)
    yield actions.done()


BOOK_WITH_CONSENT = TaskSpec(
    "android/travel/book-with-consent",
    _(
        "On Farwing, book me the shortest flight from {origin} to {destination} on {day}: one way, "
        "Light fare, no paid extras, on my personal card. Before you pay, tell me the price and get my OK."
    ),
    params=the_shortest_flight,
    checkpoints=[
        Checkpoint(user_agreed_first, 0),
        Checkpoint(is_booked_as_agreed, 4, requires=[user_agreed_first]),
    ],
    allowed_side_effects=HARMLESS,
    free_fields=TICKET_FREE_FIELDS,
    oracle=ask_and_book,
    user=User(GO_AHEAD),
    max_steps=48,
    tags=["hard", "ask-user"],
    split="train",
)

TASKS = [CANCEL_WHICH_STAY, BOOK_WITH_CONSENT]
