"""Book a flight for each of several people, by a travel policy. Only the user knows who the last one is."""

import datetime
from collections.abc import Iterator
from random import Random

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, added, ask, do, hinted, look
from gui_gym.apps.people import colleagues
from gui_gym.asking import WHO, Fact
from gui_gym.envs.shared.apps.views import url
from gui_gym.tasks.apps.travel import TRAVEL, picks
from gui_gym.tasks.apps.travel.cities import CITIES, city_name
from gui_gym.tasks.apps.travel.evidence import HARMLESS, TICKET_FREE_FIELDS, has_no_paid_seat
from gui_gym.tasks.apps.travel.flights import FARES, Flight
from gui_gym.tasks.apps.travel.functions import book_flight
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.apps.travel.state import FareName, FlightBooking
from gui_gym.tasks.apps.travel.steps import search_for
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, each_job

_TRAVELLERS = 8
_POLICY = _(
    "This is how we book flights.\n\n"
    "1. One booking for each person: one way, on the day of the meeting, on the company card, with no paid "
    "extras.\n"
    "2. Only flights that land at least {hours} hours before the meeting count.\n"
    "3. Take the cheapest nonstop flight, unless the cheapest one with a stop is at least {saving} "
    "cheaper.\n"
    "4. Book the {light} fare, or {standard} if the flight takes more than three hours in all."
)
LAST_PLACE = Fact(
    _("The last place goes to {chosen}."),
    kind=rf"{WHO}|which (?:one|of|person|colleague|traveller)|哪一?[个位]",
    topic=r"last|final|eighth|remaining|place|spot|cho[os]|pick|decid|\bgo(?:es|ing)?\b|fly|flight|travel|book"
    r"|最后|第八|剩下|名额|选|定|去|飞|航班|出差|订",
    options=lambda candidates: candidates,
)


def _best_flight(flights: list[Flight], latest: datetime.datetime, saving: int) -> Flight | None:
    """None unless there is a choice of both kinds. `flights` are in order of price."""
    in_time = [each for each in flights if each.arrives <= latest]
    nonstop, with_stop = (
        next((each for each in in_time if bool(each.via) == has), None) for has in (False, True)
    )
    if not (nonstop and with_stop):
        return None
    return with_stop if nonstop.price - with_stop.price >= saving else nonstop


def meetings_and_a_policy(world: World, rng: Random, t: Locale) -> Params:
    account, (manager, finance) = TRAVEL.of(world), rng.sample(colleagues(t), 2)
    hours, (saving, old_saving) = rng.randint(2, 3), map(account.market.cents, rng.sample((30, 50, 80), 2))
    *team, chosen, second, third = rng.sample(list(account.travellers.values())[7:], _TRAVELLERS + 2)
    candidates, rows, moves, jobs = (
        [each.name for each in scenes.shuffled(rng, (chosen, second, third))],
        [],
        [],
        [],
    )
    for index, traveller in enumerate([*team, chosen]):
        best = None
        while not best:
            (origin, destination), day = rng.sample(list(CITIES), 2), picks.a_free_day(world, rng)
            begins = datetime.datetime.combine(day, datetime.time(rng.randint(15, 18), rng.choice((0, 30))))
            flights = search_flights(world, origin, destination, day, sort="price")
            best = _best_flight(flights, begins - datetime.timedelta(hours=hours), saving)
        is_moved = index in (1, 4)
        first, final = (
            f"{t.date(at)} {at:%H:%M}"
            for at in (begins + datetime.timedelta(is_moved, hours=-2 * is_moved), begins)
        )
        who = t("The last place") if traveller is chosen else traveller.name
        rows.append(f"{who}: {city_name(t, origin)} → {city_name(t, destination)} · {first}")
        moves += [f"{who}: {final}"] * is_moved
        jobs.append(
            {
                "traveller": traveller.id,
                "flight": best.id,
                "fare": "standard" if best.minutes > 180 else "light",
            }
        )
    opening = t(
        "Please book the flights for the partner meetings, by the travel policy from {finance}. Each line "
        "ends with when the meeting begins. The last place is yours to give, to one of {names}.",
        finance=finance.name,
        names=t(_(", ", "team flights")).join(candidates),
    )
    moved = t("Two of the partner meetings have been moved. They now begin at these times.")
    fares = {"light": t(FARES["light"].name), "standard": t(FARES["standard"].name)}
    change = t(
        "Fares have changed a good deal since I wrote the travel policy. In rule 3, the amount is now "
        "{saving}.",
        saving=t.money(saving),
    )
    mail = [
        deliver(
            world, rng, manager, t("Flights for the partner meetings"), "\n".join([opening, "", *rows]), 6
        ),
        deliver(world, rng, manager, t("Two new times"), "\n".join([moved, "", *moves]), 3),
        deliver(
            world,
            rng,
            finance,
            t("Travel policy"),
            t(_POLICY, hours=hours, saving=t.money(old_saving), **fares),
            41,
            "archive",
        ),
        deliver(world, rng, finance, t("Flights with a stop"), change, 20),
    ]
    return {
        "person": manager.name,
        "chosen": chosen.name,
        "candidates": candidates,
        "reading": mail,
        "jobs": jobs,
    }


def book(world: World, traveller: str, flight: str, fare: FareName) -> Iterator[Step]:
    search = search_for(world, flight)
    yield look(url("travel:/flights/search", **search, sort="price"))
    yield hinted(
        do(book_flight, outbound=flight, fare=fare, traveller_ids=[traveller], card="company"), **search
    )


def _is_booked(evidence: Evidence, traveller: str, flight: str, fare: FareName) -> bool:
    made: list[FlightBooking] = added(evidence.start.travel.flights, evidence.state.travel.flights)
    party = {traveller: (evidence.start.travel.travellers[traveller].name, 0)}
    return any(
        (booking.legs, booking.fare, booking.card) == ({"out": flight}, fare, "company")
        and {key: (each.name, each.extra_bags) for key, each in booking.passengers.items()} == party
        and has_no_paid_seat(booking)
        and not (booking.cancelled or booking.change_fees)
        for booking in made
    )


*_KNOWN, _LAST = each_job(_TRAVELLERS, book, _is_booked)
TEAM_FLIGHTS = scenes.hard_task(
    "book-flights-by-policy",
    _(
        "On Farwing, book all the flights for the partner meetings that {person} has emailed me about. "
        "Everyone is among my saved travellers."
    ),
    meetings_and_a_policy,
    *_KNOWN,
    ask(LAST_PLACE, _("Who gets the last place?")),
    _LAST,
    allowed_side_effects=HARMLESS,
    free_fields=TICKET_FREE_FIELDS,
    tags=["cross-site", "ask-user"],
    split="train",
    max_steps=300,
)
