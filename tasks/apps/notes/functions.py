"""What a user can do with their notes."""

from gui_gym.apps import World, require
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.state import Colour, Note, Shelf


@NOTES.function
def search(world: World, text: str = "", shelf: Shelf = "notes") -> list[Note]:
    """The notes on a shelf that hold the text: pinned ones, then the newest."""
    notes = NOTES.of(world).on(shelf)
    return [note for note in notes if text.casefold() in f"{note.title}\n{note.text}".casefold()]


@NOTES.function
def save(world: World, title: str = "", body: str = "", note_id: str = "") -> str:
    """Write a new note or, given its id, replace the title and text of one. Returns the id."""
    notebook = NOTES.of(world)
    require(title or body, world.t("The note is empty."))
    note = notebook.notes[note_id] if note_id else notebook.add(title, body, world.now)
    if (note.title, note.body) != (title, body):
        note.title, note.body, note.edited_at = title, body, world.now
    return note.id


@NOTES.function
def pin(world: World, note_id: str, pinned: bool = True) -> None:
    """Keep a note at the top, or stop that."""
    NOTES.of(world).notes[note_id].pinned = pinned


@NOTES.function
def set_colour(world: World, note_id: str, colour: Colour) -> None:
    """Give a note a background colour."""
    NOTES.of(world).notes[note_id].colour = colour


@NOTES.function
def move(world: World, note_id: str, shelf: Shelf) -> None:
    """Archive a note, put it in the trash, or bring it back."""
    NOTES.of(world).notes[note_id].shelf = shelf


@NOTES.function
def delete_forever(world: World, note_ids: list[str]) -> None:
    """Delete notes in the trash for good."""
    notes = NOTES.of(world).notes
    in_trash = all(notes[key].shelf == "trash" for key in note_ids)
    require(in_trash, world.t("Move it to the trash first."))
    for key in set(note_ids):
        del notes[key]


@NOTES.function
def add_item(world: World, note_id: str, text: str) -> str:
    """Add an item to the end of a note's checklist, and return its id."""
    require(text, world.t("Type the item first."))
    note = NOTES.of(world).notes[note_id]
    note.edited_at = world.now
    return note.add_item(text).id


@NOTES.function
def tick_item(world: World, note_id: str, item_id: str, done: bool = True) -> None:
    """Tick an item, or untick it."""
    NOTES.of(world).notes[note_id].items[item_id].done = done


@NOTES.function
def delete_item(world: World, note_id: str, item_id: str) -> None:
    """Remove an item."""
    note = NOTES.of(world).notes[note_id]
    del note.items[item_id]
    note.order.remove(item_id)


@NOTES.function
def move_item(world: World, note_id: str, item_id: str, position: int) -> None:
    """Move an item to a position in its list, where 0 is the top."""
    note = NOTES.of(world).notes[note_id]
    require(0 <= position < len(note.order), world.t("The list is not that long."))
    note.order.remove(note.items[item_id].id)
    note.order.insert(position, item_id)
