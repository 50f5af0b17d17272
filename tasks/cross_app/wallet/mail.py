"""Wallet tasks that begin with an email."""

import datetime
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from random import Random
from typing import Any

from gui_gym import Evidence, Locale
from gui_gym.apps import Step, World, _, look, new_id, on_the_way, step, task
from gui_gym.apps.people import Person, friends, me
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import drafting, sent_to
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.mail.skills import REPLY
from gui_gym.tasks.apps.mail.state import Label
from gui_gym.tasks.apps.wallet import picks, skills
from gui_gym.tasks.apps.wallet.content import MERCHANTS, an_amount
from gui_gym.tasks.apps.wallet.functions import activity, as_amount

_OUTINGS = (_("Dinner", "mail"), _("Karaoke"), _("Boat hire"), _("Escape room"))
_PARTY_SIZES = {3: _("three"), 4: _("four"), 5: _("five")}
_ORDINALS = ("first", "second", "third")

Receipt = dict[str, Any]  # the fields of an expense, without its id


def _write_to_me(state: World, rng: Random, name: str, subject: str, text: str) -> None:
    sender = next(person for person in friends(state.t) if person.name == name)
    at = state.now - datetime.timedelta(rng.randint(1, 5), minutes=-rng.randrange(600))
    MAIL.of(state).receive(sender, subject, letter(state.t, me(state.t), text, sender), at)


def a_shared_bill(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    (note, other), person = rng.sample(_OUTINGS, 2), rng.choice(picks.friends_with_no_request(state))
    share = {"cents": an_amount(rng, t, 14, 45), "party": rng.choice(list(_PARTY_SIZES))}
    return {"person": person.name, "note": t(note), "outing": t(note).lower(), "other": t(other), **share}


def _bill_subject(t: Locale, outing: str) -> str:
    return t("{outing} last week", outing=outing)


def deliver_bills(
    state: World, rng: Random, t: Locale, person: str, note: str, other: str, cents: int, party: int
) -> None:
    text = t(
        "That was a lovely evening, thank you for coming. I paid {} in all. "
        "There were {} of us, you included, so let's split it equally."
    )
    for outing, share, size in (
        (note, cents, party),
        (other, an_amount(rng, t, 46, 60), rng.choice(list(_PARTY_SIZES))),
    ):
        told = text.format(t.money(share * size), t(_PARTY_SIZES[size]))
        _write_to_me(state, rng, person, _bill_subject(t, outing), told)


PAY_SHARE = task(
    "android/wallet/pay-my-share",
    _(
        "{person} emailed me what last week's {outing} cost. "
        'Pay back my share from my Wallet balance, with the note "{note}".'
    ),
    params=a_shared_bill,
    setup=deliver_bills,
    steps=[
        read_mail(lambda t, note: _bill_subject(t, note)),
        skills.SEND_WITH_NOTE(contact="{person}", amount=as_amount),
    ],
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def a_question_by_mail(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    months_ago, person = rng.randint(1, 2), rng.choice(friends(t)[:2])
    category = rng.choice([key for key in MERCHANTS if key != "shopping"])
    first = picks.first_day(state, months_ago)
    cents = sum(entry.cents for entry in activity(state, month=f"{first:%Y-%m}", category=category))
    asked = {
        "kind": picks.name_of_kind(t, category),
        "first": first,
        "months_ago": months_ago,
        "cents": cents,
    }
    return {"person": person.name, "email": person.email, "subject": t("Comparing our spending"), **asked}


def deliver_question(
    state: World, rng: Random, t: Locale, person: str, subject: str, kind: str, first: datetime.date
) -> None:
    text = t(
        "I am trying to work out a budget. How much did you spend under {kind} in {month}?",
        kind=kind,
        month=t.month(first),
    )
    _write_to_me(state, rng, person, subject, text)


def reply_has_the_total(evidence: Evidence) -> bool:
    params = evidence.params
    reply = sent_to(evidence, params["email"])
    original = reply and MAIL.of(evidence.start).messages.get(reply.reply_to)
    if not reply or not original or original.subject != params["subject"]:
        return False
    month = f"{evidence.start.t.month(params['first'])} {params['first'].year}"
    words = f"{params['kind']} {month} spend spent under category 花了 花费 消费 支出 分类 这一类 上"
    return tells(evidence, reply.body, params["cents"] / 100, words=words)


def page_of_the_spending(t: Locale, kind: str, first: datetime.date) -> str:
    category = next(key for key in MERCHANTS if picks.name_of_kind(t, key) == kind)
    return f"wallet:/activity?month={first:%Y-%m}&category={category}"


REPLY_WITH_SPENDING = task(
    "android/wallet/reply-with-spending",
    _(
        "{person} emailed me a question about my spending. Look it up in Wallet, "
        "and reply to the email with the amount, and nothing else."
    ),
    params=a_question_by_mail,
    setup=deliver_question,
    steps=[
        read_mail("{subject}"),
        look(page_of_the_spending),
        step(REPLY(message="{subject}", body=lambda t, cents: t.money(cents)), check=reply_has_the_total),
    ],
    allowed_side_effects=[drafting],
    max_steps=36,
    tags=["hard", "cross-app"],
    split="train",
)


def some_receipts(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    """Each is from a merchant of one month's expenses, so that its category can be looked up."""
    first = picks.first_day(state, 1 if t.is_hard else 0)  # a hard world's month may just have begun
    by_merchant = {expense.merchant: expense for expense in picks.expenses_in(state, first)}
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


def read_the_receipts(
    world: World, t: Locale, label: str, entered: Receipt, receipts: list[Receipt]
) -> Iterator[Step]:
    """And then that month's expenses, which show what is entered already, and each merchant's category."""
    yield look(
        "mail:/label/*", about=[key for key, each in MAIL.of(world).labels.items() if each.name == label]
    )
    yield from (read_mail(_subject(t, receipt)) for receipt in (entered, *receipts))
    page = "wallet:/activity" + f"?month={entered['day']:%Y-%m}" * t.is_hard
    yield look(page, f"{t.date(entered['day'])} · {picks.name_of_kind(t, entered['category'])}")


def _enter(index: int, receipts: list[Receipt]) -> Iterator[Step]:
    facts = dict(receipts[index])
    yield skills.LOG_EXPENSE(amount=as_amount(facts.pop("cents")), **facts)


ENTER_RECEIPTS = task(
    "android/wallet/enter-receipts",
    _(
        'Go through the emails labelled "{label}", and add each receipt that is not in Wallet yet as '
        "an expense: with its merchant, total and date, and in the category of my other expenses there."
    ),
    params=some_receipts,
    setup=deliver_receipts,
    steps=[
        on_the_way(read_the_receipts),
        *(
            step(partial(_enter, n), name=f"{ordinal}_receipt_is_noted")
            for n, ordinal in enumerate(_ORDINALS)
        ),
    ],
    max_steps=96,
    tags=["hard", "cross-app", "long"],
    split="train",
)
