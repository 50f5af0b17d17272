"""Keep expenses and budgets, and answer questions about them."""

import datetime
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Params, Step, World, _, answer, look, on_the_way, step, task
from gui_gym.core.translations import spellings
from gui_gym.tasks.apps.wallet import WALLET, picks, skills
from gui_gym.tasks.apps.wallet.content import MERCHANTS, an_amount
from gui_gym.tasks.apps.wallet.evidence import like, new_expenses
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.state import KINDS, Category, Expense

_THE_AMOUNT = answer(lambda cents: cents / 100, _("the amount"), says=lambda t, cents: t.money(cents))


def _described(t: Locale, merchant: str, cents: int, category: Category, day: datetime.date) -> Params:
    shown = {"amount": t.money(cents), "kind": picks.name_of_kind(t, category), "date": t.date(day)}
    return {"merchant": merchant, "cents": cents, "category": category, "day": day, **shown}


def _facts(params: Mapping[str, Any]) -> list[Any]:
    return [params[name] for name in ("merchant", "cents", "category", "day")]


def a_purchase(state: World, rng: Random, t: Locale) -> Params:
    category, (least, most, merchants) = rng.choice(list(MERCHANTS.items()))
    merchant = t(rng.choice(merchants))
    return _described(
        t, merchant, an_amount(rng, t, least, most), category, picks.a_free_day(state, rng, merchant)
    )


ADD = task(
    "android/wallet/add-expense",
    _('In Wallet, record that I spent {amount} at "{merchant}" on {date}, under {kind}.'),
    params=a_purchase,
    steps=[skills.LOG_EXPENSE(amount=as_amount)],
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_wrong_amount(state: World, rng: Random, t: Locale) -> Params:
    expense = rng.choice(picks.expenses_in(state, picks.first_day(state, 1)))
    cents = expense.cents + an_amount(rng, t, 1, 9)
    return {"id": expense.id, **_described(t, expense.merchant, cents, expense.category, expense.day)}


def amount_is_corrected(evidence: Evidence) -> bool:
    """The expense may also have been deleted and entered again."""
    old = WALLET.of(evidence.state).expenses.get(evidence.params["id"])
    successors = [*([old] if old else []), *new_expenses(evidence)]
    return len(successors) == 1 and bool(like(successors, *_facts(evidence.params)))


def a_replacement(evidence: Evidence) -> list[str]:
    """The right expense may be entered before the wrong one is deleted."""
    return [
        f"wallet.expenses[{each.id}]" for each in like(new_expenses(evidence), *_facts(evidence.params))[:1]
    ]


CORRECT = task(
    "android/wallet/correct-amount",
    _("My expense at {merchant} on {date} has the wrong amount in Wallet. It should be {amount}."),
    params=a_wrong_amount,
    steps=[step(skills.CORRECT_EXPENSE(expense="{id}", amount=as_amount), check=amount_is_corrected)],
    allowed_side_effects=["wallet.expenses[{id}]", a_replacement],
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_double_entry(state: World, rng: Random, t: Locale) -> Params:
    pairs = itertools.permutations(picks.expenses_in(state, picks.first_day(state, 1)), 2)
    expense, decoy = rng.choice([(one, other) for one, other in pairs if one.category == other.category])
    described = _described(t, expense.merchant, expense.cents, expense.category, expense.day)
    return {**described, "month": t.month(expense.day), "decoy_id": decoy.id}


def enter_it_twice(state: World, rng: Random, t: Locale, decoy_id: str, **params: Any) -> None:
    """Another merchant or day gets a true second visit, for another amount."""
    wallet = WALLET.of(state)
    wallet.add_expense(*_facts(params))
    decoy = wallet.expenses[decoy_id]
    wallet.add_expense(decoy.merchant, decoy.cents + an_amount(rng, t, 1, 4), decoy.category, decoy.day)


def one_copy_is_left(evidence: Evidence) -> bool:
    return len(like(WALLET.of(evidence.state).expenses.values(), *_facts(evidence.params))) == 1


def the_later_copy(world: World, **params: Any) -> Expense:
    return like(WALLET.of(world).expenses.values(), *_facts(params))[-1]


DELETE_DUPLICATE = task(
    "android/wallet/delete-duplicate",
    _(
        "In Wallet, one of my {kind} expenses in {month} was entered twice, "
        "with the same merchant, day and amount. Delete one of the two."
    ),
    params=a_double_entry,
    setup=enter_it_twice,
    steps=[
        look("wallet:/activity", "{date} · {kind}", month=lambda day: f"{day:%Y-%m}", category="{category}"),
        step(skills.DELETE_EXPENSE(expense=the_later_copy), check=one_copy_is_left),
    ],
    max_steps=24,
    tags=["medium"],
    split="test",
)


def a_raise(state: World, rng: Random, t: Locale) -> Params:
    category, old = rng.choice(list(WALLET.of(state).budgets.items()))
    kind, more = picks.name_of_kind(t, category), rng.randrange(15, 80, 5) * t(100, 500)
    return {"category": category, "kind": kind, "more": t.money(more), "cents": old + more}


RAISE_BUDGET = task(
    "android/wallet/raise-budget",
    _("Raise my monthly {kind} budget by {more}."),
    params=a_raise,
    steps=[look("wallet:/budgets", "{kind}"), skills.SET_BUDGET(amount=as_amount)],
    allowed_side_effects=["wallet.budgets[{category}]"],
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_regular_merchant(state: World, rng: Random, t: Locale) -> Params:
    first = picks.first_day(state, rng.randint(1, 2))
    expenses = picks.expenses_in(state, first)
    visits = Counter(expense.merchant for expense in expenses)
    merchant = rng.choice([name for name, count in visits.items() if count > 1])
    cents = sum(expense.cents for expense in expenses if expense.merchant == merchant)
    return {"merchant": merchant, "month": t.month(first), "cents": cents}


MERCHANT_TOTAL = task(
    "android/wallet/merchant-total",
    _("According to Wallet, how much did I spend at {merchant} in {month} in all?"),
    params=a_regular_merchant,
    steps=[look("wallet:/search", search="{merchant}"), _THE_AMOUNT],
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)


def one_budget_too_low(state: World, rng: Random, t: Locale) -> Params:
    first, unit = picks.first_day(state, 1), t(500, 2500)
    expenses = picks.expenses_in(state, first)
    spent = {
        key: sum(each.cents for each in expenses if each.category == key) for key in WALLET.of(state).budgets
    }
    over = rng.choice([key for key, cents in spent.items() if cents > 3 * unit])
    budgets = {key: (cents // unit + rng.randint(1, 9)) * unit for key, cents in spent.items()}
    budgets[over] = (spent[over] // unit - rng.randint(1, 2)) * unit
    cents, names = spent[over] - budgets[over], tuple(spellings(KINDS[over][2]))
    return {"month": t.month(first), "budgets": budgets, "cents": cents, "names": names}


def set_budgets(state: World, budgets: dict[Category, int]) -> None:
    WALLET.of(state).budgets = dict(budgets)


def read_the_budget(world: World, t: Locale, names: tuple[str, ...]) -> Iterator[Step]:
    kind = next(t(name) for _icon, _hue, name in KINDS.values() if name in names)
    yield look("wallet:/budgets", kind, month=f"{picks.first_day(world, 1):%Y-%m}")


OVER_BUDGET = task(
    "android/wallet/over-budget",
    _("I went over one of my budgets in {month}. By how much?"),
    params=one_budget_too_low,
    setup=set_budgets,
    steps=[on_the_way(read_the_budget), replace(_THE_AMOUNT, ignore="{names}")],
    max_steps=16,
    tags=["medium", "question"],
    split="test",
)
