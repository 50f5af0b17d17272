"""The preconditions that the bank's functions share: amounts, funds, the PIN and the texted code."""

import datetime
import re
from decimal import Decimal
from random import Random

from gui_gym.apps import Refused, World, require
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.content import a_number
from gui_gym.tasks.apps.bank.state import PIN_TRIES, Code

MAX_LINE = 60
_LOCK = datetime.timedelta(minutes=30)
_AMOUNT = re.compile(r"[$¥￥]?\s*((?:\d{1,3}(?:,\d{3}){1,2}|\d{1,8})(?:\.\d{1,2})?)", re.ASCII)


def cents_in(typed: str) -> int:
    """Zero for what is no amount."""
    found = _AMOUNT.fullmatch(typed.strip())
    return int(Decimal(found[1].replace(",", "")) * 100) if found else 0


def as_typed(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}".removesuffix(".00")


def amount_of(world: World, typed: str, between: tuple[int, int] | None = None) -> int:
    cents, t = cents_in(typed), world.t
    require(cents, t("Enter an amount, such as 25.50."))
    if between:
        least, most = map(t.money, between)
        problem = t("Enter an amount from {least} to {most}.", least=least, most=most)
        require(between[0] <= cents <= between[1], problem)
    return cents


def check_funds(world: World, account_id: str, cents: int) -> None:
    require(BANK.of(world).balance(account_id) >= cents, world.t("The balance is too low."))


def check_line(world: World, text: str) -> None:
    require(len(text) <= MAX_LINE, world.t("Use at most {count} characters.", count=MAX_LINE))


def is_locked(world: World) -> bool:
    return world.now < (BANK.of(world).locked_until or world.now)


def check_pin(world: World, pin: str) -> None:
    """It comes after all other checks, since a wrong try is counted though the call is refused."""
    customer, t = BANK.of(world), world.t
    locked = t("Too many wrong tries. Your PIN is locked for 30 minutes.")
    require(not is_locked(world), locked)
    customer.wrong_tries = 0 if pin == customer.pin else customer.wrong_tries + 1
    if customer.wrong_tries == PIN_TRIES:
        customer.wrong_tries, customer.locked_until = 0, world.now + _LOCK
        raise Refused(locked)
    left = PIN_TRIES - customer.wrong_tries
    require(pin == customer.pin, t("Wrong PIN. Tries left: {count}.", count=left))


def check_code(world: World, typed: str) -> None:
    code, t = BANK.of(world).code, world.t
    require(typed, t("Enter the code that we text you."))
    require(typed == code.digits, t("Wrong code."))
    require(world.now <= (code.expires or world.now), t("The code has expired. Get a new one."))


def replace_code(world: World) -> Code:
    customer = BANK.of(world)
    customer.code = Code(
        a_number(Random(f"{customer.code.digits}:{customer.code.texted}"), 6), customer.code.texted
    )
    return customer.code
