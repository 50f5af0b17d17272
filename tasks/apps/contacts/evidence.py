"""What checkpoints ask of the address book and of phone numbers, also those of tasks that cross apps."""

import re
import unicodedata
from typing import Any, get_args

from gui_gym import Evidence
from gui_gym.apps import World, added, same_text
from gui_gym.apps.authoring import folded
from gui_gym.apps.people import given_name
from gui_gym.tasks.apps.contacts.numbers import canonical, digits, is_number, same_number
from gui_gym.tasks.apps.contacts.state import Contact, Line


def phone_number(number: str) -> re.Pattern[str]:
    """A fact for `tells` and `answers.value`: the number in any format, with or without its country code."""
    gap = r"[ .()\-‐]{0,3}"
    national = gap.join(map(re.escape, canonical(number)))
    # Chinese numbers are written with the trunk prefix 0, and American ones with none.
    country, trunk = ("86", "0?") if digits(number).startswith(("0", "86")) else ("1", "")
    prefix = rf"(?:(?:\+ ?|00|011{gap})?{country}{gap})?\(?{trunk}" if len(canonical(number)) == 10 else ""
    return re.compile(rf"(?<![\d+]){prefix}{national}(?!\d)")


def name_of(state: World, name: str) -> tuple[str, ...]:
    """A fact for `tells` and `answers.value`: the full name, or the given name if no other contact has it."""
    others = [contact.name for contact in state.contacts.contacts.values() if contact.name != name]
    given = given_name(name)
    return (name,) if len(given) < 2 or given in map(given_name, others) else (name, given)


def reaches(state: World, dialled: str, to: str) -> bool:
    """Whether a number is `to`, or any number of the contact whose name is `to`."""
    wanted = [to] if is_number(to) else state.contacts.named(to).numbers.values()
    return any(same_number(dialled, number) for number in wanted)


def plain_address(text: str) -> str:
    """The same for addresses that differ only in their commas, or in what `same_text` overlooks."""
    return folded(unicodedata.normalize("NFKC", text).replace(",", " "))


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
    if field == "address":
        return plain_address(found) == plain_address(wanted)
    return (same_number if field in get_args(Line) else same_text)(found, wanted)
