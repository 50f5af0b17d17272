"""What programs show, asked through AT-SPI. Boxes are pixels."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from jeepney import DBusAddress, Message, message_bus, new_method_call

from gui_gym.core.action import Point
from gui_gym.core.backend import Box, Element
from gui_gym.envs.desktop.bus import Bus

Reference = tuple[str, str]  # a program's name on the bus, and an object's path

EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)
MAX_NODES = 10_000
MAX_VALUE = 2000
_MAX_CHILDREN = 2000  # a sheet has billions
_MAX_DEPTH = 60
_ROOT = "/org/a11y/atspi/accessible/root"
_ACTIVE, _CHECKED, _EDITABLE, _PRESSED, _SELECTED, _SENSITIVE, _SHOWING = 1, 4, 7, 20, 23, 24, 25
_VISIBLE = 30
_LABELLED_BY = 2

# AT-SPI's role numbers, under the names that the other platforms use.
_CONTROLS = {
    **{7: "checkbox", 8: "menuitem", 11: "combobox", 32: "listitem", 33: "menu", 35: "menuitem", 37: "tab"},
    **{
        40: "textbox",
        43: "button",
        44: "radio",
        45: "menuitem",
        48: "scrollbar",
        51: "slider",
        52: "textbox",
    },
    **{56: "cell", 57: "columnheader", 10: "columnheader", 60: "terminal", 61: "textbox", 62: "button"},
    **{79: "textbox", 88: "link", 91: "treeitem", 129: "button"},
}
_CONTENT = {
    **{2: "dialog", 16: "dialog", 19: "dialog", 23: "window", 27: "image", 29: "text", 54: "status"},
    **{73: "paragraph", 83: "heading", 116: "text"},
}
_CHECKABLE = (7, 8, 44, 45, 62)
_MENU, _MENU_BAR = 33, 34
_PANES = (39, 46)
_CHILD_SIGN = "\ufffc"  # stands in a text for an element inside it
_PARAGRAPH, _SECTION = 73, 85
_ENGINES = ("Chromium", "Gecko")
_WRAPPERS = (39, _SECTION, 87, 110)  # in a page, what they hold may lie outside them
_WITH_LINES = ("textbox", "paragraph")
_WITH_TEXT = (*_WITH_LINES, "cell", "gridcell", "terminal", "heading", "status")


@dataclass(frozen=True)
class Window:
    reference: Reference
    title: str
    box: Box
    is_active: bool


@dataclass(frozen=True)
class _Node:
    reference: Reference
    clip: Box = EVERYWHERE
    menus: int = 0  # how many open menus it is in
    is_in_menu_bar: bool = False
    is_in_sheet: bool = False
    parent: Box = EVERYWHERE
    shift: Point = (0, 0)  # from where it says that it is, to where it is
    # GTK 2 calls no menu selected, and nothing in a menu showing. Only a menu's parent knows that it is open.
    is_gtk_2: bool = False
    is_chosen: bool = False
    engine: str = ""  # of a program that is drawn as a web page
    is_in_control: bool = False


class Accessibility:
    """With `as_seen`, a text is cut to its lines that are in view."""

    def __init__(self, bus: Bus, as_seen: bool) -> None:
        self._bus, self._as_seen = bus, as_seen

    def windows(self) -> list[Window]:
        names = self._bus.call([message_bus.ListNames()])[0] or []
        # A registry would cost a process, and every program is on this bus anyway. We are the newest.
        others = sorted((name for name in names if name.startswith(":")), key=lambda name: (len(name), name))
        roots = [(name, _ROOT) for name in others[:-1]]
        found = [child for children in self._ask(roots, "Accessible.GetChildren") for child in children or ()]
        answers = zip(found, self._states(found), self._names(found), self._boxes(found), strict=True)
        return [
            Window(reference, title, box, _ACTIVE in states)
            for reference, states, title, box in answers
            if _SHOWING in states
        ]

    def elements(self, window: Window, with_sheets: bool) -> list[tuple[Element, int]]:
        """Each with the number of open menus that it is in, since those lie above the rest."""
        found: list[tuple[Element, int]] = []
        [toolkit] = self._property([(window.reference[0], _ROOT)], "ToolkitName", "Application")
        level, room = (
            [
                _Node(
                    window.reference,
                    is_gtk_2=toolkit == "GAIL",
                    engine=toolkit if toolkit in _ENGINES else "",
                )
            ],
            MAX_NODES,
        )
        for _ in range(_MAX_DEPTH):
            level, room = level[: max(room, 0)], room - len(level)
            if not level:
                break
            level = list(self._read(level, found, with_sheets))
        return found

    def _read(
        self, level: list[_Node], found: list[tuple[Element, int]], with_sheets: bool
    ) -> Iterator[_Node]:
        """Add one level of the tree to `found`, and yield the next."""
        answers = zip(level, self._states([node.reference for node in level]), strict=True)
        shown = [
            (node, states)
            for node, states in answers
            if (_VISIBLE if node.is_gtk_2 and node.menus else _SHOWING) in states
            or (node.engine and _VISIBLE in states)
        ]
        references = [node.reference for node, _ in shown]
        roles, boxes = self._ask(references, "Accessible.GetRole"), self._boxes(references)
        counts = self._property(references, "ChildCount")
        parents, wanted = [], []
        for (node, states), role, reported, count in zip(shown, roles, boxes, counts, strict=True):
            if node.engine and _SHOWING not in states and role not in _WRAPPERS:
                continue
            if role == _SECTION and not (count or node.is_in_control):  # Thunderbird has a mail's text in one
                role = _PARAGRAPH
            shift = _shift(reported, node) if role in _PANES else node.shift
            whole = _moved(reported, *shift)
            box = _intersection(whole, node.clip)
            is_seen = box[0] < box[2] and box[1] < box[3]
            if is_seen and (
                name := "gridcell" if node.is_in_sheet else _CONTROLS.get(role) or _CONTENT.get(role)
            ):
                checked = bool(states & {_CHECKED, _PRESSED}) if role in _CHECKABLE else None
                is_live = (role in _CONTROLS and _SENSITIVE in states) or _EDITABLE in states
                wanted.append((node, Element(name, "", box, checked=checked, interactive=is_live)))
            if (
                count and role == _MENU_BAR and not is_seen
            ):  # LibreOffice's own, behind the one that GTK draws
                continue
            if count and role == _MENU:
                is_item = node.is_in_menu_bar or (node.is_gtk_2 and node.menus)
                # Gecko does not say which menu is open, but then the items of the others are not showing.
                if _SELECTED in states or node.is_chosen or node.engine or not is_item:
                    parents.append(_Node(node.reference, EVERYWHERE, node.menus + 1, is_gtk_2=node.is_gtk_2))
            elif count and count > _MAX_CHILDREN:
                cells = (
                    self._cells_in_view(node.reference, _moved(box, -shift[0], -shift[1]))
                    if with_sheets
                    else []
                )
                yield from (_Node(cell, box, is_in_sheet=True, shift=shift) for cell in cells)
            elif count:  # a tab's page, and a list that drops down, lie outside their parent
                is_overflowed = node.engine == "Chromium" and role in _WRAPPERS
                clips = is_seen and not is_overflowed and _CONTROLS.get(role) not in ("tab", "combobox")
                parents.append(
                    replace(
                        node,
                        clip=box if clips else node.clip,
                        is_in_menu_bar=role == _MENU_BAR,
                        is_in_control=node.is_in_control or role in _CONTROLS,
                        parent=whole,
                        shift=shift,
                    )
                )
        found += self._described(wanted)
        families = self._ask([parent.reference for parent in parents], "Accessible.GetChildren")
        menus = [each.reference for each in parents if each.is_gtk_2 and (each.is_in_menu_bar or each.menus)]
        chosen = self._ask(menus, "Selection.GetSelectedChild", "i", 0)
        for parent, children in zip(parents, families, strict=True):
            yield from (replace(parent, reference=each, is_chosen=each in chosen) for each in children or ())

    def _described(self, wanted: list[tuple[_Node, Element]]) -> Iterator[tuple[Element, int]]:
        references = [node.reference for node, _ in wanted]
        names = dict(zip(references, self._names(references), strict=True))
        with_text = [node.reference for node, element in wanted if element.role in _WITH_TEXT]
        values = dict(zip(with_text, self._ask(with_text, "Text.GetText", "ii", 0, -1), strict=True))
        for node, element in wanted if self._as_seen else ():
            if element.role in _WITH_LINES and (text := values[node.reference]):
                values[node.reference] = self._lines_in_view(node, element.box, text)
        unnamed = [
            n.reference for n, e in wanted if e.interactive and e.role != "cell" and not names[n.reference]
        ]
        names.update(
            zip(unnamed, (text or "" for text in self._property(unnamed, "Description")), strict=True)
        )
        fields = [n.reference for n, e in wanted if e.role in ("textbox", "combobox")]
        labels = {
            field: targets[0]
            for field, relations in zip(fields, self._ask(fields, "Accessible.GetRelationSet"), strict=True)
            for kind, targets in relations or ()
            if kind == _LABELLED_BY and targets
        }
        labelled = dict(zip(labels, self._names(list(labels.values())), strict=True))
        for node, element in wanted:
            text = (values.get(node.reference) or "").replace(_CHILD_SIGN, "")
            name, value = names[node.reference], text.rstrip("\n")[-MAX_VALUE:]
            if element.role == "combobox":  # GTK names it by what is chosen
                value = name
            name = labelled.get(node.reference) or name
            if element.role in ("paragraph", "heading", "status") or (element.role == "cell" and not name):
                name = value
            if name or (element.interactive and element.role != "cell"):
                yield replace(element, name=name[:MAX_VALUE], value=value), node.menus

    def _lines_in_view(self, node: _Node, box: Box, text: str) -> str:
        @cache
        def height(offset: int) -> float:
            [extents] = self._bus.call([_call(node.reference, "Text.GetCharacterExtents", "iu", offset, 0)])
            return extents[1] + extents[3] / 2 + node.shift[1] if extents else (box[1] + box[3]) / 2

        offsets = range(len(text))
        start = 0 if height(0) >= box[1] else bisect_left(offsets, box[1], key=height)
        end = len(text) if height(len(text) - 1) <= box[3] else bisect_left(offsets, box[3], key=height)
        return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))

    def _cells_in_view(self, table: Reference, box: Box) -> list[Reference]:
        corners = [(int(box[0]) + 2, int(box[1]) + 2), (int(box[2]) - 3, int(box[3]) - 3)]
        cells = self._bus.call(
            [_call(table, "Component.GetAccessibleAtPoint", "iiu", *at, 0) for at in corners]
        )
        indices = self._ask(list(filter(None, cells)), "Accessible.GetIndexInParent")
        asked = [f"Table.Get{axis}AtIndex" for axis in ("Row", "Column")]
        places = self._bus.call(
            [_call(table, ask, "i", i) for i in indices if i is not None for ask in asked]
        )
        if len(places) != 4 or None in places:
            return []
        top, left, bottom, right = places
        rows, columns = range(top, bottom + 1)[:100], range(left, right + 1)[:60]
        calls = [
            _call(table, "Table.GetAccessibleAt", "ii", row, column) for row in rows for column in columns
        ]
        return list(filter(None, self._bus.call(calls)))

    def _states(self, references: Sequence[Reference]) -> list[set[int]]:
        answers = self._ask(references, "Accessible.GetState")
        return [{bit for bit in range(32) if words and words[0] >> bit & 1} for words in answers]

    def _boxes(self, references: Sequence[Reference]) -> list[Box]:
        extents = (each or (0, 0, 0, 0) for each in self._ask(references, "Component.GetExtents", "u", 0))
        return [(x, y, x + width, y + height) for x, y, width, height in extents]

    def _names(self, references: Sequence[Reference]) -> list[str]:
        return [(name or "").strip() for name in self._property(references, "Name")]

    def _property(
        self, references: Sequence[Reference], name: str, interface: str = "Accessible"
    ) -> list[Any]:
        calls = [
            new_method_call(
                DBusAddress(path, owner, "org.freedesktop.DBus.Properties"),
                "Get",
                "ss",
                (f"org.a11y.atspi.{interface}", name),
            )
            for owner, path in references
        ]
        return [answer and answer[1] for answer in self._bus.call(calls)]

    def _ask(self, references: Sequence[Reference], method: str, *arguments: Any) -> list[Any]:
        return self._bus.call([_call(reference, method, *arguments) for reference in references])


def _call(reference: Reference, method: str, signature: str | None = None, *arguments: Any) -> Message:
    interface, name = method.split(".")
    address = DBusAddress(reference[1], reference[0], f"org.a11y.atspi.{interface}")
    return new_method_call(address, name, signature, arguments)


def _shift(reported: Box, node: _Node) -> Point:
    """A pane that fills its parent is where the parent is. LibreOffice leaves its menu bar out of the sum."""
    dx, dy = node.parent[0] - reported[0], node.parent[1] - reported[1]
    return (dx, dy) if _moved(reported, dx, dy) == node.parent else node.shift


def _moved(box: Box, dx: float, dy: float) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def _intersection(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
