"""What generated tasks may ask of Notes."""

from collections.abc import Iterator
from functools import partial
from random import Random

from gui_gym import Locale
from gui_gym.apps import Kind, Option, Words, World, _, same_text, skill
from gui_gym.apps.values import Group, entry_for
from gui_gym.tasks.apps.bulk import one_with_names
from gui_gym.tasks.apps.notes import NOTES, functions
from gui_gym.tasks.apps.notes.state import Note

_COLOURS = {
    "red": _("red"),
    "yellow": _("yellow"),
    "green": _("green"),
    "blue": _("blue"),
    "purple": _("purple"),
}
_NEW = {
    _("Dentist"): _("Ask about the night guard"),
    _("Boiler"): _("Service is due in May"),
    _("Wine to try"): _("The Rioja from Friday"),
    _("Window sizes"): _("Kitchen 120 by 90"),
    _("Podcast tips"): _("The episode on sleep"),
    _("Bin days"): _("Paper goes out on Monday"),
    _("Vet"): _("Booster shot in April"),
    _("Printer ink"): _("Cartridge 305 in black"),
}
_RETITLED = _("Keep handy"), _("For later"), _("This month"), _("Important")
_LINES = _("Out of date, check again"), _("Ask {brother} about this")
# For each list, so that nobody is asked to pack onions.
_MORE_ITEMS = {
    _("Groceries"): (_("Butter"), _("Onions"), _("Bread"), _("Tofu")),
    _("Packing list"): (_("Adapter"), _("Sunscreen"), _("Earplugs")),
    _("Weekend jobs"): (_("Clean the oven"), _("Change the sheets")),
}


def _groups(world: World, t: Locale) -> Iterator[Group]:
    notes = list(NOTES.of(world).notes.values())
    for colour, name in _COLOURS.items():
        # One in the archive or the trash would leave open whether it is meant.
        if all(map(_is_out, coloured := [note for note in notes if note.colour == colour])):
            yield t("each of my {name} notes", name=t(name)), coloured
    yield t("every note that has a checklist"), [n for n in notes if n.items]
    yield t("every archived note"), [n for n in notes if n.shelf == "archive"]
    yield t("every note in the trash"), [n for n in notes if n.shelf == "trash"]


NOTE = Kind(
    "note",
    lambda world: NOTES.of(world).notes.values(),
    lambda note: note.title,
    _('the note "{}"'),
    again=_("the note"),
    groups=_groups,
)
ITEM = Kind(
    "checklist item", lambda note: note.listed(), lambda item: item.text, _('"{}"'), again=_("that item")
)
note_skill = partial(skill, note=NOTE)


def _is_out(note: Note) -> bool:
    return note.shelf == "notes"


def _another_item(note: Note, rng: Random, t: Locale) -> str | None:
    pool = entry_for(note.title, _MORE_ITEMS, t)
    return t(rng.choice(pool)) if pool else None


WRITE = skill(
    "notes.write",
    functions.save,
    _("write a note titled {title} that says {body}"),
    _("jot down {body} in a new note called {title}"),
    title=Words(list(_NEW)),
    body=Words(lambda title, t: entry_for(title, _NEW, t)),
    makes=NOTE,
    names="title",
)
RETITLE = note_skill(
    "notes.retitle",
    functions.save,
    _("rename {note} to {title}"),
    title=Words(_RETITLED),
    arguments=lambda note: {"body": note.body},
    when=_is_out,
    names="title",
)
REWRITE = note_skill(
    "notes.rewrite",
    functions.save,
    _("replace the text of {note} with {body}"),
    body=Words(one_with_names(_LINES)),
    arguments=lambda note: {"title": note.title},
    when=lambda note: _is_out(note) and note.body,
)
PIN = note_skill(
    "notes.pin",
    functions.pin,
    _("pin {note}"),
    _("pin {note} to the top"),
    when=lambda note: _is_out(note) and not note.pinned,
)
UNPIN = note_skill(
    "notes.unpin",
    functions.pin,
    _("unpin {note}"),
    arguments={"pinned": False},
    when=lambda note: _is_out(note) and note.pinned,
)
COLOUR = note_skill(
    "notes.colour",
    functions.set_colour,
    _("make {note} {colour}"),
    _("give {note} a {colour} background"),
    colour=Option(_COLOURS),
    when=lambda note, colour: _is_out(note) and note.colour != colour,
)
ARCHIVE = note_skill(
    "notes.archive",
    functions.move,
    _("archive {note}"),
    arguments={"shelf": "archive"},
    when=_is_out,
    effect="ends",
)
TRASH = note_skill(
    "notes.trash",
    functions.move,
    _("move {note} to the trash"),
    arguments={"shelf": "trash"},
    when=lambda note: note.shelf != "trash",
    effect="removes",
)
UNARCHIVE = note_skill(
    "notes.unarchive",
    functions.move,
    _("unarchive {note}"),
    arguments={"shelf": "notes"},
    when=lambda note: note.shelf == "archive",
)
RESTORE = note_skill(
    "notes.restore",
    functions.move,
    _("restore {note}"),
    arguments={"shelf": "notes"},
    when=lambda note: note.shelf == "trash",
)
ERASE = note_skill(
    "notes.erase",
    functions.delete_forever,
    _("delete {note} for good"),
    when=lambda note: note.shelf == "trash",
    effect="removes",
)
ADD_ITEM = note_skill(
    "notes.add-item",
    functions.add_item,
    _("add {text} to the checklist in {note}"),
    text=Words(_another_item),
    when=lambda note, text: _is_out(note) and not any(same_text(i.text, text) for i in note.listed()),
)
TICK = note_skill(
    "notes.tick",
    functions.tick_item,
    _("tick off {item} in {note}"),
    item=ITEM,
    when=lambda note, item: _is_out(note) and not item.done,
)
UNTICK = note_skill(
    "notes.untick",
    functions.tick_item,
    _("untick {item} in {note}"),
    item=ITEM,
    arguments={"done": False},
    when=lambda note, item: _is_out(note) and item.done,
)
REMOVE_ITEM = note_skill(
    "notes.remove-item", functions.delete_item, _("remove {item} from {note}"), item=ITEM, when=_is_out
)
RAISE_ITEM = note_skill(
    "notes.raise-item",
    functions.move_item,
    _("move {item} to the top of the list in {note}"),
    item=ITEM,
    arguments={"position": 0},
    when=lambda note, item: _is_out(note) and note.order[0] != item.id,
)
