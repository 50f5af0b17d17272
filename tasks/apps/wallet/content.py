"""Seeded expenses, budgets, requests and bills."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import friends
from gui_gym.tasks.apps.wallet.state import BALANCE, Category, Wallet

# For each category: the least and the most that a visit costs in dollars, then merchants. Some look alike.
MERCHANTS: dict[Category, tuple[int, int, tuple[str, ...]]] = {
    "groceries": (14, 85, (_("Fernhill Market"), _("Fernhill Bakery"), _("Canal Road Grocer"))),
    "dining": (6, 48, (_("Olive Street Pizza"), _("Olive Street Cafe"), _("Lantern Noodles"))),
    "transport": (3, 42, (_("Lakemont Transit"), _("Lakemont Taxi"))),
    "shopping": (9, 70, (_("Quill & Page Books"), _("Granite Hardware"))),
    "entertainment": (9, 45, (_("Starling Cinema"), _("Starling Bowling"))),
    "health": (8, 60, (_("Elm Corner Pharmacy"), _("Westbrook Pool"))),
}
REASONS = (
    _("Concert ticket"),
    _("Taxi home"),
    _("Birthday present"),
    _("Brunch"),
    _("Badminton court"),
    _("Picnic food"),
)
_BILLERS = (_("Westbrook Electric"), _("Westbrook Water"), _("Larchline Internet"), _("Larchline Mobile"))


def an_amount(rng: Random, t: Locale, least: int, most: int) -> int:
    """Cents in the language's currency, worth between so many dollars."""
    return rng.randrange(least * 100, most * 100, 2) * t(1, 5)


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Wallet:
    wallet, today = Wallet(), now.date()
    for category, (least, most, merchants) in MERCHANTS.items():
        # One visit in each stretch of days, so that every month has each category.
        stretch = 6 if category in ("groceries", "dining") else 10
        for start in range(1, 71 - stretch + 1, stretch):
            day = today - datetime.timedelta(start + rng.randrange(stretch))
            wallet.add_expense(t(rng.choice(merchants)), an_amount(rng, t, least, most), category, day)
        if category != "shopping":
            wallet.budgets[category] = (least + most) * rng.randint(13, 16) // stretch // 10 * t(1000, 5000)
    people, reasons = rng.sample(friends(t), 6), rng.sample(REASONS, 6)
    for index, (person, reason) in enumerate(zip(people, reasons, strict=True)):
        at = now - datetime.timedelta(index**2 + 1, minutes=-rng.randrange(600))
        cents = an_amount(rng, t, 8, 60)
        if index < 3:
            wallet.add_request(person.name, cents, t(reason), at)
        else:
            wallet.pay(person.name, cents, BALANCE, at, t(reason))
    for biller, days in zip(_BILLERS, rng.sample(range(2, 19), len(_BILLERS)), strict=True):
        due = now + datetime.timedelta(days)
        wallet.add_bill(t(biller), an_amount(rng, t, 25, 95), due.date())
        last = wallet.add_bill(t(biller), an_amount(rng, t, 25, 95), due.date() - datetime.timedelta(28))
        wallet.pay(last.biller, last.cents, BALANCE, due - datetime.timedelta(30), settles=last.id)
    wallet.deposited = an_amount(rng, t, 700, 1400) - wallet.balance
    return wallet
