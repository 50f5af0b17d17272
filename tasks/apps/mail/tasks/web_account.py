"""Contacts and settings."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, Screen, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import Person
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.mail import MAIL, READING, moves
from gui_gym.tasks.apps.mail.content import letter, phone_number

_AWAY_TEXTS = (
    ("I am on holiday and will reply when I am back", "我正在休假，回来后回复"),
    ("I am at a conference with little access to email", "我在外参会，不便查看邮件"),
    ("Out of office. For urgent matters, call the front desk", "暂不在办公室，急事请联系前台"),
)


def an_absence(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {
        "until": state.now.date() + datetime.timedelta(rng.randint(4, 30)),
        "text": t(*rng.choice(_AWAY_TEXTS)),
    }


def auto_reply_is_on(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.settings.away)


def it_ends_on_the_day(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.settings.away_until == evidence.params["until"])


def it_has_the_text(evidence: Evidence) -> bool:
    return says(evidence.state.mail.settings.away_message, evidence.params["text"])


def settings_saved_so_far(evidence: Evidence) -> Iterator[str]:
    """The right day and text may be saved before replies are turned on."""
    if it_ends_on_the_day(evidence):
        yield "mail.settings.away_until"
    if it_has_the_text(evidence):
        yield "mail.settings.away_message"


def set_auto_reply(screen: Screen, t: Locale, until: datetime.date, text: str) -> Moves:
    yield from screen.click(t("Settings"))
    yield from screen.click(t("Send automatic replies"))
    yield from screen.fill(t("Last day"), until.isoformat())
    yield from screen.fill(t("Reply text"), text)
    yield from screen.click(t("Save automatic reply"))
    yield actions.done()


AUTO_REPLY = TaskSpec(
    "web/mail/auto-reply",
    _('Turn on automatic replies, with {until} as the last day and the text "{text}".'),
    params=an_absence,
    checkpoints=[
        Checkpoint(auto_reply_is_on),
        Checkpoint(it_ends_on_the_day, requires=[auto_reply_is_on]),
        Checkpoint(it_has_the_text, requires=[auto_reply_is_on]),
    ],
    allowed_side_effects=[READING, settings_saved_so_far],
    oracle=set_auto_reply,
    start="mail:/",
    max_steps=22,
    tags=["medium"],
    split="train",
)


def a_new_number(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    contact = rng.choice(list(MAIL.of(state).contacts.values()))
    numbers = {contact.phone: None}
    while len(numbers) < 3:
        numbers[phone_number(rng, t)] = None
    _, mistaken, right = numbers
    return {"id": contact.id, "person": contact.name, "mistaken": mistaken, "phone": right}


def announce_the_number(state: World, rng: Random, t: Locale, id: str, mistaken: str, phone: str) -> None:
    """The first message has a typo, and a later one corrects it."""
    mailbox = MAIL.of(state)
    sender, sent = (
        Person(mailbox.contacts[id].name, mailbox.contacts[id].email),
        state.now - datetime.timedelta(rng.randint(2, 8)),
    )
    first = t("I have moved desks, and my phone number has changed. It is now {mistaken}.", mistaken=mistaken)
    second = t("Sorry, I made a mistake in my last email. The right number is {phone}.", phone=phone)
    mailbox.receive(sender, t("My new number"), letter(t, mailbox.owner, first, sender), sent)
    subject = t("Correction: my new number")
    mailbox.receive(
        sender, subject, letter(t, mailbox.owner, second, sender), sent + datetime.timedelta(days=1)
    )


def _dials(saved: str, phone: str, t: Locale) -> bool:
    """Whether it is the number, with any separators, and with or without its country code."""
    digits, typed = phone.replace("-", ""), re.sub(r"[\s().–-]", "", unicodedata.normalize("NFKC", saved))
    return typed.removeprefix("+") in (digits, *t([f"1{digits}"], [f"86{digits}", f"86{digits[1:]}"]))


def contact_has_the_number(evidence: Evidence) -> bool:
    """The contact may be edited, or replaced by a new one."""
    before, after = evidence.start.mail.contacts, evidence.state.mail.contacts
    old = before[evidence.params["id"]]
    cards = [card for card in after.values() if card.id == old.id or card.id not in before]
    return (
        len(cards) == 1
        and (cards[0].name, cards[0].email) == (old.name, old.email)
        and _dials(cards[0].phone, evidence.params["phone"], evidence.start.t)
    )


def update_the_number(screen: Screen, t: Locale, person: str, phone: str) -> Moves:
    yield from moves.search(screen, t, person)
    yield from moves.open_message(screen, t("Correction: my new number"))
    yield from screen.click(t("Contacts"))
    yield from screen.click(t("Edit"), near=person)
    yield from screen.fill(t("Phone"), f"{phone}\n")
    yield actions.done()


UPDATE_PHONE = TaskSpec(
    "web/mail/update-phone",
    _("{person} emailed me a new phone number. Update it in my contacts."),
    params=a_new_number,
    setup=announce_the_number,
    checkpoints=[Checkpoint(contact_has_the_number)],
    allowed_side_effects=[READING],
    oracle=update_the_number,
    start="mail:/",
    max_steps=26,
    tags=["medium"],
    split="train",
)

TASKS = [AUTO_REPLY, UPDATE_PHONE]
