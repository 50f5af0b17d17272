"""Find, star, move and label mail on the web."""

import datetime
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, World, _, answer, do, look, step, task
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail import MAIL, functions, picks, skills
from gui_gym.tasks.apps.mail.content import NEWSLETTERS
from gui_gym.tasks.apps.mail.looks import read_mail

_LABEL_NAMES = (_("Subscriptions"), _("Weekend"), _("Digest"), _("Keep"))
_VENDORS = (_("Brightline Print"), _("Harbor Catering"), _("Summit Movers"))


def unstarred_near_the_top(state: World, rng: Random) -> Params:
    return picks.named(rng.choice([m for m in MAIL.of(state).newest_first("inbox") if not m.starred][:8]))


STAR = task(
    "web/mail/star",
    _('Star the email "{subject}" from {sender}.'),
    params=unstarred_near_the_top,
    steps=[skills.STAR(message="{id}")],
    max_steps=8,
    tags=["easy"],
    split="train",
)


def an_archived_message(state: World, rng: Random) -> Params:
    return picks.named(rng.choice(picks.from_colleagues(state, "archive")))


UNARCHIVE = task(
    "web/mail/unarchive",
    _('I archived "{subject}" by mistake. Put it back in my inbox.'),
    params=an_archived_message,
    steps=[do(functions.move, ids=["{id}"], folder="inbox")],
    max_steps=12,
    tags=["easy"],
    split="test",
)


def a_newsletter(state: World, rng: Random) -> Params:
    name, address, _subjects = rng.choice(NEWSLETTERS)
    issues = [each for each in MAIL.of(state).newest_first("inbox") if each.sender.email == address]
    ids = [issue.id for issue in issues]
    return {"sender": name, "ids": ids, "older": ids[1:], "subjects": [issue.subject for issue in issues]}


TRASH_OLD_ISSUES = task(
    "web/mail/trash-old-newsletters",
    _("Move all emails from {sender} to the trash, except the most recent one."),
    params=a_newsletter,
    steps=[look("mail:/search?q={sender}"), skills.TRASH(message="{older}")],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_newsletter_and_a_label(state: World, rng: Random) -> Params:
    return {**a_newsletter(state, rng), "label": rng.choice(_LABEL_NAMES)}


LABEL_AND_ARCHIVE = task(
    "web/mail/label-and-archive",
    _('Create a label called "{label}", put it on every email from {sender}, and archive those emails.'),
    params=a_newsletter_and_a_label,
    steps=[
        skills.CREATE_LABEL(name="{label}"),
        look("mail:/search?q={sender}"),
        step(skills.GIVE_LABEL(message="{ids}"), weight=2),
        skills.ARCHIVE(message="{ids}"),
    ],
    max_steps=40,
    tags=["hard"],
    split="test",
)


def invoices(rng: Random, t: Locale) -> Params:
    vendor, other = map(t, rng.sample(_VENDORS, 2))
    numbers, amounts = rng.sample(range(4100, 4900), 3), rng.sample(range(12_000, 190_000, 5), 3)
    return {"vendor": vendor, "other": other, "numbers": sorted(numbers), "amounts": amounts}


def deliver_invoices(state: World, rng: Random, t: Locale, vendor: str, other: str, **params: Any) -> None:
    """Two from the vendor, oldest first, and a newer one from another firm."""
    senders, hours_ago = (vendor, vendor, other), sorted(rng.sample(range(24, 300, 24), 3), reverse=True)
    for sender, number, cents, hours in zip(
        senders, params["numbers"], params["amounts"], hours_ago, strict=True
    ):
        body = t(
            "Hello,\n\nThank you for your business. Here is the invoice for our recent work.\n\n"
            "Amount due: {amount}",
            amount=t.money(cents),
        )
        author = Person(sender, f"billing{senders.index(sender)}@invoices.example")
        at = state.now - datetime.timedelta(hours=hours)
        MAIL.of(state).receive(author, t("Invoice {number}", number=number), body, at)


def _latest(t: Locale, numbers: list[int]) -> str:
    return t("Invoice {number}", number=numbers[1])


LATEST_INVOICE = task(
    "web/mail/latest-invoice",
    _("How much is due on the most recent invoice from {vendor}?"),
    params=invoices,
    setup=deliver_invoices,
    steps=[
        look("mail:/search?q={vendor}"),
        read_mail(_latest),
        answer(
            lambda amounts: amounts[1] / 100,
            _("the amount"),
            says=lambda t, amounts: t.money(amounts[1]),
            ignore=[_latest],
        ),
    ],
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)
