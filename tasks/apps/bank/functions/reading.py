"""What the bank shows."""

import datetime
from collections import Counter
from typing import Any, Literal

from gui_gym.apps import World
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.state import AccountId, Category, Entry, Letter, Payee


@BANK.function
def overview(world: World) -> dict[str, Any]:
    """The accounts with their balances in cents, and the standing orders, cards, deposits and so on."""
    customer = BANK.of(world)
    listed = ("orders", "cards", "offers", "deposits", "bills", "letters", "rewards")
    return {
        "accounts": [
            {"id": key, "name": each.name, "number": each.number, "balance": customer.balance(key)}
            for key, each in customer.accounts.items()
        ],
        **{name: list(getattr(customer, name).values()) for name in listed},
        "daily_limit": customer.daily_limit,
        "points": customer.points,
    }


@BANK.function
def statement(
    world: World,
    account_id: AccountId | None = None,
    month: str = "",
    category: Category | None = None,
    direction: Literal["in", "out"] | None = None,
    text: str = "",
) -> list[Entry]:
    """The entries that pass these filters, newest first. A month is written as 2026-03."""
    found = [
        entry
        for entry in BANK.of(world).entries.values()
        if account_id in (None, entry.account_id)
        and category in (None, entry.category)
        and direction in (None, "in" if entry.cents > 0 else "out")
        and (not month or month == month_of(entry.at))
        and text.casefold() in f"{entry.party} {entry.reference}".casefold()
    ]
    return sorted(found, key=lambda entry: entry.at)[::-1]


@BANK.function
def spending(world: World, month: str) -> dict[Category, int]:
    """In cents, what all accounts spent on each category in a month such as 2026-03, less refunds."""
    totals = Counter[Category]()
    for entry in statement(world, month=month):
        if entry.category not in ("transfers", "income"):
            totals[entry.category] -= entry.cents
    return {category: cents for category, cents in totals.most_common() if cents > 0}


@BANK.function
def list_payees(world: World, text: str = "") -> list[Payee]:
    """The payees whose name or account number holds the text. Favourites come first."""
    found = (
        each
        for each in BANK.of(world).payees.values()
        if text.casefold() in f"{each.name} {each.number}".casefold()
    )
    return sorted(found, key=lambda payee: (not payee.favourite, payee.name))


@BANK.function
def read_letter(world: World, letter_id: str) -> Letter:
    """Open a letter in the inbox."""
    letter = BANK.of(world).letters[letter_id]
    letter.read = True
    return letter


def month_of(day: datetime.date) -> str:
    return f"{day.year}-{day.month:02}"
