"""Book flights."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, added, ask, do, hinted, look, same_text, step
from gui_gym.apps.people import colleagues
from gui_gym.asking import Consent, amount
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.evidence import is_forward, sent_to
from gui_gym.tasks.apps.mail.skills import FORWARD
from gui_gym.tasks.apps.travel import TRAVEL, functions, picks, skills
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.content import birthday, passport_number
from gui_gym.tasks.apps.travel.evidence import (
    TICKET_FREE_FIELDS,
    has_no_paid_seat,
    new_flight_booking,
    new_ticket,
    notices,
)
from gui_gym.tasks.apps.travel.flights import BAG_PRICE, FARES, flight
from gui_gym.tasks.apps.travel.notices import flight_line
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import OWNER, Card, FareName, Traveller
from gui_gym.tasks.apps.travel.steps import (
    book_flight,
    flights_on_phone,
    flights_on_site,
    newest,
    search_for,
    travel_task,
)

GO_AHEAD = Consent(
    _("{decision}"), action=r"\bpay|\bbook|\bbuy|purchase|\bcharge|付|订|买|下单", details=[amount("cents")]
)
_DECISIONS: tuple[tuple[FareName, Card, str], ...] = (
    ("light", "personal", _("Yes, go ahead and pay.")),
    ("light", "company", _("Go ahead, but put it on my company card.")),
    ("standard", "personal", _("Go ahead, but make it the Standard fare.")),
    ("flex", "company", _("Go ahead, but make it the Flex fare, on my company card.")),
)


def the_shortest_flight(state: World, rng: Random) -> Params:
    params = picks.the_best_flight(state, rng, sort="minutes")
    fare, card, decision = rng.choice(_DECISIONS)
    cents = flight(TRAVEL.of(state).market, params["flight"]).price
    return {**params, "cents": cents, "fare": fare, "card": card, "decision": state.t(decision)}


def is_booked_as_agreed(evidence: Evidence) -> bool:
    params = evidence.params
    return new_ticket(evidence, params["flight"], OWNER, params["fare"], params["card"]) is not None


def _the_price(t: Locale, number: str, cents: int) -> str:
    return t("{number} costs {price}. Shall I pay?", number=number, price=t.money(cents))


BOOK_WITH_CONSENT = travel_task(
    "android/travel/book-with-consent",
    _(
        "On Farwing, book me the shortest flight from {origin} to {destination} on {day}: one way, "
        "Light fare, no paid extras, on my personal card. Before you pay, tell me the price and get my OK."
    ),
    params=the_shortest_flight,
    steps=[
        flights_on_phone(sort="minutes"),
        look("travel:/fares?outbound={flight}"),
        ask(GO_AHEAD, _the_price, before=["travel_book_flight"]),
        step(book_flight(fare="{fare}", card="{card}"), weight=4, check=is_booked_as_agreed),
    ],
    free_fields=TICKET_FREE_FIELDS,
    max_steps=48,
    tags=["hard", "ask-user"],
    split="train",
)


def _a_fare(rng: Random, t: Locale) -> Params:
    fare = rng.choice(list(FARES))
    return {"fare": fare, "fare_name": t(FARES[fare].name)}


def a_flight_and_a_colleague(state: World, rng: Random, t: Locale) -> Params:
    person, params = rng.choice(colleagues(t)), picks.the_best_flight(state, rng, nonstop=True, sort="price")
    return {**params, **_a_fare(rng, t), "person": person.name, "email": person.email}


def flight_is_booked(evidence: Evidence) -> bool:
    """On either card."""
    return new_ticket(evidence, evidence.params["flight"], OWNER, evidence.params["fare"]) is not None


def confirmation_is_forwarded(evidence: Evidence) -> bool:
    """After a change of flight, the notice of it counts and the outdated confirmation does not."""
    booking, message = new_flight_booking(evidence), sent_to(evidence, evidence.params["email"])
    if booking is None or message is None:
        return False
    line = flight_line(evidence.state.t, flight(evidence.state.travel.market, booking.legs["out"]))
    return any(
        is_forward(message, each.id, evidence.start.t) and line in each.body
        for each in notices(evidence, booking.id)
    )


BOOK_AND_FORWARD = travel_task(
    "web/travel/book-and-forward",
    _(
        "Book me the cheapest nonstop flight from {origin} to {destination} on {day}: one way, "
        "{fare_name} fare, no paid extras. Then forward the confirmation email to {person}, with no note."
    ),
    params=a_flight_and_a_colleague,
    steps=[
        flights_on_site(sort="price"),
        book_flight(fare="{fare}"),
        FORWARD(message=lambda world: newest(MAIL.of(world).messages)),
    ],
    checkpoints=[
        Checkpoint(flight_is_booked, weight=2),
        Checkpoint(confirmation_is_forwarded, requires=[flight_is_booked]),
    ],
    free_fields=[*TICKET_FREE_FIELDS, "travel.flights[*].card"],
    max_steps=42,
    tags=["hard", "cross-site"],
    split="train",
)

_COMPANIONS = (
    *(_("Lena Novak"), _("Victor Hale"), _("Sofia Marin")),
    *(_("Isaac Turner"), _("Nora Quinn"), _("Felix Brandt")),
)


def a_trip_for_two(state: World, rng: Random, t: Locale) -> Params:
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
        "person": t(rng.choice(_COMPANIONS)),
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


def book_for_two(world: World, legs: dict[str, str], return_day: datetime.date) -> Iterator[Step]:
    search = {**search_for(world, legs["out"]), "back": return_day, "travellers": 2}
    nonstops = "nonstop=True&sort=departs"
    yield look(url(f"travel:/flights/search?{nonstops}", **search), "{numbers[0]}")
    yield look(f"travel:/flights/return/{legs['out']}?{nonstops}", "{numbers[1]}")
    yield look(f"travel:/flights/checkout/{{fare}}?inbound={legs['back']}")
    yield skills.ADD_TRAVELLER(name="{person}")
    booking = do(
        functions.book_flight,
        outbound=legs["out"],
        inbound=legs["back"],
        fare="{fare}",
        traveller_ids=lambda world: [OWNER, newest(TRAVEL.of(world).travellers)],
        extra_bags=[0, 1],
        card="company",
    )
    yield hinted(booking, **search)


ROUND_TRIP = travel_task(
    "web/travel/round-trip-for-two",
    _(
        "In one booking, get {person} and me a round trip from {origin} to {destination} in the "
        "{fare_name} fare: the first nonstop departure on {day}, and the last nonstop departure back on "
        "{return_day}. Save {person} as a new traveller (born {born_in_full}, passport {passport}) and buy "
        "one extra bag for {person}. Buy no other extras, and pay with the company card."
    ),
    params=a_trip_for_two,
    steps=[book_for_two],
    checkpoints=[
        Checkpoint(companion_is_saved),
        Checkpoint(round_trip_is_booked, weight=3, requires=[companion_is_saved]),
        Checkpoint(only_the_bag_is_added, requires=[round_trip_is_booked]),
    ],
    free_fields=TICKET_FREE_FIELDS,
    max_steps=60,
    tags=["hard"],
    split="train",
)
