"""What generated tasks may ask of Notes."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import Kind, Moves, Option, Words, World, _, same_text, skill
from gui_gym.apps.values import Group
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.notes import NOTES, functions
from gui_gym.tasks.apps.notes.state import Colour, Item, Note

_COLOURS = dict(zip(get_args(Colour)[1:], ("红色", "黄色", "绿色", "蓝色", "紫色"), strict=True))
_NEW = (
    ("Dentist", "Ask about the night guard", "牙医", "问一下夜用牙套的事"),
    ("Boiler", "Service is due in May", "热水器", "五月该保养了"),
    ("Wine to try", "The Rioja from Friday", "想尝的酒", "周五喝到的那款红酒"),
    ("Window sizes", "Kitchen 120 by 90", "窗户尺寸", "厨房 120 乘 90"),
    ("Podcast tips", "The episode on sleep", "播客推荐", "讲睡眠的那一期"),
    ("Bin days", "Paper goes out on Monday", "倒垃圾的日子", "周一收废纸"),
    ("Vet", "Booster shot in April", "宠物医院", "四月打加强针"),
    ("Printer ink", "Cartridge 305 in black", "打印机墨盒", "305 号黑色墨盒"),
)
_RETITLED = (("Keep handy", "常用"), ("For later", "以后再看"), ("This month", "本月"), ("Important", "重要"))
_LINES = (("Out of date, check again", "已过时，需要重新确认"), ("Ask Ben about this", "这件事问问晓东"))
# For each list, so that nobody is asked to pack onions.
_MORE_ITEMS = {
    ("Groceries", "买菜清单"): (("Butter", "黄油"), ("Onions", "洋葱"), ("Bread", "面包"), ("Tofu", "豆腐")),
    ("Packing list", "行李清单"): (("Adapter", "转换插头"), ("Sunscreen", "防晒霜"), ("Earplugs", "耳塞")),
    ("Weekend jobs", "周末家务"): (("Clean the oven", "清理烤箱"), ("Change the sheets", "换床单")),
}


def _groups(world: World, t: Locale) -> Iterator[Group]:
    notes = list(NOTES.of(world).notes.values())
    for colour, chinese in _COLOURS.items():
        # One in the archive or the trash would leave open whether it is meant.
        if all(map(_is_out, coloured := [note for note in notes if note.colour == colour])):
            yield t("each of my {colour} notes", colour=colour, chinese=chinese), coloured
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
    "checklist item",
    lambda note: note.listed(),
    lambda item: item.text,
    _('"{}"'),
    again=_("that item"),
)


def _is_out(note: Note) -> bool:
    return note.shelf == "notes"


def _another_item(note: Note, rng: Random, t: Locale) -> str | None:
    pool = next((items for titles, items in _MORE_ITEMS.items() if note.title in titles), None)
    return t(*rng.choice(pool)) if pool else None


def _from_menu(screen: PhoneScreen, t: Locale, *choices: tuple[str, str]) -> Moves:
    yield from screen.click(t("More options"))
    for choice in choices:
        yield from screen.click(t(*choice))


def _edit(screen: PhoneScreen, t: Locale, field: tuple[str, str], text: str) -> Moves:
    yield from screen.click(t("Edit"))
    yield from screen.fill(t(*field), text)
    yield from screen.click(t("Save"))


def _move_up(screen: PhoneScreen, t: Locale, note: Note, item: Item) -> Moves:
    yield from screen.drag(t("Move %s") % item.text, t("Move %s") % note.listed()[0].text)


WRITE = skill(
    "notes.write",
    functions.save,
    _("write a note titled {title} that says {body}"),
    _("jot down {body} in a new note called {title}"),
    title=Words([(title, chinese) for title, _, chinese, _ in _NEW]),
    body=Words(lambda title, t: next((t(*new[1::2]) for new in _NEW if title in new), None)),
    makes=NOTE,
    names="title",
)
RETITLE = skill(
    "notes.retitle",
    functions.save,
    _("rename {note} to {title}"),
    note=NOTE,
    title=Words(_RETITLED),
    arguments=lambda note: {"body": note.body},
    when=_is_out,
    names="title",
)
REWRITE = skill(
    "notes.rewrite",
    functions.save,
    _("replace the text of {note} with {body}"),
    note=NOTE,
    body=Words(_LINES),
    arguments=lambda note: {"title": note.title},
    when=lambda note: _is_out(note) and note.body,
)
PIN = skill(
    "notes.pin",
    functions.pin,
    _("pin {note}"),
    _("pin {note} to the top"),
    note=NOTE,
    when=lambda note: _is_out(note) and not note.pinned,
)
UNPIN = skill(
    "notes.unpin",
    functions.pin,
    _("unpin {note}"),
    note=NOTE,
    arguments={"pinned": False},
    when=lambda note: _is_out(note) and note.pinned,
)
COLOUR = skill(
    "notes.colour",
    functions.set_colour,
    _("make {note} {colour}"),
    _("give {note} a {colour} background"),
    note=NOTE,
    colour=Option({colour: (colour, chinese) for colour, chinese in _COLOURS.items()}),
    when=lambda note, colour: _is_out(note) and note.colour != colour,
)
ARCHIVE = skill(
    "notes.archive",
    functions.move,
    _("archive {note}"),
    note=NOTE,
    arguments={"shelf": "archive"},
    when=_is_out,
    effect="ends",
)
TRASH = skill(
    "notes.trash",
    functions.move,
    _("move {note} to the trash"),
    note=NOTE,
    arguments={"shelf": "trash"},
    when=lambda note: note.shelf != "trash",
    effect="removes",
)
UNARCHIVE = skill(
    "notes.unarchive",
    functions.move,
    _("unarchive {note}"),
    note=NOTE,
    arguments={"shelf": "notes"},
    when=lambda note: note.shelf == "archive",
)
RESTORE = skill(
    "notes.restore",
    functions.move,
    _("restore {note}"),
    note=NOTE,
    arguments={"shelf": "notes"},
    when=lambda note: note.shelf == "trash",
)
ERASE = skill(
    "notes.erase",
    functions.delete_forever,
    _("delete {note} for good"),
    note=NOTE,
    when=lambda note: note.shelf == "trash",
    effect="removes",
)
ADD_ITEM = skill(
    "notes.add-item",
    functions.add_item,
    _("add {text} to the checklist in {note}"),
    note=NOTE,
    text=Words(_another_item),
    when=lambda note, text: _is_out(note) and not any(same_text(i.text, text) for i in note.listed()),
)
TICK = skill(
    "notes.tick",
    functions.tick_item,
    _("tick off {item} in {note}"),
    note=NOTE,
    item=ITEM,
    when=lambda note, item: _is_out(note) and not item.done,
)
UNTICK = skill(
    "notes.untick",
    functions.tick_item,
    _("untick {item} in {note}"),
    note=NOTE,
    item=ITEM,
    arguments={"done": False},
    when=lambda note, item: _is_out(note) and item.done,
)
REMOVE_ITEM = skill(
    "notes.remove-item",
    functions.delete_item,
    _("remove {item} from {note}"),
    note=NOTE,
    item=ITEM,
    when=_is_out,
)
RAISE_ITEM = skill(
    "notes.raise-item",
    functions.move_item,
    _("move {item} to the top of the list in {note}"),
    note=NOTE,
    item=ITEM,
    arguments={"position": 0},
    when=lambda note, item: _is_out(note) and note.order[0] != item.id,
)
