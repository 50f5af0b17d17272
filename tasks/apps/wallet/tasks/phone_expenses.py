"""Keep expenses and budgets, and answer questions about them."""

import datetime
import itertools
from collections import Counter
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, question
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.wallet import WALLET, moves, picks
from gui_gym.tasks.apps.wallet.content import MERCHANTS, an_amount
from gui_gym.tasks.apps.wallet.evidence import is_noted, like, new_expenses
from gui_gym.tasks.apps.wallet.state import KINDS, Category


def _described(
    t: Locale, merchant: str, cents: int, category: Category, day: datetime.date
) -> dict[str, Any]:
    shown = {"amount": t.money(cents), "kind": moves.name_of(t, category), "date": t.date(day)}
    return {"merchant": merchant, "cents": cents, "category": category, "day": day, **shown}


def _facts(evidence: Evidence) -> list[Any]:
    return [evidence.params[name] for name in ("merchant", "cents", "category", "day")]


def a_purchase(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    category, (least, most, merchants) = rng.choice(list(MERCHANTS.items()))
    merchant = t(*rng.choice(merchants))
    return _described(
        t, merchant, an_amount(rng, t, least, most), category, picks.a_free_day(state, rng, merchant)
    )


def expense_is_noted(evidence: Evidence) -> bool:
    return is_noted(evidence, *_facts(evidence))


def add(
    screen: PhoneScreen, t: Locale, merchant: str, cents: int, category: Category, day: datetime.date
) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from moves.add_expense(screen, t, merchant, cents, category, day)
    yield actions.done()


ADD = TaskSpec(
    "android/wallet/add-expense",
    _('In Wallet, record that I spent {amount} at "{merchant}" on {date}, under {kind}.'),
    params=a_purchase,
    checkpoints=[Checkpoint(expense_is_noted)],
    oracle=add,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_wrong_amount(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    expense = rng.choice(picks.expenses_in(state, picks.first_day(state, 1)))
    cents = expense.cents + an_amount(rng, t, 1, 9)
    return {"id": expense.id, **_described(t, expense.merchant, cents, expense.category, expense.day)}


def amount_is_corrected(evidence: Evidence) -> bool:
    """The expense may also have been deleted and entered again."""
    old = WALLET.of(evidence.state).expenses.get(evidence.params["id"])
    successors = [*([old] if old else []), *new_expenses(evidence)]
    return len(successors) == 1 and bool(like(successors, *_facts(evidence)))


def a_replacement(evidence: Evidence) -> list[str]:
    """The right expense may be entered before the wrong one is deleted."""
    return [f"wallet.expenses[{each.id}]" for each in like(new_expenses(evidence), *_facts(evidence))[:1]]


def correct(screen: PhoneScreen, t: Locale, merchant: str, cents: int, day: datetime.date) -> Moves:
    yield from moves.search(screen, t, merchant)
    yield from moves.tap_entry(screen, t, merchant, day)
    yield from screen.click(t("Edit"))
    yield from screen.fill(t("Amount"), moves.typed(cents))
    yield from screen.click(t("Save"))
    yield actions.done()


CORRECT = TaskSpec(
    "android/wallet/correct-amount",
    _("My expense at {merchant} on {date} has the wrong amount in Wallet. It should be {amount}."),
    params=a_wrong_amount,
    checkpoints=[Checkpoint(amount_is_corrected)],
    allowed_side_effects=["wallet.expenses[{id}]", a_replacement],
    oracle=correct,
    max_steps=28,
    tags=["medium"],
    split="train",
)


def a_double_entry(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    pairs = itertools.permutations(picks.expenses_in(state, picks.first_day(state, 1)), 2)
    expense, decoy = rng.choice([(one, other) for one, other in pairs if one.category == other.category])
    described = _described(t, expense.merchant, expense.cents, expense.category, expense.day)
    return {**described, "month": picks.month_name(t, expense.day), "decoy_id": decoy.id}


def enter_it_twice(
    state: World,
    rng: Random,
    t: Locale,
    merchant: str,
    cents: int,
    category: Category,
    day: datetime.date,
    decoy_id: str,
) -> None:
    """Another merchant or day gets a true second visit, for another amount."""
    wallet = WALLET.of(state)
    wallet.add_expense(merchant, cents, category, day)
    decoy = wallet.expenses[decoy_id]
    wallet.add_expense(decoy.merchant, decoy.cents + an_amount(rng, t, 1, 4), category, decoy.day)


def one_copy_is_left(evidence: Evidence) -> bool:
    return len(like(WALLET.of(evidence.state).expenses.values(), *_facts(evidence))) == 1


def delete_copy(screen: PhoneScreen, t: Locale, kind: str, merchant: str, day: datetime.date) -> Moves:
    yield from moves.open_month(screen, t, 1, kind)
    rows = screen.find_all(css=".entry .muted")
    first = [row.name for row in rows].index(f"{t.date(day)} · {kind}")
    yield from screen.swipe(merchant, "left", css=f".entry:nth-child({first + 1} of .entry)")
    yield from screen.click(t("Delete"))
    yield actions.done()


DELETE_DUPLICATE = TaskSpec(
    "android/wallet/delete-duplicate",
    _(
        "In Wallet, one of my {kind} expenses in {month} was entered twice, "
        "with the same merchant, day and amount. Delete one of the two."
    ),
    params=a_double_entry,
    setup=enter_it_twice,
    checkpoints=[Checkpoint(one_copy_is_left)],
    oracle=delete_copy,
    max_steps=24,
    tags=["medium"],
    split="test",
)


def a_raise(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    category, old = rng.choice(list(WALLET.of(state).budgets.items()))
    more = rng.randrange(15, 80, 5) * t(100, 500)
    return {
        "category": category,
        "kind": moves.name_of(t, category),
        "more": t.money(more),
        "cents": old + more,
    }


def budget_is_raised(evidence: Evidence) -> bool:
    return bool(
        WALLET.of(evidence.state).budgets.get(evidence.params["category"]) == evidence.params["cents"]
    )


def raise_budget(screen: PhoneScreen, t: Locale, kind: str, cents: int) -> Moves:
    yield from moves.open_tab(screen, t, "budgets")
    yield from screen.click(kind)
    yield actions.key("ctrl+a")
    yield actions.type(f"{moves.typed(cents)}\n")
    yield actions.done()


RAISE_BUDGET = TaskSpec(
    "android/wallet/raise-budget",
    _("Raise my monthly {kind} budget by {more}."),
    params=a_raise,
    checkpoints=[Checkpoint(budget_is_raised)],
    allowed_side_effects=["wallet.budgets[{category}]"],
    oracle=raise_budget,
    max_steps=20,
    tags=["medium"],
    split="train",
)


def a_regular_merchant(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first = picks.first_day(state, rng.randint(1, 2))
    expenses = picks.expenses_in(state, first)
    visits = Counter(expense.merchant for expense in expenses)
    merchant = rng.choice([name for name, count in visits.items() if count > 1])
    cents = sum(expense.cents for expense in expenses if expense.merchant == merchant)
    return {"merchant": merchant, "month": picks.month_name(t, first), "cents": cents}


def amount_is_told(evidence: Evidence) -> bool:
    return answers.number(evidence.answer, evidence.params["cents"] / 100, evidence.params.get("names", ()))


def add_up(screen: PhoneScreen, t: Locale, merchant: str, cents: int) -> Moves:
    yield from moves.search(screen, t, merchant)
    yield actions.done(t.money(cents))


MERCHANT_TOTAL = TaskSpec(
    "android/wallet/merchant-total",
    question(
        _("According to Wallet, how much did I spend at {merchant} in {month} in all?"), _("the amount")
    ),
    params=a_regular_merchant,
    checkpoints=[Checkpoint(amount_is_told)],
    oracle=add_up,
    max_steps=18,
    tags=["medium", "question"],
    split="train",
)


def one_budget_too_low(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    first, step = picks.first_day(state, 1), t(500, 2500)
    expenses = picks.expenses_in(state, first)
    spent = {
        key: sum(each.cents for each in expenses if each.category == key) for key in WALLET.of(state).budgets
    }
    over = rng.choice([key for key, cents in spent.items() if cents > 3 * step])
    budgets = {key: (cents // step + rng.randint(1, 9)) * step for key, cents in spent.items()}
    budgets[over] = (spent[over] // step - rng.randint(1, 2)) * step
    cents = spent[over] - budgets[over]
    return {"month": picks.month_name(t, first), "budgets": budgets, "cents": cents, "names": KINDS[over][2:]}


def set_budgets(state: World, budgets: dict[Category, int]) -> None:
    WALLET.of(state).budgets = dict(budgets)


def read_budgets(screen: PhoneScreen, t: Locale, cents: int) -> Moves:
    yield from moves.open_tab(screen, t, "budgets")
    yield from screen.click(t("Previous month"))
    yield from screen.reveal(css=".meter.over")
    yield actions.done(t.money(cents))


OVER_BUDGET = TaskSpec(
    "android/wallet/over-budget",
    question(_("I went over one of my budgets in {month}. By how much?"), _("the amount")),
    params=one_budget_too_low,
    setup=set_budgets,
    checkpoints=[Checkpoint(amount_is_told)],
    oracle=read_budgets,
    max_steps=16,
    tags=["medium", "question"],
    split="test",
)

TASKS = [ADD, CORRECT, DELETE_DUPLICATE, RAISE_BUDGET, MERCHANT_TOTAL, OVER_BUDGET]
