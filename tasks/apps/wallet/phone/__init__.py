"""Tallybird on the phone."""

import datetime
from collections.abc import Iterator
from functools import partial
from typing import Any

from gui_gym.apps import Notice, PhoneFace, View, World, _
from gui_gym.apps.people import me
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.functions import search
from gui_gym.tasks.apps.wallet import WALLET, ledger
from gui_gym.tasks.apps.wallet.functions import HISTORY, Month, activity, as_cents
from gui_gym.tasks.apps.wallet.state import BALANCE, KINDS, Kind


def new_requests(world: World) -> Iterator[Notice]:
    t, yesterday = world.t, world.now.date() - datetime.timedelta(1)
    for request in WALLET.of(world).open_requests():
        if request.at.date() >= yesterday:
            amount = t.money(request.cents)
            title = t("{person} requests {amount}", person=request.person, amount=amount)
            yield Notice(request.id, title, request.reason, request.at, f"/request/{request.id}")


def _shared(world: World) -> dict[str, Any]:
    wallet, cards, t = WALLET.of(world), ledger.cards(world), world.t
    kinds = {key: {"icon": icon, "hue": hue, "name": t(name)} for key, (icon, hue, name) in KINDS.items()}
    sources = {BALANCE: t("Balance"), **{key: card.label for key, card in cards.items()}}
    return {"wallet": wallet, "cards": cards, "kinds": kinds, "sources": sources, "as_cents": as_cents}


PHONE = PhoneFace(
    WALLET,
    _("Wallet"),
    "wallet",
    hue=170,
    online=True,
    notices=new_requests,
    on_boot=ledger.date_the_bookings,
    shared=_shared,
)
PHONE.show("/", "home.html", entries=lambda world: activity(world)[:5])
PHONE.show("/cards", "cards.html")
PHONE.show("/requests", "requests.html")
PHONE.show("/bills", "bills.html")
PHONE.show("/bill/{bill_id}", "bill.html", bill=lambda world, bill_id: WALLET.of(world).bills[bill_id])


def _first_of(world: World, month: str) -> datetime.date:
    return datetime.date.fromisoformat(f"{month}-01") if month else world.now.date().replace(day=1)


@PHONE.page("/activity")
def activity_page(world: World, month: Month = "", category: Kind | None = None) -> View:
    first = _first_of(world, month)
    entries = activity(world, "", f"{first:%Y-%m}", category)
    return View("activity.html", first=first, category=category, entries=entries, history=HISTORY)


@PHONE.page("/search")
def search_page(world: World) -> View:
    return View("search.html", matching=partial(activity, world))


@PHONE.page("/budgets")
def budgets_page(world: World, month: Month = "") -> View:
    first = _first_of(world, month)
    entries = activity(world, month=f"{first:%Y-%m}")
    return View("budgets.html", first=first, entries=entries, history=HISTORY)


@PHONE.page("/entry/{entry_id}")
def entry_page(world: World, entry_id: str) -> View:
    return View("entry.html", entry={entry.id: entry for entry in activity(world)}[entry_id])


@PHONE.page("/new")
@PHONE.page("/edit/{expense_id}")
def expense_page(world: World, expense_id: str = "") -> View:
    expense = WALLET.of(world).expenses[expense_id] if expense_id else None
    return View("expense.html", expense=expense, history=HISTORY)


@PHONE.page("/card/{card_id}")
def card_page(world: World, card_id: str) -> View:
    entries = [entry for entry in activity(world) if entry.source == card_id]
    return View("card.html", card=ledger.cards(world)[card_id], holder=me(world.t), entries=entries)


@PHONE.page("/people")
def people_page(world: World) -> View:
    return View("people.html", matching=partial(search, world))


@PHONE.page("/send/{contact_id}")
def send_page(world: World, contact_id: str) -> View:
    return View("send.html", contact=CONTACTS.of(world).contacts[contact_id])


@PHONE.page("/request/{request_id}")
def request_page(world: World, request_id: str) -> View:
    return View("request.html", request=WALLET.of(world).requests[request_id])
