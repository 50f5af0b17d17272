"""The records and values of the bank that skills name."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, World, _
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.state import Deposit, StandingOrder

_RECENT = datetime.timedelta(25)


@dataclass(frozen=True)
class Named:
    """A record that goes by the name of another: a standing order by its payee's, say."""

    id: str
    name: str


def order_of(world: World, order: Named) -> StandingOrder:
    return BANK.of(world).orders[order.id]


def deposit_of(world: World, deposit: Named) -> Deposit:
    return BANK.of(world).deposits[deposit.id]


def _orders(world: World) -> list[Named]:
    customer = BANK.of(world)
    return [Named(key, customer.payees[order.payee_id].name) for key, order in customer.orders.items()]


def _deposits(world: World) -> list[Named]:
    customer = BANK.of(world)
    return [Named(key, customer.offers[each.offer_id].name) for key, each in customer.deposits.items()]


def _purchases(world: World, t: Locale) -> list[Named]:
    recent = (
        each for each in BANK.of(world).entries.values() if each.receipt and world.now - each.at < _RECENT
    )
    words = _("{amount} at {party} on {day}")
    return [
        Named(e.id, t(words, amount=t.money(-e.cents), party=e.party, day=t.date(e.at)))
        for e in recent
        if e.cents < 0
    ]


def _all_cards(world: World, t: Locale) -> Iterator[Group]:
    yield t("each of my Stillwater cards"), list(BANK.of(world).cards.values())


def _unpaid_bills(world: World, t: Locale) -> Iterator[Group]:
    bills = [bill for bill in BANK.of(world).bills.values() if not bill.paid]
    yield t("every unpaid bill in Stillwater Bank"), bills


def _kind(name: str, collection: str, noun: str, again: str) -> Kind:
    return Kind(
        name, lambda world: getattr(BANK.of(world), collection).values(), lambda each: each.name, noun, again
    )


PAYEE = _kind("payee", "payees", _("the payee {}"), _("that payee"))
OFFER = _kind("kind of deposit", "offers", _('a "{}" deposit'), _("another of those"))
REWARD = _kind("reward", "rewards", _('the reward "{}"'), _("that reward"))
CARD = Kind(
    "bank card",
    lambda world: BANK.of(world).cards.values(),
    lambda card: card.name,
    _('my card "{}"'),
    again=_("that card"),
    groups=_all_cards,
)
BILL = Kind(
    "utility bill",
    lambda world: BANK.of(world).bills.values(),
    lambda bill: bill.biller,
    _("the bill from {}"),
    again=_("that bill"),
    groups=_unpaid_bills,
)
ORDER = Kind(
    "standing order",
    _orders,
    lambda order: order.name,
    _("the standing order to {}"),
    again=_("that standing order"),
)
DEPOSIT = Kind("deposit", _deposits, lambda each: each.name, _('my "{}" deposit'), _("that deposit"))
PURCHASE = Kind(
    "purchase by card",
    _purchases,
    lambda each: each.name,
    _("the purchase of {}"),
    again=_("that purchase"),
)
ACCOUNT = Option(
    {
        "everyday": _("my Everyday account"),
        "household": _("my Household account"),
        "savings": _("my Savings account"),
    }
)
PIN = Drawn(str, lambda world: BANK.of(world).pin)


def whole_amount(least: int, most: int, step: int = 1) -> Drawn:
    def draw(rng: Random) -> int:
        return rng.randrange(least, most + 1, step)

    return Drawn(int, draw, say_amount)


def say_amount(amount: int, t: Locale) -> str:
    return t.money(amount * 100).removesuffix(".00")
