"""What generated tasks may ask of Notes."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.authoring import Moves, same_text
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Group, Kind, Option, Words
from gui_gym.tasks.notes import moves
from gui_gym.tasks.notes.app import NOTES
from gui_gym.tasks.notes.state import Colour, Item, Note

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
            yield t(f"each of my {colour} notes", f"每一条{chinese}的笔记"), coloured
    yield t("every note that has a checklist", "每一条带清单的笔记"), [n for n in notes if n.items]
    yield t("every archived note", "每一条已归档的笔记"), [n for n in notes if n.shelf == "archive"]
    yield t("every note in the trash", "回收站里的每一条笔记"), [n for n in notes if n.shelf == "trash"]


NOTE = Kind(
    "note",
    lambda world: NOTES.of(world).notes.values(),
    lambda note: note.title,
    ('the note "{}"', "笔记“{}”"),
    again=("the note", "这条笔记"),
    open=lambda screen, t, note: moves.open_note(screen, t, note.title, note.shelf),
    groups=_groups,
)
ITEM = Kind(
    "checklist item",
    lambda note: note.listed(),
    lambda item: item.text,
    ('"{}"', "“{}”"),
    again=("that item", "那一项"),
)


def _is_out(note: Note) -> bool:
    return note.shelf == "notes"


def _another_item(note: Note, rng: Random, t: Locale) -> str | None:
    pool = next((items for titles, items in _MORE_ITEMS.items() if note.title in titles), None)
    return t(*rng.choice(pool)) if pool else None


def _from_menu(screen: PhoneScreen, t: Locale, *choices: tuple[str, str]) -> Moves:
    yield from screen.click(t("More options", "更多选项"))
    for choice in choices:
        yield from screen.click(t(*choice))


def _edit(screen: PhoneScreen, t: Locale, field: tuple[str, str], text: str) -> Moves:
    yield from screen.click(t("Edit", "编辑"))
    yield from screen.fill(t(*field), text)
    yield from screen.click(t("Save", "保存"))


def _move_up(screen: PhoneScreen, t: Locale, note: Note, item: Item) -> Moves:
    yield from screen.drag(t("Move %s", "移动%s") % item.text, t("Move %s", "移动%s") % note.listed()[0].text)


SKILLS = [
    Skill(
        "notes.write",
        "notes_save",
        {
            "title": Words([(title, chinese) for title, _, chinese, _ in _NEW]),
            "body": Words(lambda title, t: next((t(*new[1::2]) for new in _NEW if title in new), None)),
        },
        [
            ("write a note titled {title} that says {body}", "新建一条笔记，标题为{title}，正文为{body}"),
            ("jot down {body} in a new note called {title}", "记一条标题为{title}的新笔记，内容是{body}"),
        ],
        lambda screen, t, title, body: moves.write(screen, t, title, body),
        makes=NOTE,
        names="title",
        stays=True,
    ),
    Skill(
        "notes.retitle",
        "notes_save",
        {"note": NOTE, "title": Words(_RETITLED)},
        [("rename {note} to {title}", "把{note}改名为{title}")],
        lambda screen, t, title: _edit(screen, t, ("Title", "标题"), title),
        arguments=lambda note: {"body": note.body},
        when=_is_out,
        names="title",
        stays=True,
    ),
    Skill(
        "notes.rewrite",
        "notes_save",
        {"note": NOTE, "body": Words(_LINES)},
        [("replace the text of {note} with {body}", "把{note}的正文换成{body}")],
        lambda screen, t, body: _edit(screen, t, ("Note", "正文"), body),
        arguments=lambda note: {"title": note.title},
        when=lambda note: _is_out(note) and note.body,
        stays=True,
    ),
    Skill(
        "notes.pin",
        "notes_pin",
        {"note": NOTE},
        [("pin {note}", "置顶{note}"), ("pin {note} to the top", "把{note}置顶")],
        lambda screen, t: screen.click(t("Pin", "置顶")),
        when=lambda note: _is_out(note) and not note.pinned,
        stays=True,
    ),
    Skill(
        "notes.unpin",
        "notes_pin",
        {"note": NOTE},
        [("unpin {note}", "取消{note}的置顶")],
        lambda screen, t: screen.click(t("Unpin", "取消置顶")),
        arguments={"pinned": False},
        when=lambda note: _is_out(note) and note.pinned,
        stays=True,
    ),
    Skill(
        "notes.colour",
        "notes_set_colour",
        {"note": NOTE, "colour": Option({colour: (colour, chinese) for colour, chinese in _COLOURS.items()})},
        [
            ("make {note} {colour}", "把{note}设为{colour}"),
            ("give {note} a {colour} background", "给{note}换上{colour}背景"),
        ],
        lambda screen, t, colour: _from_menu(
            screen, t, ("Colour", "颜色"), (colour.title(), _COLOURS[colour])
        ),
        when=lambda note, colour: _is_out(note) and note.colour != colour,
        stays=True,
    ),
    Skill(
        "notes.archive",
        "notes_move",
        {"note": NOTE},
        [("archive {note}", "归档{note}")],
        lambda screen, t: _from_menu(screen, t, ("Archive", "归档")),
        arguments={"shelf": "archive"},
        when=_is_out,
        effect="ends",
    ),
    Skill(
        "notes.trash",
        "notes_move",
        {"note": NOTE},
        [("move {note} to the trash", "把{note}移到回收站")],
        lambda screen, t: _from_menu(screen, t, ("Delete", "删除")),
        arguments={"shelf": "trash"},
        when=lambda note: note.shelf != "trash",
        effect="removes",
    ),
    Skill(
        "notes.unarchive",
        "notes_move",
        {"note": NOTE},
        [("unarchive {note}", "把{note}移出归档")],
        lambda screen, t: _from_menu(screen, t, ("Unarchive", "取消归档")),
        arguments={"shelf": "notes"},
        when=lambda note: note.shelf == "archive",
    ),
    Skill(
        "notes.restore",
        "notes_move",
        {"note": NOTE},
        [("restore {note}", "恢复{note}")],
        lambda screen, t: _from_menu(screen, t, ("Restore", "恢复")),
        arguments={"shelf": "notes"},
        when=lambda note: note.shelf == "trash",
    ),
    Skill(
        "notes.erase",
        "notes_delete_forever",
        {"note": NOTE},
        [("delete {note} for good", "永久删除{note}")],
        lambda screen, t: _from_menu(screen, t, ("Delete forever", "彻底删除"), ("Delete", "删除")),
        when=lambda note: note.shelf == "trash",
        effect="removes",
    ),
    Skill(
        "notes.add-item",
        "notes_add_item",
        {"note": NOTE, "text": Words(_another_item)},
        [("add {text} to the checklist in {note}", "在{note}的清单里添加{text}")],
        lambda screen, t, text: screen.fill(t("List item", "清单项"), f"{text}\n"),
        when=lambda note, text: _is_out(note) and not any(same_text(i.text, text) for i in note.listed()),
        stays=True,
    ),
    Skill(
        "notes.tick",
        "notes_tick_item",
        {"note": NOTE, "item": ITEM},
        [("tick off {item} in {note}", "在{note}里勾选{item}")],
        lambda screen, item: screen.click(item.text, role="checkbox"),
        when=lambda note, item: _is_out(note) and not item.done,
        stays=True,
    ),
    Skill(
        "notes.untick",
        "notes_tick_item",
        {"note": NOTE, "item": ITEM},
        [("untick {item} in {note}", "在{note}里取消勾选{item}")],
        lambda screen, item: screen.click(item.text, role="checkbox"),
        arguments={"done": False},
        when=lambda note, item: _is_out(note) and item.done,
        stays=True,
    ),
    Skill(
        "notes.remove-item",
        "notes_delete_item",
        {"note": NOTE, "item": ITEM},
        [("remove {item} from {note}", "从{note}里删掉{item}")],
        lambda screen, t, item: screen.click(t("Remove %s", "移除%s") % item.text),
        when=_is_out,
        stays=True,
    ),
    Skill(
        "notes.raise-item",
        "notes_move_item",
        {"note": NOTE, "item": ITEM},
        [("move {item} to the top of the list in {note}", "把{note}里的{item}移到清单最上面")],
        _move_up,
        arguments={"position": 0},
        when=lambda note, item: _is_out(note) and note.order[0] != item.id,
        stays=True,
    ),
]
