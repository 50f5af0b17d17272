"""One customer's accounts at the bank. Money is in cents, and balances follow from the entries."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import new_id

AccountId = Literal["everyday", "household", "savings"]
Category = Literal[
    "groceries", "dining", "transport", "shopping", "leisure", "health", "bills", "transfers", "income"
]
BankName = Literal["stillwater", "harbor", "meridian", "oakfield"]
Reason = Literal["twice", "unknown", "amount"]
Feature = Literal["online", "abroad", "contactless"]

PIN_LENGTH, PIN_TRIES = 6, 3
CODE_FROM = 500_00
DAILY_LIMITS = (500_00, 20_000_00)
CARD_LIMITS = (100_00, 10_000_00)
LAST_ORDER_DAY = 28
# The ids of the texts that bring codes. They are used in turn, so that a pattern can name them all.
CODE_TEXTS = ("bank-code-0", "bank-code-1", "bank-code-2")


@dataclass
class Account:
    id: AccountId
    name: str
    number: str
    opening: int = 0


@dataclass
class Entry:
    """`number` is that of the other party's account, and `receipt` that of a purchase by card."""

    id: str
    account_id: AccountId
    at: datetime.datetime
    party: str
    cents: int
    category: Category
    reference: str = ""
    number: str = ""
    receipt: str = ""
    dispute: Reason | None = None

    set_by_app = ("at",)


@dataclass
class Payee:
    id: str
    name: str
    bank: BankName
    number: str
    favourite: bool = False


@dataclass
class StandingOrder:
    id: str
    payee_id: str
    account_id: AccountId
    cents: int
    day: int  # of each month
    reference: str = ""
    paused: bool = False


@dataclass
class Card:
    id: str
    name: str
    number: str
    limit: int  # for a day
    frozen: bool = False
    online: bool = True
    abroad: bool = False
    contactless: bool = True


@dataclass(frozen=True)
class Offer:
    """A kind of deposit."""

    id: str
    name: str
    months: int
    rate: int  # in hundredths of a percent, for a year
    minimum: int
    is_breakable: bool


@dataclass
class Deposit:
    id: str
    offer_id: str
    cents: int
    opened: datetime.date
    renews: bool = False


@dataclass
class Bill:
    id: str
    name: str
    symbol: str
    biller: str
    cents: int
    due: datetime.date
    paid: bool = False


@dataclass
class Letter:
    id: str
    title: str
    body: str
    at: datetime.datetime
    read: bool = True


@dataclass
class Reward:
    id: str
    name: str
    points: int
    claimed: bool = False


@dataclass
class Code:
    """What confirms a large transfer. Nobody can know the `digits` until they have been texted."""

    digits: str
    texted: int = 0  # how many have been
    expires: datetime.datetime | None = None


@dataclass
class Customer:
    pin: str
    code: Code
    earned_points: int
    daily_limit: int = 3000_00
    wrong_tries: int = 0
    locked_until: datetime.datetime | None = None
    accounts: dict[str, Account] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    payees: dict[str, Payee] = field(default_factory=dict)
    orders: dict[str, StandingOrder] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)
    deposits: dict[str, Deposit] = field(default_factory=dict)
    bills: dict[str, Bill] = field(default_factory=dict)
    letters: dict[str, Letter] = field(default_factory=dict)
    rewards: dict[str, Reward] = field(default_factory=dict)

    def balance(self, account_id: str) -> int:
        booked = sum(entry.cents for entry in self.entries.values() if entry.account_id == account_id)
        return self.accounts[account_id].opening + booked

    @property
    def points(self) -> int:
        return self.earned_points - sum(each.points for each in self.rewards.values() if each.claimed)

    def sent_on(self, day: datetime.date) -> int:
        """What counts towards the daily limit."""
        paid = (each for each in self.entries.values() if each.number and each.cents < 0)
        return -sum(each.cents for each in paid if each.at.date() == day)

    def book(
        self,
        account_id: AccountId,
        at: datetime.datetime,
        party: str,
        cents: int,
        category: Category,
        reference: str = "",
        number: str = "",
        receipt: str = "",
    ) -> Entry:
        key = new_id(self.entries, account_id, cents, number, receipt)
        self.entries[key] = Entry(key, account_id, at, party, cents, category, reference, number, receipt)
        return self.entries[key]

    def add_payee(self, name: str, bank: BankName, number: str) -> Payee:
        payee = Payee(new_id(self.payees, number), name, bank, number)
        self.payees[payee.id] = payee
        return payee

    def add_order(
        self, payee_id: str, account_id: AccountId, cents: int, day: int, reference: str
    ) -> StandingOrder:
        order = StandingOrder(
            new_id(self.orders, "order", payee_id), payee_id, account_id, cents, day, reference
        )
        self.orders[order.id] = order
        return order

    def add_letter(self, title: str, body: str, at: datetime.datetime, read: bool = True) -> Letter:
        letter = Letter(new_id(self.letters, "letter", len(self.letters)), title, body, at, read)
        self.letters[letter.id] = letter
        return letter


def months_after(day: datetime.date, months: int) -> datetime.date:
    """On the same day of the month, or the 28th if that is later."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return datetime.date(year, month + 1, min(day.day, LAST_ORDER_DAY))
