"""A travel account. Flights and hotels are not stored: they follow from the `Market`."""

import datetime
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from gui_gym import Locale

FareName = Literal["light", "standard", "flex"]
LegName = Literal["out", "back"]
RoomName = Literal["double", "twin", "suite"]
Rate = Literal["saver", "flexible"]
Card = Literal["personal", "company"]

OWNER = "me"  # the id of the account's own traveller

# No character that looks like another, because references are read off the screen.
_LETTERS, _DIGITS = "ACDEFHJKMNPRTWXY", "3479"


@dataclass(frozen=True)
class Market:
    """All that decides timetables, hotels and prices."""

    seed: int
    t: Locale
    cancelled: tuple[str, ...] = ()  # the ids of flights that their airline has called off
    sold: tuple[tuple[str, str], ...] = ()  # further seats that other people have, each with its flight's id

    def draws(self, *topic: object) -> Random:
        return Random(":".join(map(str, (self.seed, *topic))))

    def cents(self, dollars: int) -> int:
        """An amount in the currency of the language."""
        return dollars * self.t(100, 700)


@dataclass
class Traveller:
    id: str
    name: str
    born: datetime.date
    passport: str


@dataclass
class Passenger:
    """A traveller on a booking. The name on a ticket stays when the saved traveller changes."""

    name: str
    extra_bags: int = 0
    seats: dict[LegName, str] = field(default_factory=dict)


@dataclass
class FlightBooking:
    id: str
    legs: dict[LegName, str]  # flight ids
    fare: FareName
    passengers: dict[str, Passenger]  # by traveller id
    card: Card = "personal"
    change_fees: int = 0
    cancelled: bool = False
    refund: int = 0

    set_by_app = ("refund",)


@dataclass
class Stay:
    id: str
    hotel_id: str
    room: RoomName
    rate: Rate
    check_in: datetime.date
    check_out: datetime.date
    guests: int
    lead_guest: str
    card: Card = "personal"
    cancelled: bool = False
    refund: int = 0

    set_by_app = ("refund",)

    @property
    def nights(self) -> int:
        return (self.check_out - self.check_in).days


@dataclass
class Account:
    market: Market
    home: str
    cards: dict[Card, str]
    travellers: dict[str, Traveller] = field(default_factory=dict)
    flights: dict[str, FlightBooking] = field(default_factory=dict)
    stays: dict[str, Stay] = field(default_factory=dict)
    saved_hotels: dict[str, bool] = field(default_factory=dict)  # a set whose members show in a diff

    def new_reference(self, *content: object) -> str:
        """An id that no booking or traveller has."""
        rng = self.market.draws("reference", *content)
        while True:
            key = "".join(rng.choice(_DIGITS if place in (2, 4) else _LETTERS) for place in range(6))
            if not any(key in taken for taken in (self.flights, self.stays, self.travellers)):
                return key
