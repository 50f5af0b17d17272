"""What generated tasks may ask of Contacts."""

import datetime
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Drawn, Kind, Skill, Words, World, _, skill
from gui_gym.apps.people import everyone
from gui_gym.apps.values import Group, Value
from gui_gym.tasks.apps.contacts import CONTACTS, functions
from gui_gym.tasks.apps.contacts.numbers import dialled, fictional_numbers
from gui_gym.tasks.apps.contacts.state import Contact

STRANGERS = (
    _("Nadia Brooks"),
    _("Felix Hartmann"),
    _("Rosa Delgado"),
    _("Ian McAllister"),
    _("Yuki Mori"),
    _("Leo Fontaine"),
)
_COMPANIES = (_("Harbor Dental"), _("Bright Movers"), _("Oakline Studio"))
_ADDRESSES = _("14 Alder Road"), _("208 Mill Lane"), _("7 Quay Street")
_REMARKS = _("Prefers texts"), _("Allergic to nuts"), _("Has my spare key")
_LABELS = (_("Book club"), _("Climbing"), _("Choir"), _("Carpool"))


def _groups(world: World, t: Locale) -> Iterator[Group]:
    book = CONTACTS.of(world)
    listed = list(book.contacts.values())
    for label in book.labels.values():
        phrase = t('every contact with the label "{name}"', name=label.name)
        yield phrase, [contact for contact in listed if label.id in contact.labels]
    yield t("every starred contact"), [c for c in listed if c.starred]


CONTACT = Kind(
    "contact",
    lambda world: CONTACTS.of(world).contacts.values(),
    lambda contact: contact.name,
    _("{}"),
    again=_("them"),
    pronoun=_("them"),
    groups=_groups,
)
LABEL = Kind(
    "contact label",
    lambda world: CONTACTS.of(world).labels.values(),
    lambda label: label.name,
    _('the contact label "{}"'),
    again=_("that label"),
)
contact_skill = partial(skill, contact=CONTACT)
NUMBER = Words(lambda rng, t: fictional_numbers(rng, t, (808, 907), 1)[0], is_quoted=False)
NUMBER_FOLDS = dict.fromkeys(("mobile", "work", "home"), dialled)


def is_person(contact: Contact, t: Locale) -> bool:
    """Whether the contact is a person, and not a shop or an office."""
    names = (*(person.name for person in everyone(t)), *(t(name) for name in STRANGERS))
    return contact.name.casefold() in map(str.casefold, names)


def an_email(name: str, rng: Random) -> str:
    box = name.split()[0].lower() if name.isascii() else "mail"
    return f"{box}{rng.randrange(10, 100)}@inbox.example"


def _detail(detail: str, value: Value, says: str) -> Skill:
    named: dict[str, Any] = {detail: value}
    return skill(
        f"contacts.set-{detail}",
        functions.set_detail,
        says,
        contact=CONTACT,
        **named,
        arguments=lambda **values: {"detail": detail, "value": values[detail]},
        # A second note could go beside the first, or in its place.
        when=lambda contact, t: is_person(contact, t) and (detail != "note" or not contact.note),
        folds=NUMBER_FOLDS,
        budget=24,
    )


def _is_new(world: World, name: str) -> bool:
    return all(contact.name != name for contact in CONTACTS.of(world).contacts.values())


ADD = skill(
    "contacts.add",
    functions.save,
    _("add {name} to my contacts with the mobile number {mobile}"),
    _("save a new contact, {name}, whose mobile is {mobile}"),
    name=Words(STRANGERS, is_quoted=False),
    mobile=NUMBER,
    when=_is_new,
    makes=CONTACT,
    names="name",
    folds=NUMBER_FOLDS,
)
SET_MOBILE = _detail("mobile", NUMBER, _("set {contact}'s mobile number[ in Contacts] to {mobile}"))
SET_WORK = _detail("work", NUMBER, _("save {work} as {contact}'s work number"))
SET_EMAIL = _detail(
    "email",
    Words(lambda contact, rng: an_email(contact.name, rng), is_quoted=False),
    _("set {contact}'s email[ in Contacts] to {email}"),
)
SET_ADDRESS = _detail("address", Words(_ADDRESSES), _("set {contact}'s address[ in Contacts] to {address}"))
SET_COMPANY = _detail("company", Words(_COMPANIES), _("set {contact}'s company[ in Contacts] to {company}"))
SET_NOTE = _detail("note", Words(_REMARKS), _("add the note {note} to {contact}'s contact card"))
SET_BIRTHDAY = contact_skill(
    "contacts.set-birthday",
    functions.set_birthday,
    _("save {birthday} as {contact}'s birthday[ in Contacts]"),
    birthday=Drawn(
        datetime.date,
        lambda rng: datetime.date(rng.randint(1975, 2002), rng.randint(1, 8), rng.randint(1, 28)),
    ),
    when=is_person,
    budget=40,
)
STAR = contact_skill(
    "contacts.star",
    functions.star,
    _("add {contact} to my favourite contacts"),
    _("star {contact}[ in Contacts]"),
    when=lambda contact: not contact.starred,
)
UNSTAR = contact_skill(
    "contacts.unstar",
    functions.star,
    _("unstar {contact}[ in Contacts]"),
    arguments={"starred": False},
    when=lambda contact: contact.starred,
)
GIVE_LABEL = contact_skill(
    "contacts.label",
    functions.set_label,
    _("give {contact} {label}"),
    label=LABEL,
    when=lambda contact, label: label.id not in contact.labels,
)
UNLABEL = contact_skill(
    "contacts.unlabel",
    functions.set_label,
    _("remove {contact} from {label}"),
    label=LABEL,
    arguments={"on": False},
    when=lambda contact, label: label.id in contact.labels,
)
DELETE = contact_skill(
    "contacts.delete", functions.delete, _("delete {contact} from my contacts"), effect="removes"
)
CREATE_LABEL = skill(
    "contacts.create-label",
    functions.save_label,
    _("create a contact label called {name}"),
    name=Words(_LABELS),
    makes=LABEL,
    names="name",
)
RENAME_LABEL = skill(
    "contacts.rename-label",
    functions.save_label,
    _("rename {label} to {name}"),
    label=LABEL,
    name=Words(_LABELS),
    names="name",
)
DELETE_LABEL = skill(
    "contacts.delete-label", functions.delete_label, _("delete {label}"), label=LABEL, effect="removes"
)
