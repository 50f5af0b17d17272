"""A timetable, and the user's passengers, tickets and waiting lists. Money is in cents."""

import datetime
import hashlib
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.tasks.apps.services import Article, moment, reference

SeatClass = Literal["second", "first", "business", "sleeper"]
Letter = Literal["A", "B", "C", "D", "F"]
Fare = Literal["adult", "student", "child"]

BOOKING_DAYS = 14
PLENTY = 20  # from this many seats on, the screen does not count them

# By the first letter of a train's number: its classes, each with its cents for a kilometre.
RATES: dict[str, dict[SeatClass, int]] = {
    "G": {"second": 44, "first": 72, "business": 138},
    "D": {"second": 31, "first": 50},
    "K": {"second": 16, "sleeper": 34},
}
LETTERS: dict[SeatClass, str] = {"second": "ABCDF", "first": "ACDF", "business": "ACF", "sleeper": ""}
# The least number of days before the journey, and the percentage that a refund then costs.
REFUND_FEES = ((8, 0), (2, 5), (1, 10), (0, 20))
CHANGE_FEE = 5


def _share(cents: int, percent: int) -> int:
    """Fares and fees are rounded to 50 cents."""
    return (cents * percent + 2500) // 5000 * 50


def _scatter(*content: object) -> int:
    return int.from_bytes(hashlib.blake2s(repr(content).encode(), digest_size=4).digest(), "big")


@dataclass
class Station:
    id: str
    name: str


@dataclass(frozen=True)
class Stop:
    """Times are minutes of the day."""

    station_id: str
    arrives: int
    departs: int
    km: int


@dataclass
class Train:
    """It runs every day, and its `id` is its number."""

    id: str
    stops: tuple[Stop, ...]
    price_level: int  # percent

    @property
    def classes(self) -> list[SeatClass]:
        return list(RATES[self.id[0]])

    @property
    def station_ids(self) -> list[str]:
        return [stop.station_id for stop in self.stops]

    def leg(self, origin_id: str, destination_id: str) -> "Leg | None":
        stops = {stop.station_id: stop for stop in self.stops}
        first, last = stops.get(origin_id), stops.get(destination_id)
        return Leg(self, first, last) if first and last and first.km < last.km else None


@dataclass(frozen=True)
class Leg:
    """A ride on one train, from one of its stops to a later one."""

    train: Train
    first: Stop
    last: Stop

    @property
    def id(self) -> str:
        return self.train.id

    @property
    def departs(self) -> int:
        return self.first.departs

    @property
    def arrives(self) -> int:
        return self.last.arrives

    @property
    def minutes(self) -> int:
        return self.arrives - self.departs

    def price(self, seat_class: SeatClass = "second", fare: Fare = "adult") -> int:
        full = _share(RATES[self.id[0]][seat_class] * (self.last.km - self.first.km), self.train.price_level)
        return _share(
            full, 50 if fare == "child" else 75 if (fare, seat_class) == ("student", "second") else 100
        )


@dataclass
class Passenger:
    id: str
    name: str
    document: str
    fare: Fare = "adult"


@dataclass
class Request:
    """A place on a train for one passenger. On a waiting list, that is all there is."""

    id: str
    train_id: str
    day: datetime.date
    origin_id: str
    destination_id: str
    seat_class: SeatClass
    passenger_id: str
    passenger_name: str
    cents: int

    @property
    def number(self) -> str:
        return reference(self.id)


@dataclass
class Ticket(Request):
    """With no `letter`, its seat is given out on the day."""

    letter: str = ""
    is_changed: bool = False
    is_refunded: bool = False
    fees: int = 0

    @property
    def car_and_row(self) -> tuple[int, int]:
        number = _scatter(self.train_id, str(self.day), self.passenger_id)
        return {"business": 1, "first": 2}.get(self.seat_class, 3 + number % 6), 1 + number // 6 % 17

    def refund_fee(self, today: datetime.date) -> int:
        percent = next((fee for days, fee in REFUND_FEES if (self.day - today).days >= days), 100)
        return _share(self.cents, max(percent, CHANGE_FEE * self.is_changed))

    def change_fee(self, today: datetime.date, new_price: int) -> int:
        return 0 if (self.day - today).days >= 2 else _share(min(self.cents, new_price), CHANGE_FEE)


@dataclass
class Railway:
    stations: dict[str, Station]
    trains: dict[str, Train]
    passengers: dict[str, Passenger]
    notices: dict[str, Article]
    demand: int  # from which the free seats of each train and day follow
    stock: dict[str, int] = field(default_factory=dict)  # where a task has set them otherwise
    tickets: dict[str, Ticket] = field(default_factory=dict)
    waiting: dict[str, Request] = field(default_factory=dict)

    @property
    def me(self) -> Passenger:
        return next(iter(self.passengers.values()))

    def legs(self, origin_id: str, destination_id: str) -> list[Leg]:
        """By their time of departure."""
        found = (train.leg(origin_id, destination_id) for train in self.trains.values())
        return sorted(filter(None, found), key=lambda leg: leg.departs)

    def leg_of(self, request: Request) -> Leg:
        leg = self.trains[request.train_id].leg(request.origin_id, request.destination_id)
        assert leg
        return leg

    def departure(self, request: Request) -> datetime.datetime:
        return moment(request.day, self.leg_of(request).departs)

    def upcoming(self, now: datetime.datetime) -> list[Ticket]:
        valid = (each for each in self.tickets.values() if not each.is_refunded and each.day >= now.date())
        return sorted((each for each in valid if self.departure(each) > now), key=self.departure)

    def seats_left(self, train_id: str, day: datetime.date, seat_class: SeatClass) -> int:
        roll = _scatter(self.demand, train_id, str(day), seat_class) % 100
        free = self.stock.get(f"{train_id} {day} {seat_class}", max(roll - 27, 0) if roll < 45 else roll)
        own = (each for each in self.tickets.values() if each.train_id == train_id and not each.is_refunded)
        return max(free - sum((each.day, each.seat_class) == (day, seat_class) for each in own), 0)

    def sell_out(self, train_id: str, day: datetime.date, seat_class: SeatClass) -> None:
        self.stock[f"{train_id} {day} {seat_class}"] = 0
