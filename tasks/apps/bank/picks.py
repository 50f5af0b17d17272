"""Draws and steps that the bank's tasks share."""

import datetime
from collections import Counter
from random import Random

from gui_gym.apps import Params, World
from gui_gym.apps.people import everyone
from gui_gym.tasks.apps.bank import BANK
from gui_gym.tasks.apps.bank.checks import as_typed
from gui_gym.tasks.apps.bank.state import Payee, months_after


def a_friend(state: World, rng: Random) -> Payee:
    """A payee who is in the address book, and whose name no other payee has."""
    payees, known = BANK.of(state).payees.values(), {person.name for person in everyone(state.t)}
    counts = Counter(payee.name for payee in payees)
    return rng.choice([payee for payee in payees if payee.name in known and counts[payee.name] == 1])


def with_the_pin(state: World, cents: int = 0) -> Params:
    """The PIN, and an amount as it is typed and as it is said."""
    money = {"amount": as_typed(cents), "money": state.t.money(cents)} if cents else {}
    return {"pin": BANK.of(state).pin, **money}


def a_past_month(state: World, back: int) -> datetime.date:
    """Its first day."""
    return months_after(state.now.date().replace(day=1), -back)
