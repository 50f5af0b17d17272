"""Seeded choices that several wallet tasks make."""

import datetime
from random import Random

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.apps.people import Person, friends
from gui_gym.tasks.apps.wallet import WALLET
from gui_gym.tasks.apps.wallet.state import KINDS, Category, Expense


def first_day(state: World, months_ago: int) -> datetime.date:
    first = state.now.date().replace(day=1)
    for _ in range(months_ago):
        first = (first - datetime.timedelta(1)).replace(day=1)
    return first


def name_of_kind(t: Locale, category: Category) -> str:
    return t(KINDS[category][2])


def expenses_in(state: World, first: datetime.date) -> list[Expense]:
    """Those of the month that starts on this day."""
    return [expense for expense in WALLET.of(state).expenses.values() if expense.day.replace(day=1) == first]


def a_free_day(state: World, rng: Random, merchant: str) -> datetime.date:
    """A recent day with no expense at the merchant, which a new one could be taken for."""
    taken = {expense.day for expense in WALLET.of(state).expenses.values() if expense.merchant == merchant}
    # A hard world may begin on a month's first day.
    ages = range(28 if state.t.is_hard else state.now.day - 1, 0, -1)
    days = (state.now.date() - datetime.timedelta(age) for age in ages)
    return rng.choice([day for day in days if day not in taken])


def friends_with_no_request(state: World) -> list[Person]:
    """Paying one of these cannot be taken to mean paying a request."""
    waiting = {request.person for request in WALLET.of(state).open_requests()}
    return [person for person in friends(state.t) if person.name not in waiting]
