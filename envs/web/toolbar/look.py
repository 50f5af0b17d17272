"""Where the toolbar's parts lie, and how they look. A picture depends on its panel alone, so it is kept."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image, ImageColor

from gui_gym.core.locale import Locale
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, Color
from gui_gym.envs.shared.drawing.fonts import lettering
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.envs.web.toolbar.line import Line
from gui_gym.envs.web.toolbar.tabs import Label

HEIGHT = 87

_STRIP_HEIGHT, _TAB_WIDTH, _ROW = 40, 240, 63
_STRIP, _FIELD, _RULE, _DIVIDER = (211, 227, 253), (237, 242, 250), (225, 227, 225), (168, 199, 250)
_TEXT, _ICON, _FAINT, _OFF, _BLUE = (31, 31, 31), (71, 71, 71), (99, 103, 108), (178, 180, 183), (11, 87, 208)
_FIELD_TEXT, _TAB_TEXT = 14, 12
_NARROWEST_LETTER = 2  # so that long text is cut before it is measured
# Short runs keep the cache of masks small, and let each script have its own font.
_RUN = re.compile(r"[a-zA-Z0-9]{1,12}|.", re.DOTALL)
_PASSWORD = re.compile(r"^((?:[^/?#:]*://)?[^/?#:]*:)([^/?#]*)(?=@)")


@dataclass(frozen=True)
class Part:
    """Something to click, which carries out a command of `Toolbar`. Its place is in CSS pixels."""

    role: str
    name: str
    rect: Rect
    command: str = ""
    argument: int = 0
    icon: str = ""
    is_enabled: bool = True
    label: Label | None = None  # of a tab
    is_on: bool = False  # the tab in front, or the field that has the keyboard
    line: Line | None = None  # of a field

    @property
    def text_area(self) -> Rect:
        left, right = (38, 14) if self.icon else (4, 0)
        return replace(self.rect, left=self.rect.left + left, right=self.rect.right - right)


@dataclass(frozen=True)
class Panel:
    """The toolbar, or a bar that floats over the page. Later parts lie on top."""

    rect: Rect
    parts: tuple[Part, ...]
    floats: bool = True


def masked(text: str) -> str:
    """With dots for the password of a URL that is being typed."""
    return _PASSWORD.sub(lambda found: found[1] + "•" * len(found[2]), text)


def toolbar(width: int, labels: list[Label], front: int, editing: Line | None, t: Locale) -> Panel:
    labels = [replace(label, title=label.title or t("New Tab")) for label in labels]
    step, parts = min(_TAB_WIDTH, (width - 52) // len(labels)), []
    for number, label in enumerate(labels):
        rect = Rect(8 + number * step, 6, 8 + (number + 1) * step, _STRIP_HEIGHT)
        name = t("Tab: ") + label.title
        parts.append(Part("tab", name, rect, "tab", number, label=label, is_on=number == front))
        if step >= (48 if number == front else 90):
            name, cross = (
                t("Close tab: ") + label.title,
                Rect.around((rect.right - 18, 21), 20),
            )
            parts.append(Part("button", name, cross, "close tab", number, "x"))

    def button(name: str, x: float, command: str, icon: str, argument: int = 0, works: bool = True) -> Part:
        return Part("button", name, Rect.around((x, _ROW), 32), command, argument, icon, works)

    page, plus = labels[front], Rect.around((28 + len(labels) * step, 21), 28)
    parts += [
        Part("button", t("New tab"), plus, "new tab", icon="plus"),
        button(t("Back one page"), 23, "travel", "arrow-left", -1, page.can_go_back),
        button(t("Forward one page"), 59, "travel", "arrow-right", 1, page.can_go_forward),
        button(t("Reload this page"), 95, "reload", "rotate-cw"),
        _address_field(Rect(120, _ROW - 17, width - 46, _ROW + 17), page.url, editing, t),
        button(t("Find in page"), width - 23, "find", "text-search"),
    ]
    return Panel(Rect(0, 0, width, HEIGHT), tuple(parts), floats=False)


def address_bar(width: int, editing: Line, t: Locale) -> Panel:
    margin = max((width - 720) // 2, min(8, width // 16))
    rect = Rect(margin, 6, width - margin, 42)
    return Panel(rect, (_address_field(rect, "", editing, t),))


def find_bar(right: int, top: int, query: Line, has_keys: bool, tally: str, t: Locale) -> Panel:
    rect = Rect(max(right - 380, 0), top, right, top + 44)
    middle, step, can_move = top + 22, 32 if rect.width > 300 else 20, not tally.startswith("0")
    buttons = [
        (t("Previous match"), "match", -1, "chevron-up", can_move and bool(tally)),
        (t("Next match"), "match", 1, "chevron-down", can_move and bool(tally)),
        (t("Close find bar"), "close find", 0, "x", True),
    ]
    end = right - 3 * step - 18
    count = Rect(end - _width(tally, _FIELD_TEXT), middle - 10, end, middle + 10)
    field = Rect(rect.left + 10, middle - 14, max(count.left - 8, rect.left + 16), middle + 14)
    parts = [Part("textbox", t("Find bar"), field, "find", is_on=has_keys, line=query)]
    parts += [Part("text", tally, count)] if tally else []
    for place, (name, command, argument, icon, works) in enumerate(buttons):
        square = Rect.around((right - 6 - (2.5 - place) * step, middle), step)
        parts.append(Part("button", name, square, command, argument, icon, works))
    return Panel(rect, tuple(parts))


def _address_field(rect: Rect, url: str, editing: Line | None, t: Locale) -> Part:
    line = replace(editing, text=masked(editing.text)) if editing else Line(url)
    icon = "globe" if editing or not url else "settings-2" if url.startswith("https:") else "info"
    return Part("textbox", t("Address bar"), rect, "address", 0, icon, is_on=bool(editing), line=line)


def index_at(field: Part, x: float) -> int:
    """The gap between characters that is nearest to a point in a field."""
    assert field.line
    first, area = _first_shown(field), field.text_area
    text = field.line.text[first : first + int(area.width) // _NARROWEST_LETTER]

    def middle_of(index: int) -> float:
        return (_width(text[:index], _FIELD_TEXT) + _width(text[: index + 1], _FIELD_TEXT)) / 2

    return first + bisect_left(range(len(text)), x - area.left, key=middle_of)


@lru_cache(maxsize=32)
def picture(panel: Panel) -> Image.Image:
    left, top, right, bottom = panel.rect.pixels
    canvas = Canvas(Image.new("RGB", (right - left, bottom - top), WHITE), (-left, -top))
    if not panel.floats:
        canvas.fill(Rect(0, 0, right, _STRIP_HEIGHT), _STRIP)
        canvas.fill(Rect(0, bottom - 1, right, bottom), _RULE)
    # The tab in front comes first, since its foot reaches under its neighbours.
    for part in sorted(panel.parts, key=lambda part: not (part.label and part.is_on)):
        if part.label:
            _draw_tab(canvas, part, part.label, panel)
        elif part.line:
            _draw_field(canvas, part, part.line)
        elif part.icon:
            size = 14 if part.command == "close tab" else 18
            canvas.icon(part.rect.center, part.icon, size, _ICON if part.is_enabled else _OFF)
        else:
            _write(canvas, part.rect, part.name, _FIELD_TEXT, _FAINT)
            canvas.fill(Rect(part.rect.right + 10, top + 8, part.rect.right + 11, bottom - 8), _RULE)
    return canvas.image


def _draw_tab(canvas: Canvas, tab: Part, label: Label, panel: Panel) -> None:
    left, top, right, bottom = tab.rect.pixels
    front = next(part.argument for part in panel.parts if part.label and part.is_on)
    if tab.is_on:
        canvas.fill(Rect(left - 8, bottom - 8, right + 8, bottom), WHITE)
        for x in (left - 8, right + 8):
            canvas.disc((x, bottom - 8), 8, _STRIP)
        canvas.box(Rect(left, top, right, bottom + 10), WHITE, radius=10)
    elif tab.argument != front - 1:
        canvas.fill(Rect(right - 1, 13, right + 1, 29), _DIVIDER)
    has_cross = any((part.command, part.argument) == ("close tab", tab.argument) for part in panel.parts)
    red, green, blue = ImageColor.getrgb(label.colour)[:3]
    canvas.icon((min(left + 18, tab.rect.center[0]), 21), label.icon, 16, (red, green, blue))
    area = Rect(left + 34, 11, right - (30 if has_cross else 8), 31)
    _write(canvas, area, label.title, _TAB_TEXT, _TEXT if tab.is_on else _ICON, fades=True)


def _draw_field(canvas: Canvas, field: Part, line: Line) -> None:
    area, (_, middle) = field.text_area, field.rect.center
    if field.icon:
        fill, outline = (WHITE, _BLUE) if field.is_on else (_FIELD, None)
        canvas.box(field.rect, fill, outline, radius=18, border=2)
        canvas.disc((field.rect.left + 18, middle), 12, WHITE)
        canvas.icon((field.rect.left + 18, middle), field.icon, 16, _ICON)
    if field.icon and not field.is_on:  # the host stands out
        host, slash, path = line.text[_first_shown(field) :].partition("/")
        _write(canvas, area, host, _FIELD_TEXT, _TEXT)
        rest = replace(area, left=area.left + _width(host, _FIELD_TEXT))
        _write(canvas, rest, slash + path if path else "", _FIELD_TEXT, _FAINT)
        return
    first = _first_shown(field)
    text = line.text[first : first + int(area.width) // _NARROWEST_LETTER]
    if field.is_on:
        start, end = (area.left + _width(text[: max(index - first, 0)], _FIELD_TEXT) for index in line.span)
        mark = Rect(min(start, area.right), middle - 9, min(max(end, start + 1), area.right + 1), middle + 9)
        canvas.fill(mark, _DIVIDER if end > start else _TEXT)
    _write(canvas, area, text, _FIELD_TEXT, _TEXT)


def _first_shown(field: Part) -> int:
    """An address at rest has no scheme, and long text is shifted so that the caret shows."""
    line, room = field.line, field.text_area.width
    if line and field.icon and not field.is_on:
        return len(line.text) - len(re.sub(r"^https?://", "", line.text))
    if not line or line.span == (0, len(line.text)):
        return 0
    starts = range(max(line.caret - int(room) // _NARROWEST_LETTER, 0), line.caret)
    return starts.start + bisect_left(
        starts, True, key=lambda start: _width(line.text[start : line.caret], _FIELD_TEXT) < room
    )


def _masks(text: str, size: int) -> list[Image.Image]:
    """Our fonts have no emoji, and what is invisible could make an address look like another."""
    runs = (
        " " if run > "\uffff" or unicodedata.category(run[0])[0] in "CZ" or run == "\ufe0f" else run
        for run in _RUN.findall(text)
    )
    return [lettering(run, size, "round") for run in runs]


def _width(text: str, size: int) -> int:
    return sum(mask.width for mask in _masks(text, size))


def _write(canvas: Canvas, area: Rect, text: str, size: int, colour: Color, fades: bool = False) -> None:
    """From the left of the area, and cut off at its right."""
    if (room := int(area.width)) < 1:
        return
    ink, x = Image.new("L", (room, 2 * size)), 0
    for mask in _masks(text[: room // _NARROWEST_LETTER], size):
        ink.paste(mask, (x, size - mask.height // 2))
        x += mask.width
    if fades and x > room:
        ink.paste(0, (room - 20, 0), Image.linear_gradient("L").rotate(90).resize((20, 2 * size)))
    canvas.paste(colour, (area.left, area.center[1] - size), ink)
