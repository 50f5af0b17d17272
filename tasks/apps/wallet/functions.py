"""What a user can do with their wallet. Arguments are in dollars or yuan, and results in cents."""

import datetime
import re
import unicodedata
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from gui_gym.apps import Day, Refused, World, require
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.wallet import WALLET, ledger
from gui_gym.tasks.apps.wallet.state import BALANCE, Bill, Category, Expense, Kind, Request

HISTORY = datetime.timedelta(730)

Amount = Annotated[str, Field(description='Such as "12.50": above 0 and below a million, in whole cents.')]
Month = Annotated[str, Field(pattern=r"^(20\d\d-(0[1-9]|1[0-2]))?$", description='Such as "2026-02".')]
Text = Annotated[str, Field(max_length=80)]

_AMOUNT = re.compile(r"[$¥]?\s*((?:\d{1,3},\d{3}|\d{1,6})(?:\.\d{0,2}0*)?|\.\d\d?)\s*元?", re.ASCII)


def as_cents(amount: str) -> int:
    """0 for a text that is no amount."""
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", amount).strip())
    return int(Decimal(match[1].replace(",", "")) * 100) if match else 0


def as_amount(cents: int) -> str:
    """As a person types it."""
    return f"{cents / 100:.2f}"


@WALLET.function
def overview(world: World) -> dict[str, Any]:
    """The balance and the monthly budgets in cents, and the cards."""
    wallet = WALLET.of(world)
    return {"balance": wallet.balance, "budgets": wallet.budgets, "cards": list(ledger.cards(world).values())}


@WALLET.function
def activity(
    world: World, text: str = "", month: Month = "", category: Kind | None = None
) -> list[ledger.Entry]:
    """Expenses, payments and charges to cards whose title or detail holds the text, newest first."""
    return [
        entry
        for entry in ledger.entries(world)
        if category in (None, entry.category)
        and entry.day.isoformat().startswith(month)
        and text.casefold() in f"{entry.title}\n{entry.detail}".casefold()
    ]


@WALLET.function
def save_expense(
    world: World,
    merchant: Text,
    amount: Amount,
    category: Category | None,
    day: Day | None = None,
    expense_id: str = "",
) -> str:
    """Note an expense of the last two years or, given its id, change one. Returns the id.

    With no day, a new expense is today's and an old one keeps its day.
    """
    wallet, t, today = WALLET.of(world), world.t, world.now.date()
    day = day or (wallet.expenses[expense_id].day if expense_id else today)
    cents = _cents(world, amount)
    require(merchant, t("Enter the merchant."))
    require(today - HISTORY <= day <= today, t("Choose a day in the last two years."))
    if category is None:
        raise Refused(t("Choose a category."))
    if not expense_id:
        return wallet.add_expense(merchant, cents, category, day).id
    wallet.expenses[expense_id] = Expense(wallet.expenses[expense_id].id, merchant, cents, category, day)
    return expense_id


@WALLET.function
def delete_expense(world: World, expense_id: str) -> None:
    """Delete an expense. Payments and charges to cards cannot be deleted."""
    del WALLET.of(world).expenses[expense_id]


@WALLET.function
def set_budget(world: World, category: Category, amount: Amount) -> None:
    """Set the monthly budget of a category."""
    WALLET.of(world).budgets[category] = _cents(world, amount)


@WALLET.function
def remove_budget(world: World, category: Category) -> None:
    """Leave a category without a budget."""
    del WALLET.of(world).budgets[category]


@WALLET.function
def freeze_card(world: World, card_id: str, frozen: bool = True) -> None:
    """Stop this wallet's payments with a card, or allow them again."""
    wallet, card = WALLET.of(world), ledger.cards(world)[card_id]
    if frozen:
        wallet.frozen[card.id] = True
    else:
        wallet.frozen.pop(card.id, None)


@WALLET.sensitive("payment")
def send_money(world: World, contact_id: str, amount: Amount, note: Text = "", source: str = BALANCE) -> str:
    """Pay one of Contacts who has a mobile number, from "balance" or a card's id. It cannot be undone."""
    contact = CONTACTS.of(world).contacts[contact_id]
    require(contact.mobile, world.t("That contact has no mobile number."))
    return _pay(world, contact.name, _cents(world, amount), source, note)


@WALLET.function
def list_requests(world: World) -> list[Request]:
    """Requests for money that wait for an answer."""
    return WALLET.of(world).open_requests()


@WALLET.sensitive("payment")
def pay_request(world: World, request_id: str, source: str = BALANCE) -> str:
    """Pay a request from "balance" or a card's id. It cannot be undone."""
    request = _waiting(world, request_id)
    return _pay(world, request.person, request.cents, source, request.reason, request.id)


@WALLET.function
def decline_request(world: World, request_id: str) -> None:
    """Turn a request down. It cannot be undone."""
    _waiting(world, request_id).declined = True


@WALLET.function
def list_bills(world: World) -> list[Bill]:
    """Unpaid bills, by the day they are due."""
    return WALLET.of(world).unpaid_bills()


@WALLET.sensitive("payment")
def pay_bill(world: World, bill_id: str, source: str = BALANCE) -> str:
    """Pay a bill from "balance" or a card's id. It cannot be undone."""
    wallet = WALLET.of(world)
    bill = wallet.bills[bill_id]
    require(not wallet.payment_for(bill.id), world.t("That bill is paid."))
    return _pay(world, bill.biller, bill.cents, source, settles=bill.id)


def _cents(world: World, amount: str) -> int:
    cents = as_cents(amount)
    require(cents, world.t("Enter an amount from 0.01 to 999,999.99."))
    return cents


def _waiting(world: World, request_id: str) -> Request:
    wallet = WALLET.of(world)
    request = wallet.requests[request_id]
    require(request in wallet.open_requests(), world.t("That request has been answered."))
    return request


def _pay(world: World, payee: str, cents: int, source: str, note: str = "", settles: str = "") -> str:
    wallet, t = WALLET.of(world), world.t
    if source == BALANCE:
        require(cents <= wallet.balance, t("Your balance is too low."))
    else:
        require(not ledger.cards(world)[source].frozen, t("That card is frozen."))
    return wallet.pay(payee, cents, source, world.now, note, settles).id
