"""The records and values of the wallet that generated tasks name."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.values import Drawn, Group, Kind, Option, given
from gui_gym.tasks.wallet import ledger, moves
from gui_gym.tasks.wallet.app import WALLET
from gui_gym.tasks.wallet.state import KINDS, Bill, Category, Expense, Request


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
        lambda world, **known: Decimal(moves.typed(given(cents, world, known))),
        lambda amount, t: t.money(cents_of(amount)).removesuffix(".00"),
    )


def _title(t: Locale, merchant: str, day: datetime.date) -> str:
    return t(f"{merchant} on {t.date(day)}", f"{t.date(day)}在{merchant}")


def _expenses(world: World, t: Locale) -> list[Logged]:
    return [Logged(_title(t, each.merchant, each.day), each) for each in WALLET.of(world).expenses.values()]


def _expense_groups(world: World, t: Locale) -> Iterator[Group]:
    logged = _expenses(world, t)
    for merchant in dict.fromkeys(each.record.merchant for each in logged):
        phrase = t(f"every expense at {merchant}", f"在{merchant}的每一笔支出")
        yield phrase, [each for each in logged if each.record.merchant == merchant]


def _card_groups(world: World, t: Locale) -> Iterator[Group]:
    cards = list(ledger.cards(world).values())
    for name in dict.fromkeys(card.name for card in cards):
        yield (
            t(f"each of my {name} cards", f"{name}的每一张卡"),
            [card for card in cards if card.name == name],
        )


def _bill_groups(world: World, t: Locale) -> Iterator[Group]:
    bills = WALLET.of(world).unpaid_bills()
    for last in bills:
        day = t.date(last.due)
        phrase = t(f"every unpaid bill that is due on or before {day}", f"{day}及之前到期的每一笔待缴账单")
        yield phrase, [bill for bill in bills if bill.due <= last.due]


def _request_groups(world: World, t: Locale) -> Iterator[Group]:
    requests = WALLET.of(world).open_requests()
    for dollars in range(15, 60, 5):
        said = t.money(limit := dollars * t(100, 500)).removesuffix(".00")
        over = t(f"every open money request for more than {said}", f"每个金额超过 {said} 的待处理收款请求")
        under = t(f"every open money request for less than {said}", f"每个金额低于 {said} 的待处理收款请求")
        yield over, [request for request in requests if request.cents > limit]
        yield under, [request for request in requests if request.cents < limit]


def _open_expense(screen: PhoneScreen, t: Locale, expense: Logged) -> Moves:
    yield from moves.search(screen, t, expense.record.merchant)
    yield from moves.tap_entry(screen, t, expense.record.merchant, expense.record.day)


def _open_card(screen: PhoneScreen, t: Locale, card: ledger.Card) -> Moves:
    yield from moves.open_tab(screen, t, "cards")
    yield from screen.click(card.label)


def _open_bill(screen: PhoneScreen, t: Locale, bill: Bill) -> Moves:
    yield from moves.open_bills(screen, t)
    yield from screen.click(bill.biller, css=".unpaid")


def _open_request(screen: PhoneScreen, t: Locale, request: Request) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from screen.click(request.person, css=".request")


CATEGORY = Option({key: (KINDS[key][2], f"“{KINDS[key][3]}”") for key in get_args(Category)})
EXPENSE = Kind(
    "logged expense",
    _expenses,
    lambda expense: expense.title,
    ("the expense at {}", "{}的那笔支出"),
    again=("that expense", "这笔支出"),
    open=_open_expense,
    groups=_expense_groups,
)
CARD = Kind(
    "card's last four digits",
    lambda world: ledger.cards(world).values(),
    lambda card: card.last_four,
    ("the card ending in {}", "尾号 {} 的卡"),
    again=("that card", "这张卡"),
    open=_open_card,
    groups=_card_groups,
)
BILL = Kind(
    "biller",
    lambda world: WALLET.of(world).unpaid_bills(),
    lambda bill: bill.biller,
    ("the unpaid {} bill", "{}的待缴账单"),
    again=("that bill", "这笔账单"),
    open=_open_bill,
    groups=_bill_groups,
)
REQUEST = Kind(
    "person who requests money",
    lambda world: WALLET.of(world).open_requests(),
    lambda request: request.person,
    ("the money request from {}", "{}的收款请求"),
    again=("that request", "这个收款请求"),
    open=_open_request,
    groups=_request_groups,
)
