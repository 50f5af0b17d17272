"""What generated tasks may ask of the wallet."""

import datetime
from decimal import Decimal
from random import Random

from gui_gym import Locale, actions
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.contacts.android_skills import CONTACT
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Drawn, Words
from gui_gym.tasks.wallet import moves
from gui_gym.tasks.wallet.app import WALLET
from gui_gym.tasks.wallet.content import MERCHANTS, REASONS, an_amount
from gui_gym.tasks.wallet.kinds import BILL, CARD, CATEGORY, EXPENSE, REQUEST, Logged, cents_of, money
from gui_gym.tasks.wallet.ledger import Card
from gui_gym.tasks.wallet.picks import a_free_day
from gui_gym.tasks.wallet.state import Category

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
    return t(*rng.choice(MERCHANTS[category][2])) if category in MERCHANTS else None


def _a_price(category: Category, rng: Random, t: Locale) -> int:
    least, most, _ = MERCHANTS.get(category, (20, 200, ()))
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
    return {"merchant": old.merchant, "amount": moves.typed(old.cents), "category": old.category, **changes}


def _send(
    screen: PhoneScreen,
    t: Locale,
    contact: Contact,
    amount: Decimal,
    note: str = "",
    card: Card | None = None,
) -> Moves:
    yield actions.open("wallet")
    yield from moves.send_money(screen, t, contact.name, cents_of(amount), note, card.label if card else "")


def _log(
    screen: PhoneScreen, t: Locale, merchant: str, amount: Decimal, category: Category, day: datetime.date
) -> Moves:
    yield from moves.open_tab(screen, t)
    yield from moves.add_expense(screen, t, merchant, cents_of(amount), category, day)


def _edit(screen: PhoneScreen, t: Locale, change: Moves) -> Moves:
    yield from screen.click(t("Edit", "编辑"))
    yield from change
    yield from screen.click(t("Save", "保存"))


def _delete(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.click(t("Delete expense", "删除支出"))
    yield from screen.click(t("Delete", "删除"))


def _on_budget(screen: PhoneScreen, t: Locale, category: Category, change: Moves) -> Moves:
    yield from moves.open_tab(screen, t, "budgets")
    yield from screen.click(moves.name_of(t, category))
    yield from change


def _as_text(amount: Decimal) -> dict[str, str]:
    return {"amount": str(amount)}


SKILLS = [
    Skill(
        "wallet.send",
        "wallet_send_money",
        {"contact": CONTACT, "amount": _TRANSFER},
        [
            ("send {contact} {amount} from my Wallet balance", "用钱包余额给{contact}转账 {amount}"),
            ("transfer {amount} to {contact} from my Wallet balance", "从钱包余额里转 {amount} 给{contact}"),
        ],
        _send,
        arguments=_as_text,
        when=_can_be_paid,
        effect="uses",
        opens=False,
    ),
    Skill(
        "wallet.send-with-note",
        "wallet_send_money",
        {"contact": CONTACT, "amount": _TRANSFER, "note": Words(REASONS)},
        [
            (
                "send {contact} {amount} from my Wallet balance with the note {note}",
                "用钱包余额给{contact}转账 {amount}，备注{note}",
            )
        ],
        _send,
        arguments=_as_text,
        when=_can_be_paid,
        effect="uses",
        opens=False,
        budget=24,
    ),
    Skill(
        "wallet.send-by-card",
        "wallet_send_money",
        {"contact": CONTACT, "amount": _TRANSFER, "card": CARD},
        [
            (
                "send {contact} {amount}[ in Wallet] using {card}",
                "[在钱包里]给{contact}转账 {amount}，用{card}付款",
            )
        ],
        _send,
        arguments=lambda amount, card: {**_as_text(amount), "source": card.id},
        when=lambda world, contact, amount, card: _can_be_paid(world, contact, amount) and not card.frozen,
        effect="uses",
        opens=False,
        budget=24,
    ),
    Skill(
        "wallet.pay-request",
        "wallet_pay_request",
        {"request": REQUEST},
        [("pay {request} from my Wallet balance", "用钱包余额支付{request}")],
        lambda screen, t: moves.pay(screen, t),
        effect="removes",
    ),
    Skill(
        "wallet.decline-request",
        "wallet_decline_request",
        {"request": REQUEST},
        [("decline {request}[ in Wallet]", "[在钱包里]拒绝{request}")],
        lambda screen, t: screen.click(t("Decline", "拒绝")),
        effect="removes",
    ),
    Skill(
        "wallet.pay-bill",
        "wallet_pay_bill",
        {"bill": BILL},
        [("pay {bill} from my Wallet balance", "用钱包余额支付{bill}")],
        lambda screen, t: moves.pay(screen, t),
        effect="removes",
    ),
    Skill(
        "wallet.pay-bill-by-card",
        "wallet_pay_bill",
        {"bill": BILL, "card": CARD},
        [("pay {bill}[ in Wallet] with {card}", "[在钱包里]用{card}支付{bill}")],
        lambda screen, t, card: moves.pay(screen, t, card.label),
        arguments=lambda card: {"source": card.id},
        when=lambda card: not card.frozen,
        effect="removes",
    ),
    Skill(
        "wallet.log-expense",
        "wallet_save_expense",
        {
            "category": CATEGORY,
            "merchant": Words(_a_merchant),
            "amount": money(_a_price),
            "day": Drawn(datetime.date, lambda world, rng, merchant: a_free_day(world, rng, merchant)),
        },
        [
            (
                "log an expense[ in Wallet] of {amount} at {merchant} on {day}, under {category}",
                "[在钱包里]记一笔支出：{day}在{merchant}花了 {amount}，分类选{category}",
            ),
            (
                "record[ in Wallet] that I spent {amount} at {merchant} on {day}, in the {category} category",
                "[在钱包里]记一笔{day}的{category}类支出，商家是{merchant}，金额 {amount}",
            ),
        ],
        _log,
        arguments=_as_text,
        budget=28,
    ),
    Skill(
        "wallet.correct-expense",
        "wallet_save_expense",
        {
            "expense": EXPENSE,
            "amount": money(lambda expense, rng, t: expense.record.cents + rng.randint(-9, 9) * t(50, 250)),
        },
        [("correct {expense}[ in Wallet] to {amount}", "[在钱包里]把{expense}的金额改为 {amount}")],
        lambda screen, t, amount: _edit(screen, t, screen.fill(t("Amount", "金额"), str(amount))),
        arguments=lambda expense, amount: _saved(expense, amount=str(amount)),
        when=_is_a_correction,
        stays=True,
        in_batches=False,
    ),
    Skill(
        "wallet.refile-expense",
        "wallet_save_expense",
        {"expense": EXPENSE, "category": CATEGORY},
        [
            (
                "move {expense}[ in Wallet] to the {category} category",
                "[在钱包里]把{expense}改到{category}分类",
            )
        ],
        lambda screen, t, category: _edit(screen, t, screen.click(moves.name_of(t, category), role="radio")),
        arguments=lambda expense, category: _saved(expense, category=category),
        when=lambda expense, category: category in _REFILED.get(expense.record.category, ()),
        stays=True,
    ),
    Skill(
        "wallet.delete-expense",
        "wallet_delete_expense",
        {"expense": EXPENSE},
        [("delete {expense}[ from Wallet]", "[在钱包里]删除{expense}")],
        _delete,
        effect="removes",
    ),
    Skill(
        "wallet.set-budget",
        "wallet_set_budget",
        {"category": CATEGORY, "amount": money(lambda rng, t: rng.randrange(60, 500, 10) * t(100, 500))},
        [
            (
                "set my monthly {category} budget[ in Wallet] to {amount}",
                "[在钱包里]把{category}的每月预算设为 {amount}",
            )
        ],
        lambda screen, t, category, amount: _on_budget(
            screen, t, category, screen.fill(t("Monthly budget", "每月预算"), f"{amount}\n")
        ),
        arguments=_as_text,
        when=lambda world, category, amount: WALLET.of(world).budgets.get(category) != cents_of(amount),
    ),
    Skill(
        "wallet.remove-budget",
        "wallet_remove_budget",
        {"category": CATEGORY},
        [("remove my {category} budget[ in Wallet]", "[在钱包里]移除{category}的预算")],
        lambda screen, t, category: _on_budget(screen, t, category, screen.click(t("Remove", "移除"))),
        when=lambda world, category: category in WALLET.of(world).budgets,
    ),
    Skill(
        "wallet.freeze-card",
        "wallet_freeze_card",
        {"card": CARD},
        [("freeze {card}[ in Wallet]", "[在钱包里]冻结{card}")],
        lambda screen, t: screen.click(t("Freeze card", "冻结卡片"), role="switch"),
        when=lambda card: not card.frozen,
        effect="ends",
    ),
]
