"""Tasks that pass on a fact from the address book."""

import datetime
from collections.abc import Callable
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.writing import says, tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.contacts import CONTACTS, picks
from gui_gym.tasks.apps.contacts import moves as contacts
from gui_gym.tasks.apps.contacts.content import street_addresses
from gui_gym.tasks.apps.contacts.evidence import phone_number
from gui_gym.tasks.apps.messages import moves
from gui_gym.tasks.apps.messages.evidence import new_message

_GUESTS = 4


def a_work_number(state: World, rng: Random) -> dict[str, Any]:
    contact = rng.choice([contact for contact in picks.people(state) if contact.work])
    recipient = rng.choice([other for other in picks.people(state) if other is not contact])
    return {"name": contact.name, "number": contact.work, "to": recipient.name}


def number_is_sent(evidence: Evidence) -> bool:
    message, number = new_message(evidence, evidence.params["to"]), phone_number(evidence.params["number"])
    words = "phone telephone office line can reach call ask want "
    words += "办公室 工作 公司 座机 联系方式 可以 拨打 打 找 要"
    return message is not None and tells(evidence, message.body, number, words=words)


def send_number(screen: PhoneScreen, t: Locale, name: str, number: str, to: str) -> Moves:
    yield from contacts.read(screen, t, name, number)
    yield from moves.send(screen, t, to, number)
    yield actions.done()


SEND_NUMBER = TaskSpec(
    "android/messages/send-work-number",
    _("{to} needs {name}'s work number. Send it in one text, and nothing else."),
    params=a_work_number,
    checkpoints=[Checkpoint(number_is_sent)],
    oracle=send_number,
    max_steps=30,
    tags=["medium"],
    split="train",
)


def a_birthday(state: World, rng: Random) -> dict[str, Any]:
    contact, recipient = rng.sample(picks.people(state), 2)
    return {"name": contact.name, "born": contact.birthday, "to": recipient.name}


def birthday_is_sent(evidence: Evidence) -> bool:
    """The date of birth, or that of the birthday this year or next."""
    message, born = new_message(evidence, evidence.params["to"]), evidence.params["born"]
    years = born.year, evidence.start.now.year, evidence.start.now.year + 1
    days, words = tuple(born.replace(year=year) for year in years), "born birth bday fall 出生 生于 过生日"
    return message is not None and tells(evidence, message.body, days, words=words)


def send_birthday(screen: PhoneScreen, t: Locale, name: str, born: datetime.date, to: str) -> Moves:
    yield from contacts.read(screen, t, name, t.date(born, year=True))
    yield from moves.send(screen, t, to, t("{name}'s birthday is {born}", name=name, born=t.date(born)))
    yield actions.done()


SEND_BIRTHDAY = TaskSpec(
    "android/messages/send-birthday",
    _(
        "{to} wants to know when {name}'s birthday is. Look it up in Contacts, "
        "and send the date in one text, and nothing else."
    ),
    params=a_birthday,
    checkpoints=[Checkpoint(birthday_is_sent)],
    oracle=send_birthday,
    max_steps=32,
    tags=["medium", "cross-app"],
    split="train",
)


def a_host(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    label, members = picks.book_club(state)
    host, *guests = rng.sample(members, len(members))
    names = {"label": label, "host": host.name, "guests": [guest.name for guest in guests]}
    return {**names, "address": host.address or street_addresses(rng, t, 1)[0]}


def house_the_host(state: World, host: str, address: str) -> None:
    CONTACTS.of(state).named(host).address = address


def _gives_the_address(evidence: Evidence, text: str) -> bool:
    card = CONTACTS.of(evidence.start).named(evidence.params["host"]).card
    words = "meet meeting held place home house live see join 聚会 这次 举办 地点 住在 家里 见面"
    return says(text, card) or tells(evidence, text, evidence.params["address"], words=words)


def _guest_is_told(index: int) -> Callable[[Evidence], bool]:
    def is_told(evidence: Evidence) -> bool:
        message = new_message(evidence, evidence.params["guests"][index], among=_GUESTS)
        return message is not None and _gives_the_address(evidence, message.body)

    is_told.__name__ = f"guest_{index + 1}_has_the_address"
    return is_told


def invite(screen: PhoneScreen, t: Locale, label: str, host: str, guests: list[str], address: str) -> Moves:
    yield from contacts.open_label(screen, t, label)
    yield from screen.click(host)
    yield from screen.reveal(address, role="button")
    yield from moves.open_inbox(screen, t)
    for guest in guests:
        yield from screen.click(t("Start chat"))
        yield from moves.choose_recipient(guest)
        yield from moves.reply(screen, t, t("We are meeting at {address}", address=address))
        if guest != guests[-1]:
            yield from screen.click(t("Navigate up"))
    yield actions.done()


INVITE_CLUB = TaskSpec(
    "android/messages/invite-book-club",
    _(
        "{host} is hosting our next book club. Send everyone else who has the label "
        '"{label}" in Contacts one text each, with {host}\'s full address as it is saved there, '
        "or with the contact's card, and nothing else."
    ),
    params=a_host,
    setup=house_the_host,
    checkpoints=[Checkpoint(_guest_is_told(index)) for index in range(_GUESTS)],
    oracle=invite,
    max_steps=68,
    tags=["hard", "cross-app", "long"],
    split="train",
)

TASKS = [SEND_NUMBER, SEND_BIRTHDAY, INVITE_CLUB]
