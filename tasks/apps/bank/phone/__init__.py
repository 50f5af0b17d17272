"""Stillwater Bank on the phone."""

from functools import partial
from random import Random
from typing import Any, Literal

from gui_gym.apps import Notice, PhoneFace, View, World
from gui_gym.apps.people import me
from gui_gym.tasks.apps import pictures
from gui_gym.tasks.apps.bank import BANK, checks, state, words
from gui_gym.tasks.apps.bank.content import MONTHS
from gui_gym.tasks.apps.bank.functions.reading import list_payees, month_of, read_letter, spending, statement
from gui_gym.tasks.apps.bank.state import AccountId, Category, months_after


def _shared(world: World) -> dict[str, Any]:
    customer, t = BANK.of(world), world.t
    firsts = (months_after(world.now.date().replace(day=1), -back) for back in range(MONTHS))
    keys = list("1234567890")
    if t.is_hard:  # as many banks do, against onlookers
        Random(f"keys:{t.hard_seed}:{len(customer.entries)}").shuffle(keys)
    return {
        **{"customer": customer, "owner": me(t), "keys": keys, "is_locked": checks.is_locked(world)},
        **{"words": words, "rules": state, "checks": checks, "pictures": pictures},
        **{function.__name__: partial(function, world) for function in (list_payees, spending, statement)},
        "months": {month_of(first): first for first in firsts},
        "unread": sum(not letter.read for letter in customer.letters.values()),
    }


def _unread(world: World) -> list[Notice]:
    letters = (letter for letter in BANK.of(world).letters.values() if not letter.read)
    return [Notice(each.id, each.title, each.body, each.at, f"/letter/{each.id}") for each in letters]


PHONE = PhoneFace(BANK, words.NAME, "landmark", hue=20, online=True, shared=_shared, notices=_unread)
PHONE.show("/", "home.html")
for _name in ("cards", "life", "me", "move", "orders", "inbox", "limits", "security"):
    PHONE.show(f"/{_name}", f"{_name}.html")
PHONE.show("/payees/new", "new_payee.html")
PHONE.show("/entry/{key}", "entry.html", entry=lambda world, key: BANK.of(world).entries[key])
PHONE.show("/payee/{key}", "payee.html", payee=lambda world, key: BANK.of(world).payees[key])
PHONE.show("/transfer/{key}", "transfer.html", payee=lambda world, key: BANK.of(world).payees[key])
PHONE.show("/order/{key}", "order.html", order=lambda world, key: BANK.of(world).orders[key])
PHONE.show("/new-order/{key}", "new_order.html", payee=lambda world, key: BANK.of(world).payees[key])
PHONE.show("/card/{key}", "card.html", card=lambda world, key: BANK.of(world).cards[key])
PHONE.show("/offer/{key}", "offer.html", offer=lambda world, key: BANK.of(world).offers[key])
PHONE.show("/deposit/{key}", "deposit.html", deposit=lambda world, key: BANK.of(world).deposits[key])
PHONE.show("/bill/{key}", "bill.html", bill=lambda world, key: BANK.of(world).bills[key])


@PHONE.page("/payees")
def payees_page(world: World, to: Literal["payee", "transfer", "new-order"] = "payee") -> View:
    """`to` is the page that a payee's row opens."""
    return View("payees.html", to=to)


@PHONE.page("/statement")
def statement_page(world: World, account: AccountId | None = None) -> View:
    return View("statement.html", account=account)


@PHONE.page("/spending")
def spending_page(world: World, month: str = "") -> View:
    return View("spending.html", month=month)


@PHONE.page("/trend")
def trend_page(world: World, category: Category = "groceries") -> View:
    return View("trend.html", category=category)


@PHONE.page("/wealth")
def wealth_page(world: World, tab: Literal["offers", "mine"] = "offers", term: int = 0) -> View:
    return View("wealth.html", tab=tab, term=term)


@PHONE.page("/letter/{letter_id}", on_visit=read_letter)
def letter_page(world: World, letter_id: str) -> View:
    return View("letter.html", letter=BANK.of(world).letters[letter_id])
