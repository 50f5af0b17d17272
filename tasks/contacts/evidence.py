"""What checkpoints ask of the address book and of phone numbers, also those of tasks that cross apps."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from gui_gym import Evidence, answers
from gui_gym.apps import World
from gui_gym.tasks.authoring import added, same_text
from gui_gym.tasks.contacts.numbers import canonical, is_number, numbers_in, same_number
from gui_gym.tasks.contacts.state import Contact
from gui_gym.tasks.people import everyone

__all__ = [
    "drawn_contact",
    "new_contact",
    "reaches",
    "same_address",
    "same_number",
    "tells_address",
    "tells_name",
    "tells_number",
]


def tells_number(text: str, wanted: str, ignore: Collection[str] = ()) -> bool:
    """Whether an answer or a message gives this number, in any format, and no other but `ignore`."""
    plain, echoes = unicodedata.normalize("NFKC", text), {canonical(number) for number in ignore}
    found = numbers_in(plain)
    for written in sorted(found, key=len, reverse=True):
        plain = plain.replace(written, f" {canonical(written)} ")
    return answers.text(plain, canonical(wanted), rivals={canonical(number) for number in found} - echoes)


def tells_name(state: World, text: str, wanted: str) -> bool:
    """Whether a text names this contact and no other. A first name will do if it is only theirs."""
    people = [person.name for person in everyone(state.t) if " " in person.name]
    firsts = [name.split()[0] for name in people]
    for name, first in zip(people, firsts, strict=True):
        if firsts.count(first) == 1:
            text = re.sub(rf"\b(?i:{first})\b(?! [A-Z]| (?i:{name.split()[1]}))", name, text)
    return answers.text(text, wanted, rivals=[contact.name for contact in state.contacts.contacts.values()])


def tells_address(state: World, text: str, wanted: str) -> bool:
    """Whether a text gives this address, with or without commas, and that of no other contact."""

    def plain(words: str) -> str:
        spaced = " ".join(unicodedata.normalize("NFKC", words).replace(",", " ").split())
        return re.sub(r" ?([\u4e00-\u9fff]) ?", r"\1", spaced)

    rivals = [plain(contact.address) for contact in state.contacts.contacts.values()]
    return answers.text(plain(text), plain(wanted), rivals)


def reaches(state: World, dialled: str, to: str) -> bool:
    """Whether a number is `to`, or any number of the contact whose name is `to`."""
    wanted = [to] if is_number(to) else state.contacts.named(to).numbers.values()
    return any(same_number(dialled, number) for number in wanted)


def same_address(typed: str, wanted: str) -> bool:
    """Equal as `same_text` has it, with or without commas."""
    return same_text(*(unicodedata.normalize("NFKC", text).replace(",", " ") for text in (typed, wanted)))


def drawn_contact(evidence: Evidence) -> Contact:
    """The contact that the parameter `id` names, as it is now."""
    contact: Contact = evidence.state.contacts.contacts[evidence.params["id"]]
    return contact


def new_contact(evidence: Evidence, name: str, number: str = "", **details: Any) -> Contact | None:
    """The contact that the episode created, if it created just one, with these details and no others.

    `details` are fields of `Contact`. `number` is a phone number that may be of any type.
    """
    contacts: list[Contact] = added(evidence.start.contacts.contacts, evidence.state.contacts.contacts)
    if len(contacts) != 1:
        return None
    contact = contacts[0]
    if number:
        details[next((line for line in contact.numbers if line not in details), "mobile")] = number
    wanted = Contact(contact.id, name, **details)
    fits = all(_is_same(field, getattr(contact, field), value) for field, value in vars(wanted).items())
    return contact if fits else None


def _is_same(field: str, found: Any, wanted: Any) -> bool:
    if not (wanted and isinstance(wanted, str)):
        return bool(found == wanted)
    compare = {"mobile": same_number, "work": same_number, "home": same_number, "address": same_address}
    return compare.get(field, same_text)(found, wanted)
