"""The wallet of a hard world: ten months of spending, so that a month's name still means one month."""

import datetime
from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier, pairs, pieces
from gui_gym.tasks.apps.wallet import WALLET
from gui_gym.tasks.apps.wallet.content import MERCHANTS, REASONS, an_amount
from gui_gym.tasks.apps.wallet.state import BALANCE, Category

_DECLINED = _("Payment declined: the bank did not respond. Nothing was charged.")
MISHAPS = dict.fromkeys(("send_money", "pay_bill", "pay_request"), _DECLINED)

# With a place before it, each is a merchant with a name like a seeded one.
_TRADES: dict[Category, str] = {
    "groceries": _("Butcher|Fruit Stall"),
    "dining": _("Bistro|Tea Room"),
    "transport": _("Car Park"),
    "shopping": _("Stationers"),
    "entertainment": _("Arcade"),
    "health": _("Physio"),
}
_PLACES = _("Fernhill|Lakemont|Starling")
_BILLERS = _("Westbrook Gas|Westbrook Waste|Larchline TV|Larkfield Insurance")
_DAYS, _EXPENSES, _MONTHS_OF_BILLS = 290, 380, 7


def harden(world: World, rng: Random) -> None:
    wallet, balance = WALLET.of(world), WALLET.of(world).balance
    _add_expenses(world, rng)
    _add_bills(world, rng)
    _add_transfers(world, rng)
    wallet.budgets = {category: cents * 2 for category, cents in wallet.budgets.items()}
    wallet.deposited += balance - wallet.balance


def _add_expenses(world: World, rng: Random) -> None:
    """A merchant and a day name one expense, and each merchant keeps to one category."""
    wallet, t, today = WALLET.of(world), world.t, world.now.date()
    merchants = [(t(name), category) for category, (*_range, names) in MERCHANTS.items() for name in names]
    merchants += [
        (t("{place} {trade}", place=place, trade=trade), category)
        for category, trades in _TRADES.items()
        for trade in pieces(t, trades)
        for place in rng.sample(pieces(t, _PLACES), 2)
    ]
    taken = {(expense.merchant, expense.day) for expense in wallet.expenses.values()}
    for (merchant, category), age in pairs(rng, _EXPENSES, merchants, range(1, _DAYS)):
        if (merchant, day := today - datetime.timedelta(age)) not in taken:
            wallet.add_expense(merchant, an_amount(rng, t, *MERCHANTS[category][:2]), category, day)


def _add_bills(world: World, rng: Random) -> None:
    """Each biller has one that is unpaid, and a paid one every four weeks before it."""
    wallet, t, today = WALLET.of(world), world.t, world.now.date()
    known = {(bill.biller, bill.due) for bill in wallet.bills.values()}
    for biller, days in zip(pieces(t, _BILLERS), rng.sample(range(19, 28), 4), strict=True):
        wallet.add_bill(biller, an_amount(rng, t, 25, 95), today + datetime.timedelta(days))
    for unpaid in wallet.unpaid_bills():
        for due in (unpaid.due - datetime.timedelta(28 * months) for months in range(1, _MONTHS_OF_BILLS)):
            if (unpaid.biller, due) not in known:
                bill = wallet.add_bill(unpaid.biller, an_amount(rng, t, 25, 95), due)
                at = datetime.datetime.combine(due, datetime.time(19)) - datetime.timedelta(2)
                wallet.pay(bill.biller, bill.cents, BALANCE, at, settles=bill.id)


def _add_transfers(world: World, rng: Random) -> None:
    """Half of them began as requests, all of which have been answered."""
    wallet, t = WALLET.of(world), world.t
    names = [person.name for person in (*people.friends(t), *rng.sample(people.crowd(t), 12))]
    drawn = pairs(rng, 50, names, [*map(t, REASONS)])
    for (name, reason), at in zip(drawn, earlier(rng, world.now, len(drawn), range(12, _DAYS)), strict=True):
        cents = an_amount(rng, t, 8, 60)
        request = wallet.add_request(name, cents, reason, at) if rng.random() < 0.5 else None
        if request and rng.random() < 0.25:
            request.declined = True
        else:
            wallet.pay(name, cents, BALANCE, at, reason, request.id if request else "")
