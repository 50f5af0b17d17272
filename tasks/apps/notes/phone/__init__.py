"""Notes on the phone."""

from gui_gym.apps import PhoneFace, View, World, _
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.functions import search
from gui_gym.tasks.apps.notes.state import Shelf

PHONE = PhoneFace(NOTES, _("Notes"), "notebook-pen", hue=75, receives=["text"])
PHONE.show("/note/{note_id}", "note.html", note=lambda world, note_id: NOTES.of(world).notes[note_id])


@PHONE.page("/")
@PHONE.page("/shelf/{shelf}")
def shelf_page(world: World, shelf: Shelf = "notes") -> View:
    return View("shelf.html", shelf=shelf, matching=lambda text: search(world, text.strip(), shelf))


@PHONE.page("/edit/{note_id}")
def edit_page(world: World, note_id: str) -> View:
    note = NOTES.of(world).notes[note_id]
    return View("edit.html", note_id=note_id, title=note.title, body=note.body)


@PHONE.page("/new")
@PHONE.page("/share")
def new_page(world: World, text: str = "") -> View:
    return View("edit.html", note_id="", title="", body=text)
