"""Timetables, fares and seats, derived from the market's seed."""

import datetime
from dataclasses import dataclass
from functools import lru_cache

from gui_gym.apps import _
from gui_gym.tasks.apps.travel.cities import CITIES, flying_minutes
from gui_gym.tasks.apps.travel.state import FareName, Market

AIRLINES = {"AV": _("Avella Air"), "NB": _("Norbird"), "SO": _("Solara"), "TJ": _("Tern Jet")}
ROWS, SEAT_LETTERS, WINDOWS = range(1, 19), "ABCDEF", "AF"
LEGROOM_ROWS = (1, 2, 10)
PLAIN_ROWS = tuple(row for row in ROWS if row not in LEGROOM_ROWS)
SEATS = tuple(f"{row}{letter}" for row in ROWS for letter in SEAT_LETTERS)
# In dollars, for one traveller on one flight.
BAG_PRICE, LEGROOM_PRICE = 35, 24
MAX_EXTRA_BAGS = 3

DAILY = 8  # flights on a route, of which half are nonstop
_DAILY_IF_HARD = 14


@dataclass(frozen=True)
class Fare:
    name: str
    surcharge: int  # dollars
    bags: int
    change_fee: int | None  # dollars, or None if it cannot be changed
    refund_percent: int


FARES: dict[FareName, Fare] = {
    "light": Fare(_("Light"), 0, 0, None, 0),
    "standard": Fare(_("Standard"), 45, 1, 40, 50),
    "flex": Fare(_("Flex"), 110, 1, 0, 100),
}


@dataclass(frozen=True)
class Flight:
    id: str
    airline: str
    number: str
    origin: str
    destination: str
    via: str  # empty if nonstop
    departs: datetime.datetime
    arrives: datetime.datetime
    price: int  # cents, in the lowest fare

    @property
    def minutes(self) -> int:
        return (self.arrives - self.departs) // datetime.timedelta(minutes=1)


def id_of_flight(origin: str, destination: str, day: datetime.date, slot: int) -> str:
    """Slots below `DAILY` exist on every route and day, so a flight can be named with no timetable."""
    return f"{origin}_{destination}_{day}_{slot}"


@lru_cache(maxsize=256)
def schedule(market: Market, origin: str, destination: str, day: datetime.date) -> tuple[Flight, ...]:
    """A route has the same timetable every day, at other prices. No two times or prices are equal."""
    rng, direct = market.draws("route", origin, destination), flying_minutes(origin, destination)
    daily = _DAILY_IF_HARD if market.t.is_hard else DAILY
    prices = market.draws("prices", origin, destination, day).sample(range(69, 330), daily)
    # As so often, the lowest price is for a flight with a stop.
    prices.append(prices.pop(prices.index(min(prices))))
    hours, numbers = rng.sample(range(6, 21), daily), rng.sample(range(110, 990), daily)
    hubs = sorted(
        (code for code in CITIES if code not in (origin, destination)),
        key=lambda hub: flying_minutes(origin, hub) + flying_minutes(hub, destination),
    )
    flights, slots = [], rng.sample(range(daily), daily)
    for index, (hour, number, price) in enumerate(zip(hours, numbers, prices, strict=True)):
        airline, via = rng.choice(list(AIRLINES)), rng.choice(hubs[:3]) if index >= daily // 2 else ""
        departs = datetime.datetime.combine(day, datetime.time(hour, rng.randrange(0, 60, 5)))
        minutes = flying_minutes(origin, via) + 45 + flying_minutes(via, destination) if via else direct
        arrives = departs + datetime.timedelta(minutes=minutes + 5 * index)
        key, label = id_of_flight(origin, destination, day, slots[index]), f"{airline}{number}"
        flights.append(
            Flight(key, airline, label, origin, destination, via, departs, arrives, market.cents(price))
        )
    return tuple(sorted(flights, key=lambda each: each.id))


def flight(market: Market, flight_id: str) -> Flight:
    """Raises `KeyError` for an id that names no flight, as a dict of them would."""
    try:
        origin, destination, day, _ = flight_id.split("_")
        daily = schedule(market, origin, destination, datetime.date.fromisoformat(day))
        return next(each for each in daily if each.id == flight_id and origin != destination)
    except (ValueError, KeyError, OverflowError, StopIteration):
        raise KeyError(flight_id[:40]) from None


def sold_seats(market: Market, flight_id: str) -> set[str]:
    """Other people's seats. Some plain row has no window left, and another has just one."""
    rng = market.draws("seats", flight_id)
    sold = {seat for seat in SEATS if rng.random() < 0.42}
    (full, half), (taken, free) = rng.sample(PLAIN_ROWS, 2), rng.sample(WINDOWS, 2)
    sold = (sold | {f"{full}{taken}", f"{full}{free}", f"{half}{taken}"}) - {f"{half}{free}"}
    return sold | {seat for key, seat in market.sold if key == flight_id}


def wing_rows(market: Market, flight_id: str) -> range:
    """The rows over the wing, which a hard world's seat map draws."""
    rng = market.draws("wing", flight_id)
    first = rng.randint(5, 9)
    return range(first, first + rng.randint(4, 6))


def has_legroom(seat: str) -> bool:
    return seat[:-1] in map(str, LEGROOM_ROWS)
