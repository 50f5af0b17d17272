"""Mail's functions on the phone: the site's, and those that need the phone's other apps."""

import copy
from typing import Annotated

from pydantic import Field

from gui_gym.apps import World, require
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.functions import MAX_RECORDS
from gui_gym.tasks.apps.files.state import DOWNLOAD, File
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail import functions as app
from gui_gym.tasks.apps.mail.pages import compose_form
from gui_gym.tasks.apps.mail.state import Label

MAX_ATTACHMENTS = 10


@MAIL.on("phone").function
def list_labels(world: World) -> list[Label]:
    """The labels, with their ids."""
    return list(MAIL.of(world).labels.values())


@MAIL.on("phone").function
def suggest_recipients(world: World, text: str = "") -> list[Person]:
    """Contacts and past senders whose name or address holds the text."""
    mailbox = MAIL.of(world)
    senders = [message.sender for message in mailbox.messages.values() if message.folder != "spam"]
    people: dict[str, Person] = {}
    for person in (*_address_book(world), *senders):
        if text.casefold() in f"{person.name}\n{person.email}".casefold():
            people.setdefault(person.email, person)
    return list(people.values())


@MAIL.on("phone").sensitive("sending")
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
    files: Annotated[tuple[str, ...], Field(max_length=MAX_ATTACHMENTS)] = (),
) -> str:
    """Send a message, or save it as a draft. Recipients are addresses or contact names, split by commas.

    `files` are attached: up to 10 paths, or ids of attachments. A forward carries those of its original.
    With `draft_id` it replaces that draft, and so needs all of its fields and files again.
    """
    to, cc = _with_addresses(world, to), _with_addresses(world, cc)
    mailbox, chosen = MAIL.of(world), [file_to_attach(world, key) for key in dict.fromkeys(files)]
    if (reply_to or forward_of) in mailbox.messages:
        subject = subject or compose_form(world, "", reply_to, forward_of, "")["subject"]
    key = app.send(world, to, subject, body, cc, reply_to, forward_of, draft_id, as_draft)
    mailbox.detach(key)
    for file in chosen:
        mailbox.attach(key, file)
    return key


@MAIL.on("phone").function
def list_attachments(world: World, message_id: str) -> list[dict[str, object]]:
    """The files that a message carries, with the text of those that are documents."""
    mailbox = MAIL.of(world)
    return [
        {"id": each.id, "name": each.file.name, "size": each.file.size, "text": each.file.text}
        for each in mailbox.carried(mailbox.messages[message_id].id)
    ]


@MAIL.on("phone").function
def save_attachment(world: World, attachment_id: str) -> str:
    """Save an attachment in the Download folder, and return its path. A name that is taken gets a number."""
    store, file = FILES.of(world), MAIL.of(world).attachments[attachment_id].file
    require(len(store.records) < MAX_RECORDS, world.t("The storage is full."))
    saved = store.save(f"{DOWNLOAD}/{file.name}", world.now, file.text, copy.copy(file.photo), file.size)
    saved.data = file.data
    return store.path(saved)


def file_to_attach(world: World, key: str) -> File:
    """By its path, or by the id of an attachment."""
    attachments = MAIL.of(world).attachments
    file = attachments[key].file if key in attachments else FILES.of(world).find(key)
    require(not file.is_folder, world.t("A folder cannot be attached."))
    return file


def completions(world: World, typed: str) -> list[tuple[Person, str]]:
    """Who the last, unfinished entry of a field may mean, each with the field's text once it is chosen."""
    *finished, last = map(str.strip, app.SEPARATORS.split(typed))
    found = suggest_recipients(world, last) if last else []
    return [(person, ", ".join([*filter(None, finished), person.email, ""])) for person in found]


def _address_book(world: World) -> list[Person]:
    return [
        Person(contact.name, contact.email.casefold())
        for contact in CONTACTS.of(world).listed()
        if contact.email
    ]


def _with_addresses(world: World, recipients: str) -> str:
    people, entries = _address_book(world), []
    for entry in map(str.strip, app.SEPARATORS.split(recipients)):
        found = {person.email for person in people if person.name.casefold() == entry.casefold()}
        require(len(found) < 2, world.t("Several contacts have that name."))
        entries.append(found.pop() if found else entry)
    return ",".join(entries)
