"""What a user can do with their contacts."""

import datetime
import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from gui_gym.apps import World, _, require
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import canonical, digits, is_number
from gui_gym.tasks.apps.contacts.state import Contact, Label

EARLIEST_BIRTHDAY = datetime.date(1920, 1, 1)

Short = Annotated[str, Field(max_length=120)]
Long = Annotated[str, Field(max_length=2000)]
Detail = Literal["name", "mobile", "work", "home", "email", "address", "company", "note"]


@CONTACTS.function
def search(world: World, text: str = "", label_id: str = "", starred: bool = False) -> list[Contact]:
    """The contacts whose name, company, email, note or number holds the text, in alphabetical order."""
    book, wanted = CONTACTS.of(world), text.strip().casefold()
    keys = canonical(wanted) if re.fullmatch(r"[\d\s()+.-]+", wanted) else ""
    return [
        contact
        for contact in (book.labelled(book.labels[label_id].id) if label_id else book.listed())
        if contact.starred or not starred
        if wanted in "\n".join([contact.name, contact.company, contact.email, contact.note]).casefold()
        or (keys and any(keys in digits(number) for number in contact.numbers.values()))
    ]


@CONTACTS.function
def save(
    world: World,
    name: Short,
    mobile: Short = "",
    work: Short = "",
    home: Short = "",
    email: Short = "",
    address: Short = "",
    birthday: datetime.date | None = None,
    company: Short = "",
    note: Long = "",
    contact_id: str = "",
) -> str:
    """Create a contact or, given its id, replace all of these details. Returns the id.

    `mobile`, `work` and `home` are phone numbers. To change one detail, use `set_detail` or `set_birthday`.
    """
    book = CONTACTS.of(world)
    entered = Contact("", name, mobile, work, home, email, address, birthday, company, note)
    _check(world, entered)
    old = book.contacts[contact_id] if contact_id else book.add(name)
    book.contacts[old.id] = replace(entered, id=old.id, starred=old.starred, labels=old.labels)
    return old.id


@CONTACTS.function
def set_detail(world: World, contact_id: str, detail: Detail, value: Long) -> None:
    """Change one detail of a contact. An empty value clears it."""
    contact = CONTACTS.of(world).contacts[contact_id]
    require(detail == "note" or len(value) <= 120, world.t("That is too long."))
    changed = replace(contact)
    setattr(changed, detail, value)
    _check(world, changed)
    setattr(contact, detail, value)


@CONTACTS.function
def set_birthday(world: World, contact_id: str, birthday: datetime.date | None) -> None:
    """Set a contact's date of birth, or clear it."""
    contact = CONTACTS.of(world).contacts[contact_id]
    _check(world, replace(contact, birthday=birthday))
    contact.birthday = birthday


@CONTACTS.function
def star(world: World, contact_id: str, starred: bool = True) -> None:
    """Add a contact to the favourites, or take it out."""
    CONTACTS.of(world).contacts[contact_id].starred = starred


@CONTACTS.function
def delete(world: World, contact_id: str) -> None:
    """Delete a contact for good."""
    del CONTACTS.of(world).contacts[contact_id]


@CONTACTS.function
def list_labels(world: World) -> list[Label]:
    """The labels that contacts can have."""
    return list(CONTACTS.of(world).labels.values())


@CONTACTS.function
def save_label(world: World, name: Annotated[str, Field(max_length=40)], label_id: str = "") -> str:
    """Create a label or, given its id, rename it. Returns the id."""
    book, t = CONTACTS.of(world), world.t
    taken = [label.name.casefold() for label in book.labels.values() if label.id != label_id]
    require(name, t("Enter a name."))
    require(name.casefold() not in taken, t("That label exists already."))
    label = book.labels[label_id] if label_id else book.add_label(name)
    label.name = name
    return label.id


@CONTACTS.function
def delete_label(world: World, label_id: str) -> None:
    """Delete a label. Its contacts stay."""
    book = CONTACTS.of(world)
    del book.labels[label_id]
    for contact in book.contacts.values():
        contact.label(label_id, on=False)


@CONTACTS.function
def set_label(world: World, contact_id: str, label_id: str, on: bool = True) -> None:
    """Give a contact a label, or take it off."""
    book = CONTACTS.of(world)
    book.contacts[contact_id].label(book.labels[label_id].id, on)


def _check(world: World, contact: Contact) -> None:
    t, born = world.t, contact.birthday
    require(contact.name, t(_("Enter a name.", "functions")))
    require(all(map(is_number, contact.numbers.values())), t("That is not a phone number."))
    is_address = re.fullmatch(r"([^@\s]+@[^@\s]+\.[^@\s]+)?", contact.email)
    require(is_address, t("That is not an email address."))
    is_possible = born is None or EARLIEST_BIRTHDAY <= born <= world.now.date()
    require(is_possible, t("A birthday is between 1920 and today."))
