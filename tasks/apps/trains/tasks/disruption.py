"""Which of many tickets are void, by notices that amend each other."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, on_the_way, task
from gui_gym.tasks.apps.services import DAY, Article, drawn_until, keyed
from gui_gym.tasks.apps.trains import TRAINS, skills, words
from gui_gym.tasks.apps.trains.content import FAMILY, a_ticket
from gui_gym.tasks.apps.trains.state import BOOKING_DAYS, Railway, Ticket

_VOID = 7
_TITLE = _("Service changes")


@dataclass(frozen=True)
class Works:
    """Trains pass through `closed` without a stop, and those that call at `blocked` do not run."""

    closed: str
    closed_days: tuple[datetime.date, ...]  # of which the last two are announced later
    blocked: str
    blocked_days: tuple[datetime.date, ...]

    def shut(self, ticket: Ticket) -> bool:
        return self.closed in (ticket.origin_id, ticket.destination_id) and ticket.day in self.closed_days

    def block(self, railway: Railway, ticket: Ticket) -> bool:
        calls = self.blocked in railway.trains[ticket.train_id].station_ids
        return calls and ticket.day in self.blocked_days and ticket.train_id[0] != "K"


def _tickets(
    railway: Railway, rng: Random, today: datetime.date, works: Works
) -> tuple[list[Ticket], list[Ticket]]:
    """Those that the works make void, and others that come close to it."""
    family, taken = list(railway.passengers.values())[:FAMILY], set[tuple[datetime.date, str]]()
    line = next(line for line in words.LINES if works.blocked in line)

    def one(days: tuple[datetime.date, ...], fits: Callable[[Ticket], object], is_void: bool) -> Ticket:
        ticket = drawn_until(
            lambda: a_ticket(railway, rng, rng.choice(days), rng.choice(family)),
            lambda drawn: (
                fits(drawn)
                and not {(drawn.day, drawn.passenger_id), (drawn.day, drawn.train_id)} & taken
                and (works.shut(drawn) or works.block(railway, drawn)) == is_void
            ),
        )
        taken.update({(ticket.day, ticket.passenger_id), (ticket.day, ticket.train_id)})
        return ticket

    def stops(ticket: Ticket) -> list[str]:
        return railway.trains[ticket.train_id].station_ids

    def is_elsewhere_on_the_line(ticket: Ticket) -> bool:
        return stops(ticket)[0] in line and works.blocked not in (ticket.origin_id, ticket.destination_id)

    def is_at_the_closed_station(ticket: Ticket) -> bool:
        return works.closed in (ticket.origin_id, ticket.destination_id)

    closed, blocked = works.closed_days, works.blocked_days
    any_day = tuple(today + DAY * offset for offset in range(1, BOOKING_DAYS))
    void = [one(days, works.shut, True) for days in (closed[:-2], closed[-2:])]
    void += [one(blocked, is_elsewhere_on_the_line, True) for _turn in range(_VOID - 3)]
    valid = [
        *(one((day,), is_at_the_closed_station, False) for day in (closed[0] - DAY, closed[-1] + DAY)),
        one(closed, lambda ticket: works.closed in stops(ticket), False),
        one(blocked, lambda ticket: ticket.train_id[0] == "K" and works.blocked in stops(ticket), False),
        *(
            one(blocked, lambda each: is_elsewhere_on_the_line(each) and each.train_id[0] != "K", False)
            for _turn in range(3)
        ),
        one((blocked[-1] + DAY,), lambda ticket: works.blocked in stops(ticket), False),
        *(one(any_day, bool, False) for _turn in range(3)),
    ]
    return void, valid


def a_bad_fortnight(state: World, rng: Random) -> Params:
    railway, today = TRAINS.of(state), state.now.date()

    def days(count: int) -> tuple[datetime.date, ...]:
        first = rng.randint(2, BOOKING_DAYS - count - 1)
        return tuple(today + DAY * (first + offset) for offset in range(count))

    def is_often_skipped(line: tuple[str, ...], station: str) -> bool:
        trains = [each for each in railway.trains.values() if each.stops[0].station_id in line]
        return sum(station not in each.station_ids for each in trains) >= 5

    first, second = rng.sample(words.LINES, 2)
    closed = rng.choice([station for station in first[1:-1] if station != words.HUB])
    works = Works(
        closed, days(5), rng.choice([each for each in second if is_often_skipped(second, each)]), days(4)
    )
    void, (*valid, dropped, restored, other_day) = _tickets(railway, rng, today, works)
    tickets = sorted([*void, *valid, dropped, restored, other_day], key=railway.departure)
    held = {(ticket.day, ticket.train_id) for ticket in tickets}
    near = [
        day
        for shift in (1, -1, 2, 3)
        if (day := other_day.day + DAY * shift, other_day.train_id) not in held and day > today
    ]
    cancelled = [
        (dropped.day, dropped.train_id),
        (restored.day, restored.train_id),
        (near[0], other_day.train_id),
    ]
    while len(cancelled) < 8:
        drawn = today + DAY * rng.randint(1, BOOKING_DAYS), rng.choice(list(railway.trains))
        cancelled += [drawn] * (drawn not in held and drawn not in cancelled)
    ids = [ticket.id for ticket in tickets if ticket in (*void, dropped)]
    return {
        "works": works,
        "tickets": tickets,
        "ids": ids,
        "cancelled": sorted(cancelled),
        "restored": cancelled[1],
    }


def _notices(
    t: Locale,
    today: datetime.date,
    works: Works,
    cancelled: list[tuple[datetime.date, str]],
    restored: tuple[datetime.date, str],
) -> Iterator[Article]:
    closed, blocked = t(words.STATIONS[works.closed]), t(words.STATIONS[works.blocked])
    texts = [
        t(
            "{station} is closed from {first} to {last}, both days included. Trains still run and pass "
            "through it, but nobody can get on or off there.",
            station=closed,
            first=t.date(works.closed_days[0]),
            last=t.date(works.closed_days[-3]),
        ),
        t(
            "Signals are being renewed from {first} to {last}, both days included. On those days every "
            "train that has a stop in {station} is cancelled over its whole run. Trains with no stop "
            "there run as usual.",
            station=blocked,
            first=t.date(works.blocked_days[0]),
            last=t.date(works.blocked_days[-1]),
        ),
        "\n".join(
            [
                t("We are short of crews. These trains will not run:"),
                *(f"{t.date(day)}: {train}" for day, train in cancelled),
            ]
        ),
        t(
            "Thank you for your patience during our works. K trains can use the old signals, so the "
            "renewal does not cancel them after all."
        ),
        t(
            "Here is the latest on our timetable. A crew has been found for {train} on {day}, which will "
            "run. The closure of {station} lasts two days longer than announced.",
            train=restored[1],
            day=t.date(restored[0]),
            station=closed,
        ),
    ]
    for index, text in enumerate(texts):
        yield Article(f"works{index}", t(_TITLE), text, today - DAY * (9 - 2 * index))


def announce_the_works(
    state: World,
    t: Locale,
    works: Works,
    tickets: list[Ticket],
    cancelled: list[tuple[datetime.date, str]],
    restored: tuple[datetime.date, str],
) -> None:
    railway, today = TRAINS.of(state), state.now.date()
    railway.notices |= keyed(_notices(t, today, works, cancelled, restored))
    past = [ticket for ticket in railway.tickets.values() if ticket.day < today]
    railway.tickets = keyed([*past, *(Ticket(**vars(ticket)) for ticket in tickets)])


def find_the_void_ones(world: World, works: Works, tickets: list[Ticket]) -> Iterator[Step]:
    notices = TRAINS.of(world).notices.values()
    yield from (look(f"trains:/notice/{each.id}") for each in notices if each.title == world.t(_TITLE))
    for ticket in tickets:
        if ticket.day in works.blocked_days:
            yield look(f"trains:/ticket/{ticket.id}")
            yield look(f"trains:/train/{ticket.train_id}")


DISRUPTION = task(
    "android/trains/refund-void-tickets",
    _(
        "Kestrel Rail has posted notices about service changes. Refund every upcoming ticket in my "
        "account whose journey can no longer be made as booked, whatever the fee, and keep all others."
    ),
    params=a_bad_fortnight,
    setup=announce_the_works,
    steps=[
        on_the_way(find_the_void_ones),
        *(skills.REFUND(ticket=f"{{ids[{index}]}}") for index in range(_VOID)),
    ],
    difficulties=["hard"],
    max_steps=260,
    tags=["hard", "long"],
    split="test",
)
