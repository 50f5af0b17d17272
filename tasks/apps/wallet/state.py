"""A wallet. Money is in cents. Cards and what they were charged are not stored: see `ledger.py`."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import _, new_id

Category = Literal[
    "groceries", "dining", "transport", "shopping", "entertainment", "health", "travel", "bills"
]
Kind = Literal[Category, "transfers"]

BALANCE = "balance"  # as the source of a payment, in place of a card's id

# The icon of each, its hue, and its name.
KINDS: dict[Kind, tuple[str, int, str]] = {
    "groceries": ("shopping-basket", 145, _("Groceries")),
    "dining": ("utensils", 50, _("Dining")),
    "transport": ("bus", 240, _("Transport")),
    "shopping": ("shopping-bag", 340, _("Shopping")),
    "entertainment": ("ticket", 300, _("Entertainment")),
    "health": ("heart-pulse", 20, _("Health")),
    "travel": ("plane", 205, _("Travel")),
    "bills": ("receipt-text", 95, _("Bills", "state")),
    "transfers": ("arrow-up-right", 175, _("Transfers")),
}


@dataclass
class Expense:
    """What the user has noted down. It moves no money."""

    id: str
    merchant: str
    cents: int
    category: Category
    day: datetime.date

    @property
    def title(self) -> str:
        """The planner searches for a record by this."""
        return self.merchant


@dataclass
class Payment:
    """Money that has left. `settles` is the id of a request or a bill, if it paid one."""

    id: str
    payee: str
    cents: int
    source: str
    at: datetime.datetime
    note: str = ""
    settles: str = ""

    set_by_app = ("at",)


@dataclass
class Request:
    id: str
    person: str
    cents: int
    reason: str
    at: datetime.datetime
    declined: bool = False


@dataclass
class Bill:
    id: str
    biller: str
    cents: int
    due: datetime.date


@dataclass
class Wallet:
    """The balance and what is still to pay follow from `payments`, so that a payment is one change."""

    deposited: int = 0
    expenses: dict[str, Expense] = field(default_factory=dict)
    payments: dict[str, Payment] = field(default_factory=dict)
    requests: dict[str, Request] = field(default_factory=dict)
    bills: dict[str, Bill] = field(default_factory=dict)
    budgets: dict[Category, int] = field(default_factory=dict)  # for each month
    frozen: dict[str, bool] = field(default_factory=dict)  # a set of card ids whose members show in a diff
    # The travel app keeps no date of purchase. These are the dates of the bookings that it starts with.
    booked_on: dict[str, datetime.date] = field(default_factory=dict)

    @property
    def balance(self) -> int:
        return self.deposited - sum(paid.cents for paid in self.payments.values() if paid.source == BALANCE)

    def payment_for(self, key: str) -> Payment | None:
        return next((payment for payment in self.payments.values() if payment.settles == key), None)

    def open_requests(self) -> list[Request]:
        """Newest first."""
        waiting = [
            each for each in self.requests.values() if not (each.declined or self.payment_for(each.id))
        ]
        return sorted(waiting, key=lambda request: request.at, reverse=True)

    def unpaid_bills(self) -> list[Bill]:
        """The first that is due comes first."""
        unpaid = [bill for bill in self.bills.values() if not self.payment_for(bill.id)]
        return sorted(unpaid, key=lambda bill: bill.due)

    def add_expense(self, merchant: str, cents: int, category: Category, day: datetime.date) -> Expense:
        """Tasks put records in with this and the next two."""
        expense = Expense(new_id(self.expenses, merchant, day), merchant, cents, category, day)
        self.expenses[expense.id] = expense
        return expense

    def add_request(self, person: str, cents: int, reason: str, at: datetime.datetime) -> Request:
        request = Request(new_id({*self.requests, *self.bills}, person, reason), person, cents, reason, at)
        self.requests[request.id] = request
        return request

    def add_bill(self, biller: str, cents: int, due: datetime.date) -> Bill:
        bill = Bill(new_id({*self.requests, *self.bills}, biller, due), biller, cents, due)
        self.bills[bill.id] = bill
        return bill

    def pay(
        self, payee: str, cents: int, source: str, at: datetime.datetime, note: str = "", settles: str = ""
    ) -> Payment:
        payment = Payment(new_id(self.payments, payee, at), payee, cents, source, at, note, settles)
        self.payments[payment.id] = payment
        return payment
