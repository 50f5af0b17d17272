"""How a seed fills Kestrel Rail."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from gui_gym import Locale
from gui_gym.apps import _, new_id, people
from gui_gym.tasks.apps.services import DAY, Article, drawn_until, keyed
from gui_gym.tasks.apps.trains import words
from gui_gym.tasks.apps.trains.state import (
    Fare,
    Leg,
    Passenger,
    Railway,
    Request,
    SeatClass,
    Station,
    Stop,
    Ticket,
    Train,
)

# Days from today. Seeded journeys keep to the first, so that a task's own journey never clashes with one.
BUSY_DAYS, FREE_DAYS = (1, 2, 4, 7, 9, 12), (3, 5, 6, 8, 10, 11)
FAMILY = 5  # the first passengers, who are the ones with seeded journeys

_KM_AN_HOUR = {"G": 270, "D": 180, "K": 105}
_SKIPPING = {"G": 0.35, "D": 0.2, "K": 0}
_RULES = {
    "refunds": (
        _("Refund fees"),
        _(
            "8 days or more before the day of travel: free.\n2 to 7 days before: 5%.\nThe day before: 10%."
            "\nOn the day: 20%.\nA ticket that was changed costs at least 5%. Fees are rounded to the "
            "nearest 0.50."
        ),
    ),
    "changes": (
        _("Changing a ticket"),
        _(
            "A ticket can be changed once, to another train, day or class between the same stations. You "
            "pay or get back the difference. From the day before travel, it also costs 5% of the lower "
            "fare."
        ),
    ),
    "discounts": (
        _("Children and students"),
        _("Children pay half. Students get 25% off in second class."),
    ),
}
_NEWS = (
    (_("Quiet cars"), _("Car 3 of every G train is now a quiet car.")),
    (_("Gates close earlier"), _("Gates now close 5 minutes before departure.")),
)


def _train(rng: Random, number: str, route: Sequence[tuple[str, int]], start: int) -> Train:
    """`route` has each station with its distance from the first. Every train calls at the hub."""
    kind, clock, stops = number[0], start, [Stop(route[0][0], start, start, 0)]
    for station, km in route[1:]:
        is_last = station == route[-1][0]
        if rng.random() < _SKIPPING[kind] and not is_last and station != words.HUB:
            continue
        arrives = clock + (km - stops[-1].km) * 60 // _KM_AN_HOUR[kind] + rng.randint(3, 7)
        clock = arrives + (0 if is_last else rng.randint(2, 6))
        stops.append(Stop(station, arrives, clock, km))
    return Train(number, tuple(stops), rng.randrange(84, 112, 4))


def add_trains(
    trains: dict[str, Train], rng: Random, routes: Iterable[Sequence[tuple[str, int]]], count: int
) -> None:
    """This many on each route, spread over the day."""
    for index, route in enumerate(routes):
        for turn, kind in enumerate(rng.sample(("GDGKGDG" * count)[:count], count)):
            free = [n for n in range(100, 170) if f"{kind}{n + 200 * index}" not in trains]
            number = f"{kind}{rng.choice(free) + 200 * index}"
            start = 350 + (turn * 720 + rng.randrange(720)) // count
            trains[number] = _train(rng, number, route, start if kind != "K" else min(start, 1000))


def _routes(rng: Random) -> Iterator[list[tuple[str, int]]]:
    for line in words.LINES:
        marks = [0, *(70 * index + rng.randint(-14, 14) for index in range(1, len(line)))]
        yield list(zip(line, marks, strict=True))
        yield [(station, marks[-1] - km) for station, km in zip(line[::-1], marks[::-1], strict=True)]


def a_document(rng: Random) -> str:
    return f"{rng.choice('EHP')}{rng.randrange(10**7, 10**8)}"


def add_passenger(railway: Railway, rng: Random, name: str, fare: Fare = "adult") -> None:
    endings = {each.document[-4:] for each in railway.passengers.values()}
    document = drawn_until(lambda: a_document(rng), lambda drawn: drawn[-4:] not in endings)
    key = new_id(railway.passengers, document)
    railway.passengers[key] = Passenger(key, name, document, fare)


def request_for(
    leg: Leg, day: datetime.date, seat_class: SeatClass, passenger: Passenger, taken: Iterable[str] = ()
) -> Request:
    ends = leg.first.station_id, leg.last.station_id
    key = new_id(set(taken), leg.id, str(day), passenger.id)
    return Request(
        key,
        leg.id,
        day,
        *ends,
        seat_class,
        passenger.id,
        passenger.name,
        leg.price(seat_class, passenger.fare),
    )


def a_leg(railway: Railway, rng: Random) -> Leg:
    train = rng.choice(list(railway.trains.values()))
    first, last = sorted(rng.sample(range(len(train.stops)), 2))
    return Leg(train, train.stops[first], train.stops[last])


def a_ticket(railway: Railway, rng: Random, day: datetime.date, passenger: Passenger) -> Ticket:
    leg = a_leg(railway, rng)
    seat_class = rng.choice(["second", *leg.train.classes])
    letter = "" if seat_class == "sleeper" else rng.choice("ACF")
    return Ticket(**vars(request_for(leg, day, seat_class, passenger, railway.tickets)), letter=letter)


def add_past_tickets(railway: Railway, rng: Random, days: Iterable[datetime.date]) -> None:
    for day in days:
        ticket = a_ticket(railway, rng, day, rng.choice(list(railway.passengers.values())[:FAMILY]))
        if rng.random() < 0.2:
            ticket = replace(ticket, is_refunded=True, fees=ticket.refund_fee(day - DAY * rng.randint(0, 9)))
        railway.tickets[ticket.id] = ticket


def add_upcoming_tickets(railway: Railway, rng: Random, today: datetime.date, count: int) -> None:
    """Nobody has two on a day, so a name and a day tell which is meant."""
    taken = {(each.day, each.passenger_id) for each in (*railway.tickets.values(), *railway.waiting.values())}
    family = list(railway.passengers.values())[:FAMILY]
    days = [today + DAY * offset for offset in BUSY_DAYS]
    for day, passenger in rng.sample([(d, p) for d in days for p in family if (d, p.id) not in taken], count):
        ticket = a_ticket(railway, rng, day, passenger)
        railway.tickets[ticket.id] = ticket


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Railway:
    today, trains = now.date(), dict[str, Train]()
    add_trains(trains, rng, list(_routes(rng)), 9)
    notices = [Article(key, t(title), t(text)) for key, (title, text) in _RULES.items()]
    notices += [
        Article(new_id((), title), t(title), t(text), today - DAY * rng.randint(2, 12))
        for title, text in _NEWS
    ]
    stations = keyed(Station(key, t(name)) for key, name in words.STATIONS.items())
    railway = Railway(stations, trains, {}, keyed(notices), rng.getrandbits(32))
    listed = [people.me(t), *rng.sample(people.friends(t), 4), *rng.sample(people.colleagues(t), 3)]
    for index, person in enumerate(listed):
        add_passenger(
            railway, rng, person.name, "student" if index == 2 else "child" if index == 4 else "adult"
        )
    add_past_tickets(railway, rng, (today - DAY * days for days in range(3, 40, 6)))
    add_upcoming_tickets(railway, rng, today, 9)
    for ticket in rng.sample(railway.upcoming(now), 3):
        del railway.tickets[ticket.id]
        request = request_for(
            railway.leg_of(ticket), ticket.day, ticket.seat_class, railway.passengers[ticket.passenger_id]
        )
        railway.waiting[request.id] = request
        railway.sell_out(ticket.train_id, ticket.day, ticket.seat_class)
    return railway
