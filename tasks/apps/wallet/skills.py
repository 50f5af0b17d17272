"""What generated tasks may ask of the wallet."""

import datetime
from decimal import Decimal
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Drawn, Words, World, _, skill
from gui_gym.tasks.apps.contacts.skills import CONTACT
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.wallet import WALLET, functions
from gui_gym.tasks.apps.wallet.content import MERCHANTS, REASONS, an_amount
from gui_gym.tasks.apps.wallet.functions import as_amount
from gui_gym.tasks.apps.wallet.kinds import BILL, CARD, CATEGORY, EXPENSE, REQUEST, Logged, cents_of, money
from gui_gym.tasks.apps.wallet.picks import a_free_day
from gui_gym.tasks.apps.wallet.state import Category

# Where else an expense of each category could belong.
_REFILED = {
    "groceries": ("dining", "shopping"),
    "dining": ("entertainment", "travel"),
    "transport": ("travel",),
    "shopping": ("entertainment",),
    "entertainment": ("dining", "travel"),
    "health": ("shopping",),
}
_TRANSFER = money(lambda rng, t: rng.randrange(5, 80) * t(100, 500))


def _a_merchant(category: Category, rng: Random, t: Locale) -> str | None:
    return t(rng.choice(MERCHANTS[category][2])) if category in MERCHANTS else None


def _a_price(category: Category, rng: Random, t: Locale) -> int:
    least, most, _merchants = MERCHANTS.get(category, (20, 200, ()))
    return an_amount(rng, t, least, most)


def _can_be_paid(world: World, contact: Contact, amount: Decimal) -> bool:
    """Once in a task, and not so that it could be taken for paying their request."""
    wallet, today = WALLET.of(world), world.now.date()
    is_paid = any(paid.payee == contact.name and paid.at.date() == today for paid in wallet.payments.values())
    asked = [request.cents for request in wallet.open_requests() if request.person == contact.name]
    return bool(contact.mobile) and not is_paid and cents_of(amount) not in asked


def _is_a_correction(expense: Logged, amount: Decimal) -> bool:
    """Near the old amount, so that few batches give one amount to all."""
    return 0 < abs(cents_of(amount) - expense.record.cents) <= expense.record.cents // 4


def _saved(expense: Logged, **changes: str) -> dict[str, str]:
    old = expense.record
    return {"merchant": old.merchant, "amount": as_amount(old.cents), "category": old.category, **changes}


def _as_text(amount: Decimal) -> dict[str, str]:
    return {"amount": str(amount)}


expense_skill = partial(skill, expense=EXPENSE)
SEND = skill(
    "wallet.send",
    functions.send_money,
    _("send {contact} {amount} from my Wallet balance"),
    _("transfer {amount} to {contact} from my Wallet balance"),
    contact=CONTACT,
    amount=_TRANSFER,
    arguments=_as_text,
    when=_can_be_paid,
    effect="uses",
)
SEND_WITH_NOTE = skill(
    "wallet.send-with-note",
    functions.send_money,
    _("send {contact} {amount} from my Wallet balance with the note {note}"),
    contact=CONTACT,
    amount=_TRANSFER,
    note=Words(REASONS),
    arguments=_as_text,
    when=_can_be_paid,
    effect="uses",
    budget=24,
)
SEND_BY_CARD = skill(
    "wallet.send-by-card",
    functions.send_money,
    _("send {contact} {amount}[ in Wallet] using {card}"),
    contact=CONTACT,
    amount=_TRANSFER,
    card=CARD,
    arguments=lambda amount, card: {**_as_text(amount), "source": card.id},
    when=lambda world, contact, amount, card: _can_be_paid(world, contact, amount) and not card.frozen,
    effect="uses",
    budget=24,
)
PAY_REQUEST = skill(
    "wallet.pay-request",
    functions.pay_request,
    _("pay {request} from my Wallet balance"),
    request=REQUEST,
    effect="removes",
)
DECLINE_REQUEST = skill(
    "wallet.decline-request",
    functions.decline_request,
    _("decline {request}[ in Wallet]"),
    request=REQUEST,
    effect="removes",
)
PAY_BILL = skill(
    "wallet.pay-bill", functions.pay_bill, _("pay {bill} from my Wallet balance"), bill=BILL, effect="removes"
)
PAY_BILL_BY_CARD = skill(
    "wallet.pay-bill-by-card",
    functions.pay_bill,
    _("pay {bill}[ in Wallet] with {card}"),
    bill=BILL,
    card=CARD,
    arguments=lambda card: {"source": card.id},
    when=lambda card: not card.frozen,
    effect="removes",
)
LOG_EXPENSE = skill(
    "wallet.log-expense",
    functions.save_expense,
    _("log an expense[ in Wallet] of {amount} at {merchant} on {day}, under {category}"),
    _("record[ in Wallet] that I spent {amount} at {merchant} on {day}, in the {category} category"),
    category=CATEGORY,
    merchant=Words(_a_merchant),
    amount=money(_a_price),
    day=Drawn(datetime.date, lambda world, rng, merchant: a_free_day(world, rng, merchant)),
    arguments=_as_text,
    budget=28,
)
CORRECT_EXPENSE = expense_skill(
    "wallet.correct-expense",
    functions.save_expense,
    _("correct {expense}[ in Wallet] to {amount}"),
    amount=money(lambda expense, rng, t: expense.record.cents + rng.randint(-9, 9) * t(50, 250)),
    arguments=lambda expense, amount: _saved(expense, amount=str(amount)),
    when=_is_a_correction,
    in_batches=False,
)
REFILE_EXPENSE = expense_skill(
    "wallet.refile-expense",
    functions.save_expense,
    _("move {expense}[ in Wallet] to the {category} category"),
    category=CATEGORY,
    arguments=lambda expense, category: _saved(expense, category=category),
    when=lambda expense, category: category in _REFILED.get(expense.record.category, ()),
)
DELETE_EXPENSE = expense_skill(
    "wallet.delete-expense", functions.delete_expense, _("delete {expense}[ from Wallet]"), effect="removes"
)
SET_BUDGET = skill(
    "wallet.set-budget",
    functions.set_budget,
    _("set my monthly {category} budget[ in Wallet] to {amount}"),
    category=CATEGORY,
    amount=money(lambda rng, t: rng.randrange(60, 500, 10) * t(100, 500)),
    arguments=_as_text,
    when=lambda world, category, amount: WALLET.of(world).budgets.get(category) != cents_of(amount),
)
REMOVE_BUDGET = skill(
    "wallet.remove-budget",
    functions.remove_budget,
    _("remove my {category} budget[ in Wallet]"),
    category=CATEGORY,
    when=lambda world, category: category in WALLET.of(world).budgets,
)
FREEZE_CARD = skill(
    "wallet.freeze-card",
    functions.freeze_card,
    _("freeze {card}[ in Wallet]"),
    card=CARD,
    when=lambda card: not card.frozen,
    effect="ends",
)
