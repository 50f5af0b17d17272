"""Contacts and settings on the web."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, Step, World, _, do, look, step, task
from gui_gym.apps.people import Person, colleagues, me
from gui_gym.apps.writing import says
from gui_gym.tasks.apps.mail import MAIL, functions, skills
from gui_gym.tasks.apps.mail.content import letter, phone_number
from gui_gym.tasks.apps.mail.looks import read_mail

_AWAY_TEXTS = (
    _("I am on holiday and will reply when I am back"),
    _("I am at a conference with little access to email"),
    _("Out of office. For urgent matters, call the front desk"),
)
_CORRECTION = _("Correction: my new number")


def an_absence(state: World, rng: Random) -> Params:
    return {
        "until": state.now.date() + datetime.timedelta(rng.randint(4, 30)),
        "text": rng.choice(_AWAY_TEXTS),
    }


def auto_reply_is_on(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.settings.away)


def it_ends_on_the_day(evidence: Evidence) -> bool:
    return bool(evidence.state.mail.settings.away_until == evidence.params["until"])


def it_has_the_text(evidence: Evidence) -> bool:
    return says(evidence.state.mail.settings.away_message, evidence.params["text"], t=evidence.start.t)


def settings_saved_so_far(evidence: Evidence) -> Iterator[str]:
    """The right day and text may be saved before replies are turned on."""
    if it_ends_on_the_day(evidence):
        yield "mail.settings.away_until"
    if it_has_the_text(evidence):
        yield "mail.settings.away_message"


AUTO_REPLY = task(
    "web/mail/auto-reply",
    _('Turn on automatic replies, with {until} as the last day and the text "{text}".'),
    params=an_absence,
    steps=[skills.SET_AWAY(message="{text}")],
    checkpoints=[
        Checkpoint(auto_reply_is_on),
        Checkpoint(it_ends_on_the_day, requires=[auto_reply_is_on]),
        Checkpoint(it_has_the_text, requires=[auto_reply_is_on]),
    ],
    allowed_side_effects=[settings_saved_so_far],
    max_steps=22,
    tags=["medium"],
    split="train",
)


def a_new_number(state: World, rng: Random, t: Locale) -> Params:
    contact = rng.choice(list(MAIL.of(state).contacts.values())[: len(colleagues(t))])
    numbers = {contact.phone: None}
    while len(numbers) < 3:
        numbers[phone_number(rng, t)] = None
    _old, mistaken, right = numbers
    return {"id": contact.id, "person": contact.name, "mistaken": mistaken, "phone": right}


def announce_the_number(state: World, rng: Random, t: Locale, id: str, mistaken: str, phone: str) -> None:
    """The first message has a typo, and a later one corrects it."""
    mailbox, sent = MAIL.of(state), state.now - datetime.timedelta(rng.randint(2, 8))
    sender = Person(mailbox.contacts[id].name, mailbox.contacts[id].email)
    first = t("I have moved desks, and my phone number has changed. It is now {mistaken}.", mistaken=mistaken)
    second = t("Sorry, I made a mistake in my last email. The right number is {phone}.", phone=phone)
    mailbox.receive(sender, t("My new number"), letter(t, me(t), first, sender), sent)
    mailbox.receive(sender, t(_CORRECTION), letter(t, me(t), second, sender), sent + datetime.timedelta(1))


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


def save_the_number(world: World, id: str) -> list[Step]:
    email = MAIL.of(world).contacts[id].email
    return [do(functions.save_contact, name="{person}", email=email, phone="{phone}", contact_id=id)]


UPDATE_PHONE = task(
    "web/mail/update-phone",
    _("{person} emailed me a new phone number. Update it in my contacts."),
    params=a_new_number,
    setup=announce_the_number,
    steps=[
        look("mail:/search?q={person}"),
        read_mail(_CORRECTION),
        step(save_the_number, check=contact_has_the_number),
    ],
    max_steps=26,
    tags=["medium"],
    split="train",
)
