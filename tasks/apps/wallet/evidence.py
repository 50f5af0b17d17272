"""What checkpoints ask of the wallet, also those of tasks that cross apps."""

import datetime
from collections.abc import Iterable

from gui_gym import Evidence
from gui_gym.apps import added, same_text
from gui_gym.tasks.apps.wallet.state import BALANCE, Expense, Payment

# The names of the calls that move money, for consent that has to come first.
PAYING = ("wallet_send_money", "wallet_pay_request", "wallet_pay_bill")


def new_expenses(evidence: Evidence) -> list[Expense]:
    return added(evidence.start.wallet.expenses, evidence.state.wallet.expenses)


def new_payments(evidence: Evidence) -> list[Payment]:
    return added(evidence.start.wallet.payments, evidence.state.wallet.payments)


def like(
    expenses: Iterable[Expense], merchant: str, cents: int, category: str, day: datetime.date
) -> list[Expense]:
    """Those that say exactly this."""
    return [
        expense
        for expense in expenses
        if same_text(expense.merchant, merchant)
        and (expense.cents, expense.category, expense.day) == (cents, category, day)
    ]


def is_sent(evidence: Evidence, payee: str, cents: int, note: str = "", source: str = BALANCE) -> bool:
    """Whether the episode made one payment to this person, and it is exactly this."""
    paid = [payment for payment in new_payments(evidence) if payment.payee == payee]
    facts = [(payment.cents, payment.source, payment.settles) for payment in paid]
    return facts == [(cents, source, "")] and same_text(paid[0].note, note)


def is_settled(evidence: Evidence, key: str, source: str = BALANCE) -> bool:
    """Whether the episode paid this request or bill, from this source."""
    wallet = evidence.start.wallet
    if bill := wallet.bills.get(key):
        owed = bill.biller, bill.cents, ""
    else:
        owed = wallet.requests[key].person, wallet.requests[key].cents, wallet.requests[key].reason
    paid = [payment for payment in new_payments(evidence) if payment.settles == key]
    return [(each.payee, each.cents, each.note, each.source) for each in paid] == [(*owed, source)]
