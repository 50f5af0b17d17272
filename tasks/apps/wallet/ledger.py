"""The cards and the activity. What the shop and the travel app charge is read from their state."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gui_gym.apps import World
from gui_gym.tasks.apps.shop import SHOP
from gui_gym.tasks.apps.shop.catalogue import sender
from gui_gym.tasks.apps.travel import TRAVEL
from gui_gym.tasks.apps.travel.charges import flight_total, stay_total
from gui_gym.tasks.apps.travel.cities import city_name
from gui_gym.tasks.apps.travel.flights import flight
from gui_gym.tasks.apps.travel.hotels import hotel
from gui_gym.tasks.apps.travel.notices import BRAND
from gui_gym.tasks.apps.travel.state import FlightBooking, Market, Stay
from gui_gym.tasks.apps.wallet.state import Kind, Wallet


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    last_four: str
    frozen: bool

    @property
    def label(self) -> str:
        return f"{self.name} ···· {self.last_four}"


@dataclass(frozen=True)
class Entry:
    """One line of the activity. `cents` is what it cost in the end, after `refunded` came back."""

    id: str
    origin: Literal["expense", "payment", "charge"]
    title: str
    cents: int
    category: Kind
    day: datetime.date
    source: str = ""
    detail: str = ""
    refunded: int = 0


def cards(world: World) -> dict[str, Card]:
    wallet: Wallet = world.wallet
    found = [(card.id, card.network, card.last_four) for card in SHOP.of(world).cards.values()]
    found += [(key, label.partition(" ·")[0], label[-4:]) for key, label in TRAVEL.of(world).cards.items()]
    return {key: Card(key, name, digits, key in wallet.frozen) for key, name, digits in found}


def entries(world: World) -> list[Entry]:
    """Newest first."""
    found = [*_own(world.wallet), *_orders(world), *_bookings(world)]
    return sorted(found, key=lambda entry: entry.day)[::-1]


def date_the_bookings(world: World) -> None:
    account, today = TRAVEL.of(world), world.now.date()
    for booking in _booked(world):
        ahead = datetime.timedelta(account.market.draws("booked", booking.id).randint(3, 40))
        world.wallet.booked_on[booking.id] = min(_first_day(account.market, booking), today) - ahead


def _own(wallet: Wallet) -> Iterator[Entry]:
    for expense in wallet.expenses.values():
        yield Entry(expense.id, "expense", expense.merchant, expense.cents, expense.category, expense.day)
    for paid in wallet.payments.values():
        kind: Kind = "bills" if paid.settles in wallet.bills else "transfers"
        yield Entry(paid.id, "payment", paid.payee, paid.cents, kind, paid.at.date(), paid.source, paid.note)


def _orders(world: World) -> Iterator[Entry]:
    shop_name = sender(world.t).name
    for order in SHOP.of(world).orders.values():
        total, detail = order.bill.total, world.t("Order ") + order.id
        back = total if order.status == "cancelled" else 0
        yield Entry(
            order.id, "charge", shop_name, total - back, "shopping", order.placed, order.card_id, detail, back
        )


def _bookings(world: World) -> Iterator[Entry]:
    market, t = TRAVEL.of(world).market, world.t
    for booking in _booked(world):
        if isinstance(booking, Stay):
            total, what = stay_total(market, booking), hotel(market, booking.hotel_id).name
        else:
            city = city_name(t, flight(market, booking.legs["out"]).destination)
            total, what = flight_total(market, booking), t("Flight to {city}", city=city)
        day = world.wallet.booked_on.get(booking.id) or min(_first_day(market, booking), world.now.date())
        detail, back = f"{what} · {booking.id}", booking.refund
        yield Entry(booking.id, "charge", t(BRAND), total - back, "travel", day, booking.card, detail, back)


def _booked(world: World) -> list[FlightBooking | Stay]:
    account = TRAVEL.of(world)
    return [*account.flights.values(), *account.stays.values()]


def _first_day(market: Market, booking: FlightBooking | Stay) -> datetime.date:
    return (
        booking.check_in if isinstance(booking, Stay) else flight(market, booking.legs["out"]).departs.date()
    )
