"""Mail's functions on the phone: the site's, and those that need the phone's other apps."""

import re

from gui_gym.apps import App, World
from gui_gym.tasks.mail import app
from gui_gym.tasks.mail.app import MAIL
from gui_gym.tasks.mail.phone_content import populate
from gui_gym.tasks.mail.state import Label
from gui_gym.tasks.people import Person

PHONE_MAIL = App(MAIL.name, populate, dict(MAIL.functions))

_SEPARATORS = r"[,;，；、]"


@PHONE_MAIL.function
def list_labels(world: World) -> list[Label]:
    """The labels, with their ids."""
    return list(MAIL.of(world).labels.values())


@PHONE_MAIL.function
def suggest_recipients(world: World, text: str = "") -> list[Person]:
    """Contacts and past senders whose name or address holds the text."""
    mailbox = MAIL.of(world)
    senders = [message.sender for message in mailbox.messages.values() if message.folder != "spam"]
    people: dict[str, Person] = {}
    for person in (*_address_book(world), *senders):
        if text.casefold() in f"{person.name}\n{person.email}".casefold():
            people.setdefault(person.email, person)
    return list(people.values())


@PHONE_MAIL.function
def send(
    world: World,
    to: str,
    subject: str = "",
    body: str = "",
    cc: str = "",
    reply_to: str = "",
    forward_of: str = "",
    draft_id: str = "",
    as_draft: bool = False,
) -> str:
    """Send a message, or save it as a draft. Recipients are addresses or contact names, split by commas.

    With `draft_id` it replaces that draft, and so needs all of its fields again.
    """
    to, cc = _with_addresses(world, to), _with_addresses(world, cc)
    return app.send(world, to, subject, body, cc, reply_to, forward_of, draft_id, as_draft)


def completions(world: World, typed: str) -> list[tuple[Person, str]]:
    """Who the last, unfinished entry of a field may mean, each with the field's text once it is chosen."""
    *finished, last = map(str.strip, re.split(_SEPARATORS, typed))
    found = suggest_recipients(world, last) if last else []
    return [(person, ", ".join([*filter(None, finished), person.email, ""])) for person in found]


def _address_book(world: World) -> list[Person]:
    return [Person(contact.name, contact.email) for contact in MAIL.of(world).contacts.values()]


def _with_addresses(world: World, recipients: str) -> str:
    by_name = {person.name.casefold(): person.email for person in reversed(_address_book(world))}
    entries = map(str.strip, re.split(_SEPARATORS, recipients))
    return ",".join(by_name.get(entry.casefold(), entry) for entry in entries)
