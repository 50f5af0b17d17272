"""How a sheet looks: its cells' styles, its columns and rows, and its conditional formats."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree
from openpyxl.cell.cell import MergedCell
from openpyxl.utils import get_column_letter

from gui_gym.envs.desktop.files.looks import Length, font_name
from gui_gym.envs.desktop.files.models import OTHER_COLUMNS, SIDES, Look, outline_of

FONT, FONT_SIZE = "Liberation Sans", 11

_MAX_COLUMNS = 256
_MILLIMETRES = 25.4  # in an inch
_PADDING = 0.6  # of a column whose width the file leaves open
# Calc works out the height of a line from its font, and openpyxl then saves that as if it had been set.
_ONE_LINE = (12, 20)
# Calc names the font that draws a cell's script, whichever the cell was given.
_PLAIN_FONTS = (font_name(FONT), "Noto Sans CJK SC")
_OTHER_SCRIPTS = re.compile("[\u0590-\u1cff]")  # from Hebrew to Khmer


def style_of(cell: Any) -> dict[str, object]:
    font, align, name = cell.font, cell.alignment, font_name(cell.font.name)
    text = str(getattr(cell, "value", ""))
    style = {
        **{"bold": font.b, "italic": font.i, "underline": bool(font.u), "strike": font.strike},
        "size": font.sz != FONT_SIZE and font.sz,
        "font": name not in _PLAIN_FONTS and not _OTHER_SCRIPTS.search(text) and name,
        "color": _color(font.color).replace("000000", ""),
        "align": align.horizontal != "general" and not align.text_rotation and align.horizontal,
        "vertical": align.vertical != "bottom" and align.vertical,
        "wrap": align.wrap_text and "\n" not in text,  # a second line turns it on
        **{"indent": bool(align.indent), "rotation": align.text_rotation},
        "fill": _color(cell.fill.fgColor) if cell.fill.fill_type else "",
        **{f"border {side}": _line(getattr(cell.border, side)) for side in SIDES},
    }
    return {name: setting for name, setting in style.items() if setting}


def blanks(page: Any) -> Iterator[tuple[str, Look]]:
    """Calc may write a whole row's or column's style into some of its empty cells, so those are left out."""
    columns = {index: outline_of(style_of(facts)) for index, facts in _columns(page)}
    for (row, column), cell in sorted(page._cells.items()):
        look = {} if cell.value is not None or isinstance(cell, MergedCell) else outline_of(style_of(cell))
        if look and look not in (columns.get(column), outline_of(style_of(page.row_dimensions[row]))):
            yield cell.coordinate, look


def widths(page: Any) -> dict[str, Length]:
    usual = Length(page.sheet_format.defaultColWidth or (page.sheet_format.baseColWidth or 8) + _PADDING)
    own = {get_column_letter(index): Length(facts.width) for index, facts in _columns(page)}
    return {OTHER_COLUMNS: usual, **{letter: width for letter, width in own.items() if width != usual}}


def heights(sheet_xml: bytes) -> dict[str, Length]:
    """Of the rows that were given one. openpyxl does not tell them from those that fit their text."""
    rows = etree.fromstring(sheet_xml, etree.XMLParser(resolve_entities=False)).iter("{*}row")
    given = {
        str(row.get("r")): Length(row.get("ht", _ONE_LINE[0]))
        for row in rows
        if row.get("customHeight") in ("1", "true")
    }
    return {row: height for row, height in given.items() if not _ONE_LINE[0] <= height <= _ONE_LINE[1]}


def margins(page: Any) -> dict[str, Length]:
    return {side: Length(getattr(page.page_margins, side) * _MILLIMETRES) for side in SIDES}


def conditional_formats(page: Any) -> tuple[str, ...]:
    rules = (f"{place.sqref} {_rule(rule)}" for place in page.conditional_formatting for rule in place.rules)
    return tuple(sorted(rules))


def _rule(rule: Any) -> str:
    font, fill = getattr(rule.dxf, "font", None), getattr(rule.dxf, "fill", None)
    colors = [
        *([font.color] if font else ()),
        *([getattr(fill, "bgColor", None)] if fill else ()),
        *(rule.colorScale.color if rule.colorScale else ()),
        *([rule.dataBar.color] if rule.dataBar else ()),
    ]
    # For the other kinds, Calc makes up a formula and an operator.
    condition = {"cellIs": [rule.operator, *rule.formula], "expression": rule.formula}.get(rule.type)
    words = [rule.type, *(condition or [rule.text, rule.rank]), *map(_color, colors)]
    return " ".join(str(word) for word in words if word and word != "000000")


def _columns(page: Any) -> Iterator[tuple[int, Any]]:
    for facts in page.column_dimensions.values():
        yield from ((index, facts) for index in range(max(facts.min, 1), min(facts.max, _MAX_COLUMNS) + 1))


def _line(side: Any) -> str:
    return f"{side.style} {_color(side.color).replace('000000', '')}".strip() if side and side.style else ""


def _color(color: Any) -> str:
    if color is None or (color.type == "theme" and color.theme == 1):  # the text's own
        return ""
    return str(color.rgb[-6:] if color.type == "rgb" else f"{color.type} {color.value}")
