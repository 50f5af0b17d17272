"""How a text document looks, with every setting followed through the styles that it comes from.

Writer copies inherited settings onto paragraphs and styles when it saves, so only their effect compares.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsmap, qn
from docx.shared import Twips
from lxml import etree

from gui_gym.envs.desktop.files.looks import Length
from gui_gym.envs.desktop.files.models import SIDES, Look

_MAX_STYLE_DEPTH = 10
_TWIPS = 20  # in a point
_LINE = 240
_ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify"}
_SWITCHES = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strike": "strike",
    "hidden": "vanish",
    "capitals": "caps",
}
_OFF = ("0", "false", "off", "none")
_NO_COLOR = ("", "AUTO", "NONE")
_SPACES = {
    "indent": ("ind", "left", "start"),
    "right indent": ("ind", "right", "end"),
    "space above": ("spacing", "before"),
    "space below": ("spacing", "after"),
}


class Looks:
    """A chain is a list of `w:pPr` or `w:rPr` elements, where the first that has a setting decides it."""

    def __init__(self, source: Any) -> None:
        root = source.styles.element
        self._styles = {style.get(qn("w:styleId")): style for style in root.findall(qn("w:style"))}
        self._normal = next(iter(root.xpath("w:style[@w:type='paragraph' and @w:default]/@w:styleId")), None)
        self._defaults = root.xpath("w:docDefaults/*")
        self._theme = {
            kind: font.get("typeface")
            for theme in related(source, RELATIONSHIP_TYPE.THEME)
            for kind in ("major", "minor")
            for font in theme.iterfind(f".//{{*}}{kind}Font/{{*}}latin")
        }
        self._lists = related(source, RELATIONSHIP_TYPE.NUMBERING)
        self._levels: dict[tuple[str, str], list[Any]] = {}

    def style_name(self, style_id: str | None) -> str:
        return _value(self._lineage(style_id, self._normal)[:1], "name").lower() or "normal"

    def definitions(self) -> dict[str, Look]:
        """Of the paragraph styles, by name."""
        lineages = (
            (key, [*self._lineage(key), *self._defaults])
            for key, style in self._styles.items()
            if style.get(qn("w:type")) == "paragraph"
        )
        return {
            self.style_name(key): {**self._text(_inner(owners, "rPr")), **_layout(self._with_list(owners))}
            for key, owners in lineages
        }

    def align(self, paragraph: Any) -> str:
        return _align(_inner([paragraph, *self._inherited(paragraph)], "pPr"))

    def line_spacing(self, paragraph: Any) -> float:
        """In lines, or in EMU if it is fixed."""
        chain = _inner([paragraph, *self._inherited(paragraph)], "pPr")
        line, rule = (_value(chain, "spacing", name) for name in ("line", "lineRule"))
        return round(float(line or _LINE) / _LINE, 2) if rule in ("", "auto") else Twips(int(line or 0))

    def listing(self, paragraph: Any) -> str:
        shape = _value(self._level(_inner([paragraph, *self._inherited(paragraph)], "pPr")), "numFmt")
        return "" if shape in ("", "none") else "bullet" if shape == "bullet" else "number"

    def layout(self, paragraph: Any) -> Look:
        """What it has beyond its style and its list."""
        inherited = self._inherited(paragraph)
        chain = self._with_list([paragraph, *inherited])
        own = _layout(chain)
        usual = _layout([each for each in chain if each.getparent() is not paragraph])
        return {name: setting for name, setting in own.items() if name != "align" and setting != usual[name]}

    def formats(self, paragraph: Any, runs: Sequence[Any]) -> Iterator[list[str]]:
        """For each run, what it has beyond its paragraph's style."""
        inherited = _inner(self._inherited(paragraph), "rPr")
        usual = self._text(inherited)
        for run in runs:
            chain = _inner([run, *self._lineage(run.style)], "rPr")
            own = self._text([*chain, *inherited]) if any(len(each) for each in chain) else usual
            yield [_mark(name, setting) for name, setting in own.items() if setting != usual[name]]

    def is_banded(self, table: Any) -> bool:
        """Writer works out what a style gives to a table's bands and corners, and saves it on the cells."""
        return bool(_inner(self._lineage(_value(_inner([table], "tblPr"), "tblStyle")), "tblStylePr"))

    def cell_looks(self, table: Any) -> Iterator[Look]:
        styles = self._lineage(_value(_inner([table], "tblPr"), "tblStyle"))
        lines = _inner(_inner([table, *styles], "tblPr"), "tblBorders")
        is_banded = self.is_banded(table)
        rows = table.tr_lst
        for y, row in enumerate(rows):
            cells = row.tc_lst
            for x, cell in enumerate(cells):
                own = _inner([cell], "tcPr")
                look: dict[str, object] = {"align": sorted({self.align(each) for each in cell.p_lst})}
                outer = (x == 0, x == len(cells) - 1, y == 0, y == len(rows) - 1)
                for side, is_outer, inside in zip(SIDES, outer, "VVHH", strict=True):
                    line = _side(_inner(own, "tcBorders"), side) or _side(
                        lines, side if is_outer else f"inside{inside}"
                    )
                    look[f"border {side}"] = "" if is_banded else _line(line)
                yield {**look, "fill": "" if is_banded else _fill(own)}

    def _inherited(self, paragraph: Any) -> list[Any]:
        return [*self._lineage(paragraph.style, self._normal), *self._defaults]

    def _lineage(self, key: str | None, fallback: str | None = None) -> list[Any]:
        found: list[Any] = []
        key = key if key in self._styles else fallback
        while key in self._styles and len(found) < _MAX_STYLE_DEPTH:
            found.append(self._styles[key])
            key = _value(found[-1:], "basedOn")
        return found

    def _with_list(self, owners: list[Any]) -> list[Any]:
        """A list's indents come after those of the paragraph or style that names it."""
        chain = _inner(owners, "pPr")
        place = next((index + 1 for index, each in enumerate(chain) if _inner([each], "numPr")), 0)
        return [*chain[:place], *_inner(self._level(chain), "pPr"), *chain[place:]]

    def _level(self, chain: list[Any]) -> list[Any]:
        numbering = _inner(chain, "numPr")
        key = number, level = _value(numbering, "numId"), _value(numbering, "ilvl") or "0"
        if key not in self._levels:
            path = "w:abstractNum[@w:abstractNumId=../w:num[@w:numId=$number]/w:abstractNumId/@w:val]"
            self._levels[key] = [
                found
                for root in self._lists
                for found in root.xpath(
                    f"{path}/w:lvl[@w:ilvl=$level]", namespaces=nsmap, number=number, level=level
                )
            ]
        return self._levels[key]

    def _text(self, chain: list[Any]) -> Look:
        fonts = (
            self._theme.get(each.get(qn("w:asciiTheme"), "")[:5]) or each.get(qn("w:ascii"))
            for each in _inner(chain, "rFonts")
        )
        color = _value(chain, "color").upper()
        return {
            **{name: _is_on(chain, tag) for name, tag in _SWITCHES.items()},
            "highlight": _value(chain, "highlight").upper() not in _NO_COLOR or bool(_fill(chain)),
            "size": f"{float(_value(chain, 'sz') or 20) / 2:g}",
            "font": next(filter(None, fonts), "Times New Roman"),
            "color": "000000" if color in _NO_COLOR else color,
            "position": _value(chain, "vertAlign") or "baseline",
        }


def related(source: Any, kind: str) -> list[Any]:
    """The roots of a document's other parts of one kind."""
    parts = {
        link.target_part
        for link in source.part.rels.values()
        if link.reltype == kind and not link.is_external
    }
    return [etree.fromstring(part.blob, etree.XMLParser(resolve_entities=False)) for part in parts]


def page(section: Any) -> dict[str, Length]:
    """Turning the paper changes neither of its sides."""
    short, long = sorted(_points([section], "pgSz", side) for side in "wh")
    margins = {side: _points([section], "pgMar", side) for side in SIDES}
    return {**margins, "short side": short, "long side": long}


def edges(section: Any) -> dict[str, Length]:
    parts = {"top": "header", "bottom": "footer"}
    return {
        side: _points([section], "pgMar", part)
        for side, part in parts.items()
        if _inner([section], f"{part}Reference")
    }


def column_widths(table: Any) -> tuple[Length, ...]:
    return tuple(Length(float(width) / _TWIPS) for width in table.xpath("w:tblGrid/w:gridCol/@w:w"))


def _layout(chain: list[Any]) -> Look:
    first_lines = (
        -float(each.get(qn("w:hanging"), 0)) or float(each.get(qn("w:firstLine"), 0))
        for each in _inner(chain, "ind")
        if {qn("w:hanging"), qn("w:firstLine")} & set(each.keys())
    )
    return {
        "align": _align(chain),
        **{name: _points(chain, *where) for name, where in _SPACES.items()},
        "first line": Length(next(first_lines, 0) / _TWIPS),
        "fill": _fill(chain),
        **{f"border {side}": _line(_side(_inner(chain, "pBdr"), side)) for side in SIDES},
    }


def _align(chain: list[Any]) -> str:
    return _ALIGNMENTS.get(_value(chain, "jc"), "left")


def _mark(name: str, setting: object) -> str:
    return name if setting is True else f"not {name}" if setting is False else f"{name} {setting}"


def _side(borders: list[Any], side: str) -> list[Any]:
    other_name = {"left": "start", "right": "end"}.get(side, side)
    return [line for each in borders for name in (side, other_name) for line in _inner([each], name)][:1]


def _line(found: list[Any]) -> str:
    kind, size, color = (
        found[0].get(qn(f"w:{name}"), "") if found else "" for name in ("val", "sz", "color")
    )
    color = "000000" if color.upper() in _NO_COLOR else color.upper()
    return "" if kind in ("", "nil", "none") else f"{kind} {size} {color}"


def _fill(chain: list[Any]) -> str:
    color = _value(chain, "shd", "fill").upper()
    return "" if color in _NO_COLOR else color


def _is_on(chain: list[Any], tag: str) -> bool:
    return any(each.get(qn("w:val")) not in _OFF for each in _inner(chain, tag)[:1])


def _points(chain: list[Any], tag: str, *names: str) -> Length:
    return Length(float(_value(chain, tag, *names) or 0) / _TWIPS)


def _value(chain: list[Any], tag: str, *names: str) -> str:
    found = (each.get(qn(f"w:{name}")) for each in _inner(chain, tag) for name in names or ["val"])
    return next((str(value) for value in found if value is not None), "")


def _inner(elements: list[Any], tag: str) -> list[Any]:
    name = qn(f"w:{tag}")
    return [child for element in elements for child in element.iterchildren(name)]
