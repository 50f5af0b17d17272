"""Payees, transfers, bills and standing orders. An `amount` is written as it is typed, such as "25.50"."""

import datetime
import re

from gui_gym.apps import SYSTEM, World, require
from gui_gym.tasks.apps.bank import BANK, checks
from gui_gym.tasks.apps.bank.state import (
    CODE_FROM,
    CODE_TEXTS,
    DAILY_LIMITS,
    LAST_ORDER_DAY,
    AccountId,
    BankName,
)
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.messages.content import CODE_SENDERS
from gui_gym.tasks.apps.messages.state import Message

SHORT_NUMBER = CODE_SENDERS[0][1]


@BANK.function
def add_payee(world: World, name: str, bank: BankName, number: str) -> str:
    """Save someone to pay, with their account number of eight digits. Returns the payee's id."""
    customer, t, number = BANK.of(world), world.t, number.replace(" ", "")
    require(name, t("Enter the payee's name."))
    checks.check_line(world, name)
    require(re.fullmatch(r"[0-9]{8}", number), t("An account number has eight digits."))
    is_new = all(payee.number != number for payee in customer.payees.values())
    require(is_new, t("A payee has that account already."))
    return customer.add_payee(name, bank, number).id


@BANK.function
def favour_payee(world: World, payee_id: str, favourite: bool = True) -> None:
    """Make a payee a favourite, or stop that."""
    BANK.of(world).payees[payee_id].favourite = favourite


@BANK.function
def delete_payee(world: World, payee_id: str) -> None:
    """Delete a payee who has no standing order."""
    customer = BANK.of(world)
    is_unused = all(order.payee_id != payee_id for order in customer.orders.values())
    require(is_unused, world.t("Cancel this payee's standing order first."))
    del customer.payees[payee_id]


@BANK.function
def send_code(world: World) -> None:
    """Text the customer a code for a large transfer. It replaces any before it, and soon expires."""
    t, seconds = world.t, 60 if world.t.is_hard else 120
    require(SYSTEM.of(world).has_signal, t("A text cannot reach this phone."))
    code = checks.replace_code(world)
    code.texted, code.expires = code.texted + 1, world.now + datetime.timedelta(seconds=seconds)
    body = t(
        "Stillwater Bank: {code} confirms your transfer. It expires in {seconds} seconds.",
        code=code.digits,
        seconds=seconds,
    )
    key = CODE_TEXTS[code.texted % len(CODE_TEXTS)]
    MESSAGES.of(world).messages[key] = Message(key, t(SHORT_NUMBER), body, world.now, read=False)


@BANK.sensitive("payment")
def transfer(
    world: World,
    payee_id: str,
    amount: str,
    pin: str,
    account_id: AccountId = "everyday",
    reference: str = "",
    code: str = "",
) -> str:
    """Pay a payee, and return the entry's id. From 500 on, it also takes the code that `send_code` texts."""
    customer, t, cents = BANK.of(world), world.t, checks.amount_of(world, amount)
    payee, left = customer.payees[payee_id], customer.daily_limit - customer.sent_on(world.now.date())
    checks.check_line(world, reference)
    checks.check_funds(world, account_id, cents)
    require(cents <= left, t("That is over your daily limit."))
    if cents >= CODE_FROM:
        checks.check_code(world, code)
    checks.check_pin(world, pin)
    if cents >= CODE_FROM:
        checks.replace_code(world)
    return customer.book(account_id, world.now, payee.name, -cents, "transfers", reference, payee.number).id


@BANK.function
def move_money(world: World, source: AccountId, target: AccountId, amount: str) -> None:
    """Move money between the customer's own accounts."""
    customer, cents = BANK.of(world), checks.amount_of(world, amount)
    require(source != target, world.t("Choose two different accounts."))
    checks.check_funds(world, source, cents)
    customer.book(source, world.now, customer.accounts[target].name, -cents, "transfers")
    customer.book(target, world.now, customer.accounts[source].name, cents, "transfers")


@BANK.function
def set_daily_limit(world: World, amount: str, pin: str) -> None:
    """Set how much may go to payees in a day."""
    cents = checks.amount_of(world, amount, DAILY_LIMITS)
    checks.check_pin(world, pin)
    BANK.of(world).daily_limit = cents


@BANK.sensitive("payment")
def pay_bill(world: World, bill_id: str, pin: str, account_id: AccountId = "everyday") -> str:
    """Pay a utility bill, and return the entry's id."""
    customer = BANK.of(world)
    bill = customer.bills[bill_id]
    require(not bill.paid, world.t("That bill is paid."))
    checks.check_funds(world, account_id, bill.cents)
    checks.check_pin(world, pin)
    bill.paid = True
    return customer.book(account_id, world.now, bill.biller, -bill.cents, "bills", bill.name).id


@BANK.sensitive("payment")
def add_order(
    world: World,
    payee_id: str,
    amount: str,
    day: int,
    pin: str,
    account_id: AccountId = "everyday",
    reference: str = "",
) -> str:
    """Set up a standing order that pays on this day of each month. Returns its id."""
    customer, cents = BANK.of(world), _checked_order(world, amount, day)
    payee = customer.payees[payee_id]
    checks.check_line(world, reference)
    checks.check_pin(world, pin)
    return customer.add_order(payee.id, account_id, cents, day, reference).id


@BANK.sensitive("payment")
def change_order(world: World, order_id: str, amount: str, day: int, pin: str) -> None:
    """Give a standing order this amount and this day of the month."""
    order, cents = BANK.of(world).orders[order_id], _checked_order(world, amount, day)
    checks.check_pin(world, pin)
    order.cents, order.day = cents, day


@BANK.function
def pause_order(world: World, order_id: str, paused: bool = True) -> None:
    """Pause a standing order, or resume it."""
    BANK.of(world).orders[order_id].paused = paused


@BANK.function
def cancel_order(world: World, order_id: str) -> None:
    """Cancel a standing order for good."""
    del BANK.of(world).orders[order_id]


def _checked_order(world: World, amount: str, day: int) -> int:
    require(1 <= day <= LAST_ORDER_DAY, world.t("Choose a day from 1 to 28."))
    return checks.amount_of(world, amount)
