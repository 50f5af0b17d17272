"""The records and values of the wallet that generated tasks name."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Option, World, _
from gui_gym.apps.values import Group, given
from gui_gym.tasks.apps.wallet import WALLET, ledger
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.state import KINDS, Category, Expense


@dataclass(frozen=True)
class Logged:
    """An expense, which its merchant and its day name together."""

    title: str
    record: Expense

    @property
    def id(self) -> str:
        return self.record.id


def cents_of(amount: Decimal) -> int:
    return int(amount * 100)


def money(cents: Callable[..., int]) -> Drawn:
    """In dollars or yuan, as a file holds it."""
    return Drawn(
        Decimal,
        lambda world, **known: Decimal(as_amount(given(cents, world, known))),
        lambda amount, t: t.money(cents_of(amount)).removesuffix(".00"),
    )


def _title(t: Locale, merchant: str, day: datetime.date) -> str:
    return t("{merchant} on {day}", merchant=merchant, day=t.date(day))


def _expenses(world: World, t: Locale) -> list[Logged]:
    return [Logged(_title(t, each.merchant, each.day), each) for each in WALLET.of(world).expenses.values()]


def _expense_groups(world: World, t: Locale) -> Iterator[Group]:
    logged = _expenses(world, t)
    for merchant in dict.fromkeys(each.record.merchant for each in logged):
        phrase = t("every expense at {merchant}", merchant=merchant)
        yield phrase, [each for each in logged if each.record.merchant == merchant]


def _card_groups(world: World, t: Locale) -> Iterator[Group]:
    cards = list(ledger.cards(world).values())
    for name in dict.fromkeys(card.name for card in cards):
        yield t("each of my {name} cards", name=name), [card for card in cards if card.name == name]


def _bill_groups(world: World, t: Locale) -> Iterator[Group]:
    bills = WALLET.of(world).unpaid_bills()
    for last in bills:
        day = t.date(last.due)
        phrase = t("every unpaid bill that is due on or before {day}", day=day)
        yield phrase, [bill for bill in bills if bill.due <= last.due]


def _request_groups(world: World, t: Locale) -> Iterator[Group]:
    requests = WALLET.of(world).open_requests()
    for dollars in range(15, 60, 5):
        said = t.money(limit := dollars * t(100, 500)).removesuffix(".00")
        over = t("every open money request for more than {said}", said=said)
        under = t("every open money request for less than {said}", said=said)
        yield over, [request for request in requests if request.cents > limit]
        yield under, [request for request in requests if request.cents < limit]


class _Categories(Option):
    def spell(self, value: Category, t: Locale) -> str:
        """Some languages put it in quotes."""
        return t("{category}", category=super().spell(value, t))


CATEGORY = _Categories({key: KINDS[key][2] for key in get_args(Category)})
EXPENSE = Kind(
    "logged expense",
    _expenses,
    lambda expense: expense.title,
    _("the expense at {}"),
    again=_("that expense"),
    groups=_expense_groups,
)
CARD = Kind(
    "card's last four digits",
    lambda world: ledger.cards(world).values(),
    lambda card: card.last_four,
    _("the card ending in {}"),
    again=_("that card"),
    groups=_card_groups,
)
BILL = Kind(
    "biller",
    lambda world: WALLET.of(world).unpaid_bills(),
    lambda bill: bill.biller,
    _("the unpaid {} bill"),
    again=_("that bill"),
    groups=_bill_groups,
)
REQUEST = Kind(
    "person who requests money",
    lambda world: WALLET.of(world).open_requests(),
    lambda request: request.person,
    _("the money request from {}"),
    again=_("that request"),
    groups=_request_groups,
)
