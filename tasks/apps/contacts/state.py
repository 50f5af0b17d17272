"""An address book."""

import bisect
import datetime
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from gui_gym.apps import new_id
from gui_gym.tasks.apps.contacts.numbers import canonical

Line = Literal["mobile", "work", "home"]

# GB 2312 lists common characters in the order of their pinyin. These are the first under each letter.
_FIRSTS = [first.encode("gb18030") for first in "啊芭擦搭蛾发噶哈击喀垃妈拿哦啪期然撒塌挖昔压匝"]
_LETTERS = "ABCDEFGHJKLMNOPQRSTWXYZ"
_LAST = "座".encode("gb18030")


@dataclass
class Label:
    id: str
    name: str


@dataclass
class Contact:
    id: str
    name: str
    mobile: str = ""
    work: str = ""
    home: str = ""
    email: str = ""
    address: str = ""
    birthday: datetime.date | None = None
    company: str = ""
    note: str = ""
    starred: bool = False
    labels: list[str] = field(default_factory=list)  # their ids, sorted

    @property
    def numbers(self) -> dict[Line, str]:
        return {line: getattr(self, line) for line in get_args(Line) if getattr(self, line)}

    @property
    def number(self) -> str:
        """The one that calls and texts go to, unless another is chosen."""
        return self.mobile or self.work or self.home

    @property
    def initial(self) -> str:
        """The letter that it is listed under."""
        first = self.name[:1].encode("gb18030", "replace")
        if _FIRSTS[0] <= first <= _LAST:
            return _LETTERS[bisect.bisect(_FIRSTS, first) - 1]
        return first.decode().upper() if first.isalpha() else "#"

    @property
    def card(self) -> str:
        """What sharing it gives."""
        return "\n".join(filter(None, [self.name, *self.numbers.values(), self.email, self.address]))

    def label(self, label_id: str, on: bool = True) -> None:
        self.labels = sorted({*self.labels, label_id} if on else set(self.labels) - {label_id})


@dataclass
class AddressBook:
    contacts: dict[str, Contact] = field(default_factory=dict)
    labels: dict[str, Label] = field(default_factory=dict)

    def add(self, name: str, **details: Any) -> Contact:
        """Other apps and tasks put contacts in this way."""
        contact = Contact(new_id(self.contacts, name), name, **details)
        self.contacts[contact.id] = contact
        return contact

    def add_label(self, name: str) -> Label:
        label = Label(new_id(self.labels, name), name)
        self.labels[label.id] = label
        return label

    def listed(self) -> list[Contact]:
        """In the order of the screen."""
        return sorted(
            self.contacts.values(),
            key=lambda contact: (contact.initial, contact.name.casefold().encode("gb18030", "replace")),
        )

    def labelled(self, label_id: str) -> list[Contact]:
        return [contact for contact in self.listed() if label_id in contact.labels]

    def named(self, name: str) -> Contact:
        return {contact.name: contact for contact in self.contacts.values()}[name]

    def name_for(self, number: str) -> str:
        """The name of the contact who has this number, or else the number."""
        contact = self.by_number().get(canonical(number))
        return contact.name if contact else number

    def by_number(self) -> dict[str, Contact]:
        """Under each of their numbers, in its `canonical` form. Of two with one number, the older counts."""
        contacts = reversed(self.contacts.values())
        return {canonical(number): contact for contact in contacts for number in contact.numbers.values()}
