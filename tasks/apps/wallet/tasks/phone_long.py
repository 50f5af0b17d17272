"""Long wallet tasks, which carry several amounts from another app."""

import datetime
from dataclasses import asdict
from functools import partial
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, new_id
from gui_gym.apps.people import Person
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import phone_moves as mail_moves
from gui_gym.tasks.apps.mail.state import Label
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes import moves as notes_moves
from gui_gym.tasks.apps.notes.state import Item, Note
from gui_gym.tasks.apps.wallet import moves, picks
from gui_gym.tasks.apps.wallet.content import MERCHANTS, an_amount
from gui_gym.tasks.apps.wallet.evidence import is_noted, is_sent

_ORDINALS = ("first", "second", "third")
_TRIPS = (
    ("Lake trip", "湖边旅行"),
    ("Ski weekend", "周末滑雪"),
    ("Camping trip", "露营"),
    ("Coast trip", "海边自驾"),
)
_COSTS = (
    ("fuel", "油费"),
    ("the cabin", "住宿"),
    ("food", "伙食"),
    ("tickets", "门票"),
    ("parking", "停车费"),
)

Receipt = dict[str, Any]  # the fields of an expense, without its id
Debt = tuple[str, int, str]  # the person, the cents, and the line of the checklist


def some_receipts(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Each is from a merchant of this month's expenses, so that its category can be looked up."""
    by_merchant = {
        expense.merchant: expense for expense in picks.expenses_in(state, picks.first_day(state, 0))
    }
    known = [
        {name: value for name, value in asdict(expense).items() if name != "id"}
        for expense in rng.sample(list(by_merchant.values()), len(_ORDINALS) + 1)
    ]
    receipts = [
        each
        | {
            "cents": an_amount(rng, t, *MERCHANTS[each["category"]][:2]),
            "day": picks.a_free_day(state, rng, each["merchant"]),
        }
        for each in known[1:]
    ]
    return {"label": t("Receipts"), "entered": known[0], "receipts": receipts}


def _subject(t: Locale, receipt: Receipt) -> str:
    return t("Your receipt from {merchant}").format_map(receipt)


def deliver_receipts(
    state: World, rng: Random, t: Locale, label: str, entered: Receipt, receipts: list[Receipt]
) -> None:
    mailbox = MAIL.of(state)
    key = new_id(mailbox.labels, label)
    mailbox.labels[key] = Label(key, label)
    for receipt in (entered, *receipts):
        cents, day = receipt["cents"], receipt["day"]
        lines = (
            t("Thank you for your visit. Please keep this receipt.\n"),
            t("Merchant: ") + receipt["merchant"],
            t("Date: ") + t.date(day, year=True),
            t("Subtotal: ") + t.money(cents - cents // 14),
            t("Tax: ") + t.money(cents // 14),
            t("Total: ") + t.money(cents),
        )
        at = datetime.datetime.combine(day, datetime.time(rng.randint(9, 20), rng.randrange(60)))
        sender = Person(receipt["merchant"], f"till{rng.randrange(100, 1000)}@receipts.example")
        message = mailbox.receive(sender, _subject(t, receipt), "\n".join(lines), at)
        message.labels, message.folder, message.read = [key], rng.choice(("inbox", "archive")), True


def _receipt_is_noted(index: int, evidence: Evidence) -> bool:
    return is_noted(evidence, **evidence.params["receipts"][index])


def enter_receipts(
    screen: PhoneScreen, t: Locale, label: str, entered: Receipt, receipts: list[Receipt]
) -> Moves:
    yield from mail_moves.open_folder(screen, t)
    yield from screen.click(t("Open menu"))
    yield from screen.click(label, role="tab")
    for receipt in (entered, *receipts):
        yield from mail_moves.tap_message(screen, _subject(t, receipt))
        yield actions.back()
    yield from moves.open_tab(screen, t, "activity")
    yield from screen.reveal(entered["merchant"], css=".entry", near=f"{t.date(entered['day'])} ·")
    for receipt in receipts:
        yield from moves.add_expense(screen, t, **receipt)
    yield actions.done()


ENTER_RECEIPTS = TaskSpec(
    "android/wallet/enter-receipts",
    _(
        'Go through the emails labelled "{label}", and add each receipt that is not in Wallet yet as '
        "an expense: with its merchant, total and date, and in the category of my other expenses there."
    ),
    params=some_receipts,
    setup=deliver_receipts,
    checkpoints=[
        Checkpoint(partial(_receipt_is_noted, index), name=f"{ordinal}_receipt_is_noted")
        for index, ordinal in enumerate(_ORDINALS)
    ],
    oracle=enter_receipts,
    max_steps=96,
    tags=["hard", "cross-app", "long"],
    split="train",
)


def some_debts(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    count, trip = len(_ORDINALS) + 1, t(*rng.choice(_TRIPS))
    debts = []
    for person, cost in zip(
        rng.sample(picks.friends_with_no_request(state), count), rng.sample(_COSTS, count), strict=True
    ):
        amount = t.money(cents := an_amount(rng, t, 12, 95))
        debts.append(
            (
                person.name,
                cents,
                t(f"{person.name}: {amount} for {cost[0]}", f"{person.name}：{cost[1]} {amount}"),
            )
        )
    return {
        "trip": trip,
        "title": t("{trip}: what I owe", trip=trip),
        "settled": debts[0][2],
        "debts": debts[1:],
    }


def list_the_debts(state: World, rng: Random, title: str, settled: str, debts: list[Debt]) -> None:
    note = NOTES.of(state).add(title, "", state.now - datetime.timedelta(hours=rng.randint(20, 200)))
    lines = [settled, *(line for *_, line in debts)]
    for line in rng.sample(lines, len(lines)):
        note.add_item(line, done=line == settled)


def _checklist(world: World, title: str) -> Note:
    return next(note for note in NOTES.of(world).notes.values() if note.title == title)


def _open_items(evidence: Evidence) -> list[Item]:
    return [item for item in _checklist(evidence.start, evidence.params["title"]).listed() if not item.done]


def _debt_is_paid(index: int, evidence: Evidence) -> bool:
    person, cents, _ = evidence.params["debts"][index]
    return is_sent(evidence, person, cents, evidence.params["trip"])


def all_are_ticked(evidence: Evidence) -> bool:
    note = NOTES.of(evidence.state).notes[_checklist(evidence.start, evidence.params["title"]).id]
    return all(note.items[item.id].done for item in _open_items(evidence))


def ticks(evidence: Evidence) -> list[str]:
    """Each may be ticked as it is paid."""
    note = _checklist(evidence.start, evidence.params["title"])
    return [f"notes.notes[{note.id}].items[{item.id}].done" for item in _open_items(evidence)]


def settle(screen: PhoneScreen, t: Locale, trip: str, title: str, debts: list[Debt]) -> Moves:
    yield from notes_moves.open_note(screen, t, title)
    yield actions.open("wallet")
    for person, cents, _each in debts:
        yield from moves.send_money(screen, t, person, cents, trip)
    yield actions.open("notes")
    for *_, line in debts:
        yield from screen.click(line, role="checkbox")
    yield actions.done()


_PAID = [
    Checkpoint(partial(_debt_is_paid, index), 2, name=f"{ordinal}_debt_is_paid")
    for index, ordinal in enumerate(_ORDINALS)
]

SETTLE_TRIP = TaskSpec(
    "android/wallet/settle-trip",
    _(
        'My note "{title}" has a checklist of debts. Pay each unticked one from my Wallet balance, '
        'with "{trip}" as the payment\'s note, and tick it off.'
    ),
    params=some_debts,
    setup=list_the_debts,
    checkpoints=[*_PAID, Checkpoint(all_are_ticked, requires=_PAID)],
    allowed_side_effects=[ticks],
    oracle=settle,
    max_steps=80,
    tags=["hard", "cross-app", "long"],
    split="test",
)

TASKS = [ENTER_RECEIPTS, SETTLE_TRIP]
