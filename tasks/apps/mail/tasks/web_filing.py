"""Find, star, move and label mail."""

import datetime
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _, added, question, same_text
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail import MAIL, READING, moves, picks
from gui_gym.tasks.apps.mail.content import NEWSLETTERS


def unstarred_near_the_top(state: World, rng: Random) -> dict[str, Any]:
    return picks.named(rng.choice([m for m in MAIL.of(state).newest_first("inbox") if not m.starred][:8]))


def is_starred(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.messages[evidence.params["id"]].starred)


def star(screen: Screen, t: Locale, subject: str) -> Moves:
    yield from screen.click(t(_("Star", "parts")), near=subject)
    yield actions.done()


STAR = TaskSpec(
    "web/mail/star",
    _('Star the email "{subject}" from {sender}.'),
    params=unstarred_near_the_top,
    checkpoints=[Checkpoint(is_starred)],
    allowed_side_effects=[READING],
    oracle=star,
    start="mail:/",
    max_steps=8,
    tags=["easy"],
    split="train",
)


def an_archived_message(state: World, rng: Random) -> dict[str, Any]:
    return picks.named(rng.choice(picks.from_colleagues(state, "archive")))


def is_in_the_inbox(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.messages[evidence.params["id"]].folder == "inbox")


def unarchive(screen: Screen, t: Locale, subject: str) -> Moves:
    yield from screen.click(t("Archive"), role="link")
    yield from moves.tick(screen, t, subject)
    yield from screen.click(t(_("Move to inbox", "parts")))
    yield actions.done()


UNARCHIVE = TaskSpec(
    "web/mail/unarchive",
    _('I archived "{subject}" by mistake. Put it back in my inbox.'),
    params=an_archived_message,
    checkpoints=[Checkpoint(is_in_the_inbox)],
    allowed_side_effects=[READING],
    oracle=unarchive,
    start="mail:/",
    max_steps=12,
    tags=["easy"],
    split="test",
)


def a_newsletter(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    english, chinese, address, _ = rng.choice(NEWSLETTERS)
    issues = [m for m in MAIL.of(state).newest_first("inbox") if m.sender.email == address]
    ids = [issue.id for issue in issues]
    return {
        "sender": t(english, chinese),
        "ids": ids,
        "older": ids[1:],
        "subjects": [m.subject for m in issues],
    }


def _issues(evidence: Evidence) -> list[Any]:
    return [evidence.state.mail.messages[key] for key in evidence.params["ids"]]


def older_issues_are_in_the_trash(evidence: Evidence) -> bool:
    return all(issue.folder == "trash" for issue in _issues(evidence)[1:])


def _issues_that(evidence: Evidence, keys: list[str], field: str, value: object) -> Iterator[str]:
    """Patterns for the issues that have the value already, so that a job half done is no harm."""
    for key in keys:
        if getattr(evidence.state.mail.messages.get(key), field, None) == value:
            yield f"mail.messages[{key}].{field}"


def issues_trashed_so_far(evidence: Evidence) -> Iterator[str]:
    return _issues_that(evidence, evidence.params["older"], "folder", "trash")


def trash_older_issues(screen: Screen, t: Locale, sender: str, subjects: list[str]) -> Moves:
    yield from moves.search(screen, t, sender)
    for subject in subjects[1:]:
        yield from moves.tick(screen, t, subject)
    yield from screen.click(t("Delete"))
    yield actions.done()


TRASH_OLD_ISSUES = TaskSpec(
    "web/mail/trash-old-newsletters",
    _("Move all emails from {sender} to the trash, except the most recent one."),
    params=a_newsletter,
    checkpoints=[Checkpoint(older_issues_are_in_the_trash)],
    allowed_side_effects=[READING, issues_trashed_so_far],
    oracle=trash_older_issues,
    start="mail:/",
    max_steps=24,
    tags=["medium"],
    split="train",
)

_LABEL_NAMES = (("Subscriptions", "订阅"), ("Weekend", "周末"), ("Digest", "文摘"), ("Keep", "留存"))


def a_newsletter_and_a_label(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {**a_newsletter(state, rng, t), "label": t(*rng.choice(_LABEL_NAMES))}


def _new_label(evidence: Evidence) -> str | None:
    created = added(evidence.start.mail.labels, evidence.state.mail.labels)
    return next((label.id for label in created if same_text(label.name, evidence.params["label"])), None)


def label_exists(evidence: Evidence) -> bool:
    return _new_label(evidence) is not None


def issues_have_the_label(evidence: Evidence) -> bool:
    return all(issue.labels == [_new_label(evidence)] for issue in _issues(evidence))


def issues_are_archived(evidence: Evidence) -> bool:
    return all(issue.folder == "archive" for issue in _issues(evidence))


def issues_filed_so_far(evidence: Evidence) -> Iterator[str]:
    yield from _issues_that(evidence, evidence.params["ids"], "labels", [_new_label(evidence)])
    yield from _issues_that(evidence, evidence.params["ids"], "folder", "archive")


def label_and_archive(screen: Screen, t: Locale, sender: str, subjects: list[str], label: str) -> Moves:
    yield from screen.click(t("New label"))
    yield actions.type(f"{label}\n")
    yield from moves.search(screen, t, sender)
    yield from screen.choose(t("Label"), label)
    for button in (t("Apply label"), t("Archive")):
        for subject in subjects:
            yield from moves.tick(screen, t, subject)
        yield from screen.click(button, role="button")
    yield actions.done()


LABEL_AND_ARCHIVE = TaskSpec(
    "web/mail/label-and-archive",
    _('Create a label called "{label}", put it on every email from {sender}, and archive those emails.'),
    params=a_newsletter_and_a_label,
    checkpoints=[
        Checkpoint(label_exists),
        Checkpoint(issues_have_the_label, weight=2, requires=[label_exists]),
        Checkpoint(issues_are_archived),
    ],
    allowed_side_effects=[READING, issues_filed_so_far],
    oracle=label_and_archive,
    start="mail:/",
    max_steps=40,
    tags=["hard"],
    split="test",
)

_VENDORS = (("Brightline Print", "明线印务"), ("Harbor Catering", "海港餐饮"), ("Summit Movers", "顶峰搬运"))


def invoices(rng: Random, t: Locale) -> dict[str, Any]:
    vendor, other = (t(*names) for names in rng.sample(_VENDORS, 2))
    numbers, amounts = rng.sample(range(4100, 4900), 3), rng.sample(range(12_000, 190_000, 5), 3)
    return {"vendor": vendor, "other": other, "numbers": sorted(numbers), "amounts": amounts}


def deliver_invoices(state: World, rng: Random, t: Locale, **params: Any) -> None:
    """Two from the vendor, oldest first, and a newer one from another firm."""
    senders = (params["vendor"], params["vendor"], params["other"])
    hours_ago = sorted(rng.sample(range(24, 300, 24), 3), reverse=True)
    for sender, number, cents, hours in zip(
        senders, params["numbers"], params["amounts"], hours_ago, strict=True
    ):
        body = t(
            "Hello,\n\nThank you for your business. Here is the invoice for our recent work.\n\nAmount due: {amount}",
            amount=t.money(cents),
        )
        author = Person(sender, f"billing{senders.index(sender)}@invoices.example")
        MAIL.of(state).receive(
            author,
            t("Invoice {number}", number=number),
            body,
            state.now - datetime.timedelta(hours=hours),
        )


def amount_is_right(evidence: Evidence) -> bool:
    params = evidence.params
    number = params["numbers"][1]
    subject = evidence.start.t("Invoice {number}", number=number)
    return answers.number(evidence.answer, params["amounts"][1] / 100, ignore=[subject])


def read_invoice(screen: Screen, t: Locale, vendor: str, numbers: list[int], amounts: list[int]) -> Moves:
    yield from moves.search(screen, t, vendor)
    yield from moves.open_message(screen, t("Invoice {numbers}", numbers=numbers[1]))
    yield actions.done(t.money(amounts[1]))


LATEST_INVOICE = TaskSpec(
    "web/mail/latest-invoice",
    question(_("How much is due on the most recent invoice from {vendor}?"), _("the amount")),
    params=invoices,
    setup=deliver_invoices,
    checkpoints=[Checkpoint(amount_is_right)],
    allowed_side_effects=[READING],
    oracle=read_invoice,
    start="mail:/",
    max_steps=14,
    tags=["medium", "question"],
    split="train",
)

TASKS = [STAR, UNARCHIVE, TRASH_OLD_ISSUES, LABEL_AND_ARCHIVE, LATEST_INVOICE]
