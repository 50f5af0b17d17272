"""Questions on balances, statements and the charts."""

import datetime
from decimal import Decimal
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, answer, look, task
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.content import MONTHS, a_moment, a_number
from gui_gym.tasks.apps.bank.functions.reading import month_of, spending, statement
from gui_gym.tasks.apps.bank.picks import a_past_month
from gui_gym.tasks.apps.bank.state import Category
from gui_gym.tasks.apps.bank.words import CATEGORIES, MERCHANTS

_AMOUNT = _("the amount")


def an_account(state: World, rng: Random, t: Locale) -> Params:
    account = rng.choice(list(BANK.of(state).accounts.values()))
    cents = BANK.of(state).balance(account.id)
    return {"ending": account.number[-4:], "cents": cents, "money": t.money(cents)}


BALANCE = task(
    "android/bank/balance",
    _("What is the balance of my Stillwater account that ends in {ending}?"),
    params=an_account,
    steps=[look("bank:/", "{money}"), answer(lambda cents: Decimal(cents) / 100, _AMOUNT, says="{money}")],
    max_steps=10,
    tags=["easy", "question"],
    split="test",
)


def a_merchant(state: World, rng: Random, t: Locale) -> Params:
    first = a_past_month(state, rng.randint(1, 4))
    category: Category = rng.choice(("groceries", "dining"))
    party, alike = rng.sample(t(MERCHANTS[category]).split("|")[:2], 2)
    purchases = [(name, rng.randrange(8_00, 60_00)) for name in (party, party, alike, party)]
    old = statement(state, month=month_of(first), text=party)
    cents = sum(cents for name, cents in purchases if name == party) - sum(entry.cents for entry in old)
    when = {"first": first, "month": month_of(first), "month_name": t.month(first)}
    return {
        "party": party,
        "category": category,
        "purchases": purchases,
        "cents": cents,
        "money": t.money(cents),
        **when,
    }


def book_the_purchases(
    state: World, rng: Random, purchases: list[tuple[str, int]], category: Category, first: datetime.date
) -> None:
    for number, (name, cents) in enumerate(purchases):
        at, account = (
            a_moment(rng, first.replace(day=rng.randint(1, 28))),
            ("everyday", "household")[number % 2],
        )
        BANK.of(state).book(
            BANK.of(state).accounts[account].id, at, name, -cents, category, receipt=f"9{a_number(rng, 6)}"
        )


SPENT_AT = task(
    "android/bank/spent-at",
    _("How much did I spend at {party} in {month_name}, over all my Stillwater accounts?"),
    params=a_merchant,
    setup=book_the_purchases,
    steps=[
        look("bank:/statement", "{money}", search="{party}", month="{month}"),
        answer(lambda cents: Decimal(cents) / 100, _AMOUNT, says="{money}"),
    ],
    max_steps=22,
    tags=["medium", "question"],
    split="train",
)


def a_peak(state: World, rng: Random, t: Locale) -> Params:
    category, firsts = rng.choice(list(MERCHANTS)), [a_past_month(state, back) for back in range(MONTHS)]
    first = rng.choice(firsts[1:])
    totals = {each: spending(state, month_of(each)).get(category, 0) for each in firsts}
    cents = max(totals.values()) * 112 // 100 + rng.randrange(3_00, 9_00)
    purchases = [(t(MERCHANTS[category]).split("|")[0], cents - totals[first])]
    named = {"name": t(CATEGORIES[category][0]), "month": month_of(first), "money": t.money(cents)}
    return {"category": category, "first": first, "purchases": purchases, "cents": cents, **named}


PEAK_MONTH = task(
    "android/bank/peak-month",
    _(
        "Of the six months in Stillwater Bank's spending chart, take the one in which I spent most on "
        '"{name}". How much did I spend on it then?'
    ),
    params=a_peak,
    setup=book_the_purchases,
    steps=[
        look(
            lambda category: "bank:/trend" if category == "groceries" else f"bank:/trend?category={category}"
        ),
        look("bank:/spending?month={month}", "{money}"),
        answer(lambda cents: Decimal(cents) / 100, _AMOUNT, says="{money}"),
    ],
    max_steps=22,
    tags=["medium", "question"],
    split="test",
)
