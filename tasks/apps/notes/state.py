"""A notebook."""

import datetime
from dataclasses import dataclass, field
from typing import Literal

from gui_gym.apps import new_id, stamp_of

Shelf = Literal["notes", "archive", "trash"]
Colour = Literal["none", "red", "yellow", "green", "blue", "purple"]


@dataclass
class Item:
    id: str
    text: str
    done: bool = False


@dataclass
class Note:
    id: str
    title: str
    body: str
    edited_at: datetime.datetime = field(metadata=stamp_of("title", "body", "items", "order"))
    items: dict[str, Item] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)  # of the items' ids
    pinned: bool = False
    colour: Colour = "none"
    shelf: Shelf = "notes"

    set_by_app = ("edited_at",)

    def listed(self) -> list[Item]:
        return [self.items[key] for key in self.order if key in self.items]

    def add_item(self, text: str, done: bool = False) -> Item:
        item = Item(new_id(self.items, text), text, done)
        self.items[item.id] = item
        self.order.append(item.id)
        return item

    @property
    def text(self) -> str:
        """What sharing or copying it gives."""
        return "\n".join(filter(None, [self.body, *(item.text for item in self.listed())]))


@dataclass
class Notebook:
    notes: dict[str, Note] = field(default_factory=dict)

    def add(self, title: str, body: str, at: datetime.datetime) -> Note:
        """Other apps and tasks put notes in this way."""
        note = Note(new_id(self.notes, title), title, body, at)
        self.notes[note.id] = note
        return note

    def on(self, shelf: Shelf) -> list[Note]:
        """In the order of the screen: pinned notes, then the newest."""
        shelved = [note for note in self.notes.values() if note.shelf == shelf]
        return sorted(shelved, key=lambda note: (note.pinned, note.edited_at), reverse=True)
