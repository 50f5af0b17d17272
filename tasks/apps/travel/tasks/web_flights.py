"""Book flights."""

import datetime
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _, added, same_text
from gui_gym.apps.people import colleagues
from gui_gym.tasks.apps.mail import moves as mail_moves
from gui_gym.tasks.apps.mail.evidence import is_forward, sent_to
from gui_gym.tasks.apps.travel import TRAVEL, moves, picks
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.content import birthday, passport_number
from gui_gym.tasks.apps.travel.evidence import (
    HARMLESS,
    TICKET_FREE_FIELDS,
    has_no_paid_seat,
    new_flight_booking,
    notices,
)
from gui_gym.tasks.apps.travel.flights import BAG_PRICE, FARES, flight
from gui_gym.tasks.apps.travel.notices import flight_line
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, Traveller


def _a_fare(rng: Random, t: Locale) -> dict[str, Any]:
    fare = rng.choice(list(FARES))
    return {"fare": fare, "fare_name": t(*FARES[fare].names)}


def a_flight_and_a_colleague(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    person = rng.choice(colleagues(t))
    return {
        **picks.cheapest_nonstop(state, rng),
        **_a_fare(rng, t),
        "person": person.name,
        "email": person.email,
    }


def flight_is_booked(evidence: Evidence) -> bool:
    booking, params = new_flight_booking(evidence), evidence.params
    return (
        booking is not None
        and (booking.legs, booking.fare) == ({"out": params["flight"]}, params["fare"])
        and {key: passenger.extra_bags for key, passenger in booking.passengers.items()} == {OWNER: 0}
        and not booking.change_fees
        and has_no_paid_seat(booking)
    )


def confirmation_is_forwarded(evidence: Evidence) -> bool:
    """After a change of flight, the notice of it counts and the outdated confirmation does not."""
    booking, message = new_flight_booking(evidence), sent_to(evidence, evidence.params["email"])
    if booking is None or message is None:
        return False
    line = flight_line(evidence.state.t, flight(evidence.state.travel.market, booking.legs["out"]))
    return any(is_forward(message, each.id) and line in each.body for each in notices(evidence, booking.id))


def book_and_forward(screen: Screen, t: Locale, **params: Any) -> Moves:
    yield from moves.enter_route(screen, t, params["origin"], params["destination"], params["day"])
    yield from moves.search(screen, t)
    yield from moves.list_nonstops(screen, t, t("Lowest price"))
    yield from moves.select_flight(screen, t, params["number"])
    yield from moves.choose_fare(screen, t, params["fare_name"])
    yield from moves.pay(screen, t)
    reference = screen.find(css=".reference").name
    yield from moves.open_mail(screen, t)
    yield from screen.click(css=f'a[aria-label*="{reference}"]')
    yield from mail_moves.forward(screen, t, params["person"])
    yield actions.done()


BOOK_AND_FORWARD = TaskSpec(
    "web/travel/book-and-forward",
    _(
        "Book me the cheapest nonstop flight from {origin} to {destination} on {day}: one way, "
        "{fare_name} fare, no paid extras. Then forward the confirmation email to {person}, with no note."
    ),
    params=a_flight_and_a_colleague,
    checkpoints=[
        Checkpoint(flight_is_booked, weight=2),
        Checkpoint(confirmation_is_forwarded, requires=[flight_is_booked]),
    ],
    allowed_side_effects=HARMLESS,
    free_fields=[*TICKET_FREE_FIELDS, "travel.flights[*].card"],
    oracle=book_and_forward,
    start="travel:/",
    max_steps=42,
    tags=["hard", "cross-site"],
    split="train",
)

_COMPANIONS = (
    *(("Lena Novak", "林若曦"), ("Victor Hale", "高振宇"), ("Sofia Marin", "何静怡")),
    *(("Isaac Turner", "郑凯文"), ("Nora Quinn", "唐婉清"), ("Felix Brandt", "许博文")),
)


def a_trip_for_two(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    (origin, destination), day = picks.a_route(state, rng), picks.a_free_day(state, rng)
    return_day, account = day + datetime.timedelta(rng.randint(2, 7)), TRAVEL.of(state)
    out = search_flights(state, origin, destination, day, nonstop=True, sort="departs")[0]
    back = search_flights(state, destination, origin, return_day, nonstop=True, sort="departs")[-1]
    born = birthday(rng)
    return {
        **_a_fare(rng, t),
        "origin": city_name(t, origin),
        "destination": city_name(t, destination),
        "day": day,
        "return_day": return_day,
        "legs": {"out": out.id, "back": back.id},
        "numbers": [out.number, back.number],
        "person": t(*rng.choice(_COMPANIONS)),
        "born": born,
        "born_in_full": t.date(born, year=True),
        "passport": passport_number(rng),
        "card": account.cards["company"],
        "bag_price": t.money(2 * account.market.cents(BAG_PRICE)).removesuffix(".00"),
    }


def _companion(evidence: Evidence) -> Traveller | None:
    made: list[Traveller] = added(evidence.start.travel.travellers, evidence.state.travel.travellers)
    return made[0] if len(made) == 1 else None


def companion_is_saved(evidence: Evidence) -> bool:
    companion, params = _companion(evidence), evidence.params
    return (
        companion is not None
        and same_text(companion.name, params["person"])
        and (companion.born, companion.passport) == (params["born"], params["passport"])
    )


def round_trip_is_booked(evidence: Evidence) -> bool:
    booking, companion, params = new_flight_booking(evidence), _companion(evidence), evidence.params
    return (
        booking is not None
        and companion is not None
        and (booking.legs, booking.fare, booking.card) == (params["legs"], params["fare"], "company")
        and set(booking.passengers) == {OWNER, companion.id}
        and not booking.change_fees
    )


def only_the_bag_is_added(evidence: Evidence) -> bool:
    booking = new_flight_booking(evidence)
    return (
        booking is not None
        and all(each.extra_bags == (0 if key == OWNER else 1) for key, each in booking.passengers.items())
        and has_no_paid_seat(booking)
    )


def book_for_two(screen: Screen, t: Locale, **params: Any) -> Moves:
    yield from moves.enter_route(screen, t, params["origin"], params["destination"], params["day"])
    yield from moves.enter_date(screen, t("Return (optional)"), params["return_day"])
    yield from screen.choose(t("Travellers"), t("2 travellers"))
    yield from moves.search(screen, t)
    for number in params["numbers"]:
        yield from moves.list_nonstops(screen, t, t("Earliest departure"))
        yield from moves.select_flight(screen, t, number)
    yield from moves.choose_fare(screen, t, params["fare_name"])
    yield from screen.click(t("New traveller"))
    yield actions.type(params["person"])
    yield from screen.fill(t("Date of birth"), params["born"].isoformat())
    yield from screen.fill(t("Passport number"), f"{params['passport']}\n")
    yield from screen.choose(t("Traveller 2"), params["person"])
    one_bag = f"{t('1 bag')} (+{params['bag_price']})"
    yield from screen.choose(t("Extra bags for traveller 2"), one_bag)
    yield from screen.choose(t("Pay with"), params["card"])
    yield from moves.pay(screen, t)
    yield actions.done()


ROUND_TRIP = TaskSpec(
    "web/travel/round-trip-for-two",
    _(
        "In one booking, get {person} and me a round trip from {origin} to {destination} in the "
        "{fare_name} fare: the first nonstop departure on {day}, and the last nonstop departure back on "
        "{return_day}. Save {person} as a new traveller (born {born_in_full}, passport {passport}) and buy "
        "one extra bag for {person}. Buy no other extras, and pay with the company card."
    ),
    params=a_trip_for_two,
    checkpoints=[
        Checkpoint(companion_is_saved),
        Checkpoint(round_trip_is_booked, weight=3, requires=[companion_is_saved]),
        Checkpoint(only_the_bag_is_added, requires=[round_trip_is_booked]),
    ],
    allowed_side_effects=HARMLESS,
    free_fields=TICKET_FREE_FIELDS,
    oracle=book_for_two,
    start="travel:/",
    max_steps=60,
    tags=["hard"],
    split="train",
)

TASKS = [BOOK_AND_FORWARD, ROUND_TRIP]
