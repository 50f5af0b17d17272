"""What generated tasks may ask of Postbox, on the web and on the phone."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Drawn, Kind, Words, World, _, skill
from gui_gym.apps.people import colleagues, friends, given_name, me
from gui_gym.apps.values import Group, entry_for
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.skills import is_person
from gui_gym.tasks.apps.mail import MAIL, functions
from gui_gym.tasks.apps.mail.content import NEWSLETTERS, PROJECTS
from gui_gym.tasks.apps.mail.pages import compose_form
from gui_gym.tasks.apps.mail.state import Contact, Message

# The body for each subject.
LETTERS = {
    _("Coffee tomorrow"): _("I am free from ten"),
    _("Your charger"): _("I will bring it back on Monday"),
    _("Thank you"): _("That was a great help"),
    _("Friday dinner"): _("I have booked a table for seven"),
    _("Quick call"): _("Please ring me when you have a minute"),
    _("Lift on Tuesday"): _("I can pick you up at eight"),
    _("Book tip"): _("I left the novel at reception for you"),
}
REPLIES = (
    _("Thanks for the update"),
    _("I will get back to you tomorrow"),
    _("Let us go through it on Monday"),
    _("Noted, nothing to add from me"),
)
LABELS = (_("Urgent"), _("To discuss"), _("Reference"), _("This week"))
SIGNATURES = (
    _("Best wishes, {first}"),
    _("{name}, Northwind"),
    _("{name}, in the office Monday to Thursday"),
    _("Kind regards, {name}"),
)
AWAY_MESSAGES = (
    _("I am travelling and will answer when I return"),
    _("I am on leave and not reading email"),
    _("I am on a course, so replies will be slow"),
)


def _is_a_phone(world: World) -> bool:
    return hasattr(world, SYSTEM.name)


def recipients(world: World, t: Locale) -> list[Any]:
    """The site has its own address book, and a phone keeps people in Contacts."""
    if not _is_a_phone(world):
        return list(MAIL.of(world).contacts.values())
    return [each for each in CONTACTS.of(world).contacts.values() if each.email and is_person(each, t)]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    mailbox = MAIL.of(world)
    messages = list(mailbox.messages.values())
    inbox = [message for message in messages if message.folder == "inbox"]
    for name in (*(t(letter[0]) for letter in NEWSLETTERS), *(person.name for person in colleagues(t))):
        phrase = t("every email from {name} in my inbox", name=name)
        yield phrase, [message for message in inbox if message.sender.name == name]
    for project in map(t, PROJECTS):
        phrase = t('every email in my inbox whose subject has "{project}"', project=project)
        yield phrase, [message for message in inbox if project in message.subject]
    for label in mailbox.labels.values():
        phrase = t('every email labelled "{name}"', name=label.name)
        yield phrase, [message for message in messages if label.id in message.labels]
    yield t("every starred email"), [message for message in messages if message.starred]


MESSAGE = Kind(
    "mail message",
    lambda world: MAIL.of(world).messages.values(),
    lambda message: message.subject,
    _('the email "{}"'),
    again=_("that email"),
    groups=_groups,
)
LABEL = Kind(
    "mail label",
    lambda world: MAIL.of(world).labels.values(),
    lambda label: label.name,
    _('the mail label "{}"'),
    again=_("that label"),
)
PERSON = Kind(
    "mail recipient", recipients, lambda person: person.name, _("{}"), again=_("them"), pronoun=_("them")
)
message_skill = partial(skill, message=MESSAGE)


def _is_received(message: Message) -> bool:
    """Whether it came from someone else, and is where a search finds it."""
    return message.home == "inbox" and message.folder in ("inbox", "archive")


def _is_from_work(message: Message, t: Locale) -> bool:
    return message.sender in colleagues(t)


def _by_name(person: Contact) -> dict[str, str]:
    """The request gives a name, so the oracle does not type an address that it has never seen."""
    return {"to": person.name}


def _may_be_passed_on(message: Message, person: Contact, t: Locale) -> bool:
    has_it = person.name == message.sender.name or person.email in message.cc
    is_outsider = _is_from_work(message, t) and any(person.name == friend.name for friend in friends(t))
    return _is_received(message) and not has_it and not is_outsider


def _a_signature(rng: Random, t: Locale) -> str:
    return t(rng.choice(SIGNATURES), name=me(t).name, first=t(given_name(me(t).name), me(t).name))


def _is_new_contact(world: World, name: str, email: str) -> bool:
    contacts = MAIL.of(world).contacts.values()
    return all(contact.name != name and contact.email != email for contact in contacts)


SEND = skill(
    "mail.send",
    functions.send,
    _("email {person} with the subject {subject} and the message {body}"),
    _("send {person} a new email titled {subject} that says {body}"),
    person=PERSON,
    subject=Words(list(LETTERS)),
    body=Words(lambda subject, t: entry_for(subject, LETTERS, t), is_message=True),
    arguments=lambda person: {"to": person.email},
    clues=_by_name,
    effect="uses",
    budget=24,
)
REPLY = message_skill(
    "mail.reply",
    functions.send,
    _("reply {body} to {message}"),
    _("answer {message} with {body}"),
    body=Words(REPLIES, is_message=True),
    arguments=lambda world, message, body: {**compose_form(world, reply_to=message.id), "body": body},
    # With others in Cc, it could be a reply to all.
    when=lambda message, t: _is_received(message) and _is_from_work(message, t) and not message.cc,
    effect="uses",
    # The phone fills in an address with a comma after it, which need not be typed over.
    clues=lambda world, message: {"to": f"{message.sender.email}, "} if _is_a_phone(world) else {},
)
FORWARD = message_skill(
    "mail.forward",
    functions.send,
    _("forward {message} to {person} without adding a note"),
    person=PERSON,
    arguments=lambda world, message, person: compose_form(world, person.email, forward_of=message.id),
    when=_may_be_passed_on,
    clues=_by_name,
    effect="uses",
)
STAR = message_skill(
    "mail.star",
    functions.star,
    _("star {message}"),
    _("put a star on {message}"),
    arguments={"starred": True},
    when=lambda message: _is_received(message) and not message.starred,
)
ARCHIVE = message_skill(
    "mail.archive",
    functions.move,
    _("archive {message}"),
    _("move {message} to the archive"),
    arguments=lambda message: {"ids": [message.id], "folder": "archive"},
    when=lambda message: message.folder == "inbox",
    effect="ends",
)
TRASH = message_skill(
    "mail.trash",
    functions.move,
    _("move {message} to the trash"),
    arguments=lambda message: {"ids": [message.id], "folder": "trash"},
    when=_is_received,
    effect="removes",
)
GIVE_LABEL = message_skill(
    "mail.label",
    functions.set_label,
    _("add {label} to {message}"),
    _("tag {message} with {label}"),
    label=LABEL,
    arguments=lambda message: {"ids": [message.id]},
    when=lambda message, label: _is_received(message) and label.id not in message.labels,
)
CREATE_LABEL = skill(
    "mail.create-label",
    functions.create_label,
    _("create a mail label called {name}"),
    _("make a new label {name} for my email"),
    name=Words(LABELS),
    makes=LABEL,
    names="name",
)
DELETE_LABEL = skill(
    "mail.delete-label", functions.delete_label, _("delete {label}"), label=LABEL, effect="removes"
)
SET_SIGNATURE = skill(
    "mail.set-signature",
    functions.set_signature,
    _("set my email signature to {signature}"),
    _("save {signature} as my email signature"),
    signature=Words(_a_signature),
)
SET_AWAY = skill(
    "mail.set-away",
    functions.set_away,
    _("turn on automatic email replies that say {message}, with {until} as the last day"),
    _("switch on my email's automatic reply through {until}, with the text {message}"),
    until=Drawn(datetime.date, lambda world, rng: world.now.date() + datetime.timedelta(rng.randint(3, 30))),
    message=Words(AWAY_MESSAGES, is_message=True),
    arguments={"away": True},
    when=lambda world: not MAIL.of(world).settings.away,
    budget=26,
)
ADD_CONTACT = skill(
    "mail.add-contact",
    functions.save_contact,
    _("add {name} to my mail contacts with the address {email}"),
    name=Words(lambda rng, t: rng.choice(friends(t)).name, is_quoted=False),
    email=Words(
        lambda name, t: next((each.email for each in friends(t) if each.name == name), None), is_quoted=False
    ),
    when=_is_new_contact,
    only_on="web",
    makes=PERSON,
    names="name",
)
