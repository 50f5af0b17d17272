"""Notes on the phone."""

from pathlib import Path

from gui_gym.apps import World
from gui_gym.envs.android import PhoneApp, View
from gui_gym.tasks.notes.app import NOTES, search
from gui_gym.tasks.notes.state import Shelf

ANDROID = PhoneApp(
    NOTES,
    Path(__file__).with_name("screens"),
    "com.example.notes",
    ("Notes", "笔记"),
    "notebook-pen",
    75,
    receives=["text"],
)


@ANDROID.page("/")
@ANDROID.page("/shelf/{shelf}")
def shelf_page(world: World, shelf: Shelf = "notes") -> View:
    return View("shelf.html", shelf=shelf, matching=lambda text: search(world, text.strip(), shelf))


@ANDROID.page("/note/{note_id}")
def note_page(world: World, note_id: str) -> View:
    return View("note.html", note=NOTES.of(world).notes[note_id])


@ANDROID.page("/edit/{note_id}")
def edit_page(world: World, note_id: str) -> View:
    note = NOTES.of(world).notes[note_id]
    return View("edit.html", note_id=note_id, title=note.title, body=note.body)


@ANDROID.page("/new")
@ANDROID.page("/share")
def new_page(world: World, text: str = "") -> View:
    return View("edit.html", note_id="", title="", body=text)
