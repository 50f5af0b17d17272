"""Wallet tasks that begin with a text, a photo or a note."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Step, World, _, look, step, task
from gui_gym.apps.values import entry_for
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.photos import SHOPS, photo_of, showing
from gui_gym.tasks.apps.gallery.picks import view
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.skills import TICK
from gui_gym.tasks.apps.notes.state import Item, Note
from gui_gym.tasks.apps.wallet import picks, skills
from gui_gym.tasks.apps.wallet.content import an_amount
from gui_gym.tasks.apps.wallet.evidence import is_sent
from gui_gym.tasks.apps.wallet.functions import activity, as_amount
from gui_gym.tasks.apps.wallet.state import Category

_ALERTS = "72265"  # the short code that the wallet's texts come from
# The photographed receipts of all other shops go under shopping.
_FILED_UNDER: dict[str, Category] = {"Maple Street Deli": "dining", "Juniper Pharmacy": "health"}
_ORDINALS = ("first", "second", "third")
_TRIPS = (_("Lake trip"), _("Ski weekend"), _("Camping trip"), _("Coast trip"))
_COSTS = (_("fuel"), _("the cabin"), _("food"), _("tickets"), _("parking"))

Debt = tuple[str, int, str]  # the person, the cents, and the line of the checklist


def a_charge(state: World, rng: Random) -> dict[str, Any]:
    charges = [entry for entry in activity(state, category="shopping") if entry.origin == "charge"]
    days = [entry.day for entry in charges]
    charge = rng.choice([entry for entry in charges if not entry.refunded and days.count(entry.day) == 1])
    return {"card_id": charge.source, "shop": charge.title, "day": charge.day, "cents": charge.cents}


def raise_the_alert(state: World, t: Locale, shop: str, day: datetime.date, cents: int) -> None:
    text = _("Tallybird: we have flagged an unusual charge of {amount} at {shop} on {date}. Was this you?")
    receive(state, _ALERTS, t(text, amount=t.money(cents), shop=shop, date=t.date(day)))


def page_of_the_charge(world: World, shop: str, day: datetime.date) -> str:
    return next(f"wallet:/entry/{entry.id}" for entry in activity(world, shop) if entry.day == day)


FREEZE_FLAGGED = task(
    "android/wallet/freeze-flagged-card",
    _("I just got a text about an unusual charge. In Wallet, freeze the card that it was made with."),
    params=a_charge,
    setup=raise_the_alert,
    steps=[
        read_texts(_ALERTS),
        look("wallet:/search", search="{shop}"),
        look(page_of_the_charge),
        skills.FREEZE_CARD(card="{card_id}"),
    ],
    max_steps=28,
    tags=["hard", "cross-app"],
    split="test",
)


def a_photographed_receipt(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    file = rng.choice(showing(FILES.of(state), "receipt"))
    merchant = photo_of(file).lines[0]
    category = entry_for(merchant, {shop: _FILED_UNDER.get(shop, "shopping") for shop in SHOPS}, t)
    paid = {"merchant": merchant, "cents": photo_of(file).total, "day": file.modified_at.date()}
    return {"photo": file.name, "category": category, "kind": picks.name_of_kind(t, category), **paid}


ENTER_PHOTO = task(
    "android/wallet/enter-photographed-receipt",
    _(
        'Gallery has a photo of my receipt from "{merchant}". '
        "Add it to Wallet as an expense under {kind}, with that merchant and the receipt's total and date."
    ),
    params=a_photographed_receipt,
    steps=[view("{photo}"), skills.LOG_EXPENSE(amount=as_amount)],
    max_steps=44,
    tags=["hard", "cross-app"],
    split="train",
)


def some_debts(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    count, trip = len(_ORDINALS) + 1, t(rng.choice(_TRIPS))
    people, debts = rng.sample(picks.friends_with_no_request(state), count), []
    for person, cost in zip(people, rng.sample(_COSTS, count), strict=True):
        amount = t.money(cents := an_amount(rng, t, 12, 95))
        line = t("{name}: {amount} for {cost}", name=person.name, amount=amount, cost=t(cost))
        debts.append((person.name, cents, line))
    title = t("{trip}: what I owe", trip=trip)
    return {"trip": trip, "title": title, "settled": debts[0][2], "debts": debts[1:]}


def list_the_debts(state: World, rng: Random, title: str, settled: str, debts: list[Debt]) -> None:
    note = NOTES.of(state).add(title, "", state.now - datetime.timedelta(hours=rng.randint(20, 200)))
    lines = [settled, *(line for *_, line in debts)]
    for line in rng.sample(lines, len(lines)):
        note.add_item(line, done=line == settled)


def _checklist(world: World, title: str) -> Note:
    return next(note for note in NOTES.of(world).notes.values() if note.title == title)


def _open_items(evidence: Evidence) -> list[Item]:
    return [item for item in _checklist(evidence.start, evidence.params["title"]).listed() if not item.done]


def all_are_paid_and_ticked(evidence: Evidence) -> bool:
    params = evidence.params
    if not all(is_sent(evidence, person, cents, params["trip"]) for person, cents, _line in params["debts"]):
        return False
    note = NOTES.of(evidence.state).notes[_checklist(evidence.start, params["title"]).id]
    return all(note.items[item.id].done for item in _open_items(evidence))


def ticks(evidence: Evidence) -> list[str]:
    """Each may be ticked as it is paid."""
    note = _checklist(evidence.start, evidence.params["title"])
    return [f"notes.notes[{note.id}].items[{item.id}].done" for item in _open_items(evidence)]


def _pay(index: int, debts: list[Debt]) -> Iterator[Step]:
    person, cents, _line = debts[index]
    yield skills.SEND_WITH_NOTE(contact=person, amount=as_amount(cents), note="{trip}")


def tick_them_off(debts: list[Debt]) -> Iterator[Step]:
    return (TICK(note="{title}", item=line) for _person, _cents, line in debts)


SETTLE_TRIP = task(
    "android/wallet/settle-trip",
    _(
        'My note "{title}" has a checklist of debts. Pay each unticked one from my Wallet balance, '
        'with "{trip}" as the payment\'s note, and tick it off.'
    ),
    params=some_debts,
    setup=list_the_debts,
    steps=[
        look(lambda world, title: f"notes:/note/{_checklist(world, title).id}"),
        *(
            step(partial(_pay, n), weight=2, name=f"{ordinal}_debt_is_paid")
            for n, ordinal in enumerate(_ORDINALS)
        ),
        step(tick_them_off, check=all_are_paid_and_ticked),
    ],
    allowed_side_effects=[ticks],
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)
