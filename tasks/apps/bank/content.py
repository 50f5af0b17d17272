"""A seeded customer, with six months of entries."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import colleagues, friends
from gui_gym.tasks.apps.bank.state import (
    Account,
    Bill,
    Card,
    Category,
    Code,
    Customer,
    Deposit,
    Offer,
    Payee,
    Reward,
    months_after,
)
from gui_gym.tasks.apps.bank.words import ACCOUNTS, BANKS, MERCHANTS

MONTHS = 6

# Each with its reference, and about what it gets each month.
_CREDITORS = (
    (_("Elmcourt Lettings"), _("Rent"), 1150),
    (_("Tidal Fitness"), _("Membership"), 45),
    (_("Shelterwell Insurance"), _("Premium"), 70),
    (_("Riverside Choir"), _("Dues"), 20),
)
_BILLS = (
    ("power", _("Electricity"), "zap", _("Voltvale Energy")),
    ("water", _("Water"), "droplets", _("Clearbrook Water")),
    ("gas", _("Gas"), "flame", _("Hearthline Gas")),
    ("internet", _("Broadband"), "wifi", _("Fibrefinch")),
)
# Each with its months, and the least that it takes.
_OFFERS = (
    (_("Brook 3"), 3, 100),
    (_("Brook 6"), 6, 100),
    (_("Cove 6"), 6, 500),
    (_("Cove 6 Plus"), 6, 5000),
    (_("Anchor 6"), 6, 500),
    (_("Lake 12"), 12, 500),
    (_("Anchor 12"), 12, 1000),
    (_("Deep 24"), 24, 2000),
)
_CARDS = (_("Everyday Debit"), _("Household Debit"), _("Voyager Card"))
_REWARDS = {
    "coffee": _("Coffee voucher"),
    "pizza": _("Pizza voucher"),
    "cake": _("Birthday cake"),
    "sushi": _("Sushi for two"),
}
_LETTERS = (
    (
        _("Large transfers take a code"),
        _("We text you a code for each large transfer. It works once, and only for a short time."),
    ),
    (
        _("Keep your PIN to yourself"),
        _("We never ask for your PIN by text or by phone. Three wrong tries lock it for half an hour."),
    ),
    (
        _("Your statement is ready"),
        _("Last month's entries are under Statements."),
    ),
    (
        _("New rates for deposits"),
        _("Deposits that are open keep their rate until they mature."),
    ),
)


def a_number(rng: Random, digits: int) -> str:
    return str(rng.randrange(10 ** (digits - 1), 10**digits))


def a_moment(rng: Random, day: datetime.date) -> datetime.datetime:
    return datetime.datetime.combine(day, datetime.time(rng.randint(8, 21), rng.randrange(60)))


def add_payee(customer: Customer, rng: Random, name: str) -> Payee:
    """No two payees' numbers end in the same four digits."""
    endings = {payee.number[-4:] for payee in customer.payees.values()}
    while (number := a_number(rng, 8))[-4:] in endings:
        pass
    return customer.add_payee(name, rng.choice(list(BANKS)), number)


def add_purchases(customer: Customer, rng: Random, t: Locale, today: datetime.date, count: int) -> None:
    days = (today - months_after(today.replace(day=1), 1 - MONTHS)).days
    merchants: list[tuple[Category, str]] = [
        (key, name) for key, names in MERCHANTS.items() for name in t(names).split("|")
    ]
    for receipt in rng.sample(range(10**6, 5 * 10**6), count):
        category, name = rng.choice(merchants)
        at = a_moment(rng, today - datetime.timedelta(rng.randint(1, days)))
        cents = rng.randrange(3_00, 20_00 if category == "transport" else 70_00)
        is_shared = category == "groceries" and rng.random() < 0.5
        customer.book(
            "household" if is_shared else "everyday", at, name, -cents, category, receipt=str(receipt)
        )


def settle(customer: Customer, rng: Random) -> None:
    """Choose the opening balances so that today's are enough for any task."""
    for account, least in zip(customer.accounts.values(), (4000_00, 2000_00, 12_000_00), strict=True):
        account.opening += rng.randrange(least, least * 3 // 2) - customer.balance(account.id)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Customer:
    customer, today = (
        Customer(a_number(rng, 6), Code(a_number(rng, 6)), rng.randrange(5200, 9000, 10)),
        now.date(),
    )
    customer.accounts = {key: Account(key, t(name), a_number(rng, 8)) for key, name in ACCOUNTS.items()}
    people = [add_payee(customer, rng, each.name) for each in (*friends(t)[:6], *colleagues(t)[:4])]
    for payee in rng.sample(people, 4):
        payee.favourite = True
        at = a_moment(rng, today - datetime.timedelta(rng.randint(2, 60)))
        customer.book(
            "everyday", at, payee.name, -rng.randrange(10_00, 90_00, 50), "transfers", number=payee.number
        )
    for name, reference, about in _CREDITORS:
        cents = about * rng.randrange(90, 115)
        customer.add_order(
            add_payee(customer, rng, t(name)).id, "household", cents, rng.randint(1, 27), t(reference)
        )
    _add_months(customer, rng, t, today)
    add_purchases(customer, rng, t, today, 84)
    rng.choice(list(customer.orders.values())[1:]).paused = True
    max(
        (each for each in customer.entries.values() if each.receipt), key=lambda each: each.at
    ).dispute = "amount"
    _add_products(customer, rng, t, today)
    for number, (title, body) in enumerate(_LETTERS):
        at = a_moment(rng, today - datetime.timedelta(40 - 11 * number))
        customer.add_letter(t(title), t(body), at, read=number < 2)
    settle(customer, rng)
    return customer


def _add_months(customer: Customer, rng: Random, t: Locale, today: datetime.date) -> None:
    """The salary and the standing orders."""
    salary = rng.randrange(3400_00, 4800_00)
    for first in (months_after(today.replace(day=1), -back) for back in range(MONTHS)):
        if first < today:
            at = a_moment(rng, first)
            customer.book("everyday", at, t("Northwind payroll"), salary, "income")
            for own, other, cents in (
                ("everyday", "household", -1500_00),
                ("household", "everyday", 1500_00),
            ):
                customer.book(
                    customer.accounts[own].id, at, customer.accounts[other].name, cents, "transfers"
                )
        for order in customer.orders.values():
            payee, at = customer.payees[order.payee_id], a_moment(rng, first.replace(day=order.day))
            if at.date() < today:
                customer.book(
                    order.account_id, at, payee.name, -order.cents, "bills", order.reference, payee.number
                )


def _add_products(customer: Customer, rng: Random, t: Locale, today: datetime.date) -> None:
    for number, name in enumerate(_CARDS):
        key, limit = f"card{number}", rng.randrange(500_00, 2500_00, 100_00)
        customer.cards[key] = Card(key, t(name), a_number(rng, 4), limit, abroad=number == 2)
    customer.cards[f"card{rng.randint(1, 2)}"].frozen = True
    for number, ((name, months, least), bonus) in enumerate(
        zip(_OFFERS, rng.sample(range(5, 95, 5), 8), strict=True)
    ):
        key, is_breakable = f"offer{number}", number not in (4, 6, 7)
        customer.offers[key] = Offer(
            key, t(name), months, 150 + 6 * months + bonus, least * 100, is_breakable
        )
    for number in (1, 5, 6):
        opened, key = today - datetime.timedelta(rng.randint(20, 150)), f"deposit{number}"
        cents = rng.randrange(1000_00, 6000_00, 100_00)
        customer.deposits[key] = Deposit(key, f"offer{number}", cents, opened, renews=rng.random() < 0.5)
    for key, name, symbol, biller in _BILLS:
        due = today + datetime.timedelta(rng.randint(2, 20))
        customer.bills[key] = Bill(key, t(name), symbol, t(biller), rng.randrange(18_00, 140_00), due)
    for key, name in _REWARDS.items():
        customer.rewards[key] = Reward(key, t(name), rng.randrange(400, 1300, 50))
