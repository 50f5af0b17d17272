"""What files hold, without how they store it: opening and saving one changes nothing here.

Marks map a format, such as "bold", "size 18" or "color FF0000", to the pieces of text that have it.
`since` gives a model as it is now, in the keys of an earlier one, less what an edit brings along by itself.
"""

import datetime
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gui_gym.envs.desktop.files.keyed import numbered, rekeyed
from gui_gym.envs.desktop.files.looks import Length

Value = str | float | bool | datetime.date | datetime.time | datetime.timedelta | None
Marks = Mapping[str, tuple[str, ...]]
Look = Mapping[str, object]

WHOLE = ("*",)  # in marks: all of the text
OTHER_COLUMNS = "*"  # in widths
SIDES = ("left", "right", "top", "bottom")

_RESCALED = (0.8, 1.25)  # how far Calc scales all widths if it reads and writes them by different fonts
_RETYPED = [{"size": [size], "align": ["left"], "color": ["000000"], "font": ["Arial"]} for size in (18, 32)]


@dataclass(frozen=True)
class Text:
    """Blank lines, and spaces at the end of a line, are left out."""

    lines: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, text: str) -> "Text":
        return cls(numbered(filter(None, map(str.rstrip, text.splitlines()))))

    @property
    def texts(self) -> list[str]:
        return list(self.lines.values())

    def since(self, before: "Text") -> "Text":
        return Text(rekeyed(self.lines, before.lines, str))


@dataclass(frozen=True)
class Cell:
    """`value` is what was typed, or None under a formula. `result` is what the formula gave when saved.

    Each cell of an array formula has it as "{G2:G9=E2:E9*2}".
    """

    value: Value = None
    formula: str = ""
    number_format: str = "General"
    style: Look = field(default_factory=dict)
    result: Value = field(default=None, compare=False)

    @property
    def shown(self) -> Value:
        return self.result if self.formula else self.value

    def since(self, before: "Cell") -> "Cell":
        """Calc may save no font name for what is not Latin text."""
        is_latin = isinstance(self.value, str) and self.value.isascii()
        if is_latin or "font" in self.style or "font" not in before.style:
            return self
        return replace(self, style={**self.style, "font": before.style["font"]})


@dataclass(frozen=True)
class Chart:
    """`series` and `categories` are ranges, such as "Sales!B2:B9"."""

    kind: str
    title: str
    series: tuple[str, ...]
    categories: str


@dataclass(frozen=True)
class Sheet:
    """`frozen` is the first cell that scrolls. `hidden` has row numbers and column letters.

    `blanks` has the fill and borders of empty cells.
    """

    cells: Mapping[str, Cell] = field(default_factory=dict)
    charts: Mapping[str, Chart] = field(default_factory=dict)
    frozen: str = ""
    hidden: tuple[str, ...] = ()
    merged: tuple[str, ...] = ()
    is_hidden: bool = False
    widths: Mapping[str, Length] = field(default_factory=dict)  # in characters
    heights: Mapping[str, Length] = field(default_factory=dict)
    blanks: Mapping[str, Look] = field(default_factory=dict)
    comments: Mapping[str, str] = field(default_factory=dict)
    conditional_formats: tuple[str, ...] = ()
    validations: tuple[str, ...] = ()
    margins: Mapping[str, Length] = field(default_factory=dict)  # of the printed page, in millimetres
    # For set-up: by range, the formula that an entry must satisfy, and the message if it does not.
    rules: Mapping[str, tuple[str, str]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, rows: Iterable[Sequence[Value | Cell]]) -> "Sheet":
        """A table from A1 on. A text that starts with "=" is a formula."""
        cells = {}
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values):
                if isinstance(value, str) and value.startswith("="):
                    value = Cell(formula=value)
                if value is not None:
                    cells[address(column, row)] = value if isinstance(value, Cell) else Cell(value)
        return cls(cells)

    def __getitem__(self, at: str) -> Cell:
        return self.cells.get(at, Cell())

    def row(self, number: int, width: int) -> list[Any]:
        return [self[address(column, number)].shown for column in range(width)]

    @property
    def header(self) -> list[str]:
        names = (self[address(column, 1)].value for column in itertools.count())
        return list(map(str, itertools.takewhile(lambda name: name is not None, names)))

    @property
    def records(self) -> dict[int, list[Any]]:
        """The table under the header, by row number, down to the first empty cell in column A."""
        rows = itertools.takewhile(lambda row: self[f"A{row}"].shown is not None, itertools.count(2))
        width = len(self.header)
        return {row: self.row(row, width) for row in rows}

    def width(self, column: str) -> Length:
        return self.widths.get(column, self.widths.get(OTHER_COLUMNS, Length()))

    def since(self, before: "Sheet") -> "Sheet":
        cells = {at: cell.since(before[at]) for at, cell in self.cells.items()}
        edited = {at.rstrip("0123456789") for at, cell in cells.items() if cell != before[at]}
        widths = dict(before.widths)
        scale = (before.width(OTHER_COLUMNS) or 1) / (self.width(OTHER_COLUMNS) or 1)
        scale = scale if _RESCALED[0] < scale < _RESCALED[1] else 1
        for column in sorted({*self.widths, *before.widths}):
            now, was = Length(self.width(column) * scale), before.width(column)
            if now != was and not (now > was and column in edited):  # making room for an entry is part of it
                widths[column] = self.width(column)
        # A cell keeps its fill and borders when it is filled or emptied.
        blanks = {at: look for at, look in self.blanks.items() if look != outline_of(before[at].style)}
        blanks |= {at: look for at, look in before.blanks.items() if look == outline_of(self[at].style)}
        return replace(self, cells=cells, widths=widths, blanks=blanks)


@dataclass(frozen=True)
class Workbook:
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict, compare=False)  # ranges that formulas may name

    @classmethod
    def of(cls, sheets: Mapping[str, Sheet]) -> "Workbook":
        return cls(sheets, tuple(sheets))

    def __getitem__(self, name: str) -> Sheet:
        return self.sheets.get(name, Sheet())

    def since(self, before: "Workbook") -> "Workbook":
        kept = {
            name: sheet.since(before[name]) for name, sheet in self.sheets.items() if name in before.sheets
        }
        return replace(self, sheets={**self.sheets, **kept})


@dataclass(frozen=True)
class Note:
    """For set-up: a comment on a paragraph, or with no author a footnote."""

    text: str
    author: str = ""
    written: datetime.datetime | None = None


@dataclass(frozen=True)
class Paragraph:
    """`style` is in lower case, as "heading 1". `listing` is "bullet", "number" or empty.

    `layout` and `marks` have what differs from its style, such as an indent.
    """

    text: str
    style: str = "normal"
    align: str = "left"
    listing: str = ""
    line_spacing: float = 1.0
    marks: Marks = field(default_factory=dict)
    layout: Look = field(default_factory=dict)
    notes: Sequence[Note] = field(default=(), compare=False)  # a document that is read has them by itself


@dataclass(frozen=True)
class Table:
    """Its cells have a sheet's addresses. `after` is the key of the paragraph that it follows."""

    cells: Mapping[str, str]
    after: str
    marks: Marks = field(default_factory=dict)
    widths: tuple[Length, ...] = ()
    looks: Mapping[str, Look] = field(default_factory=dict)  # by address: alignment, fill and borders

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], after: int) -> "Table":
        cells = {address(x, y): text for y, row in enumerate(rows, 1) for x, text in enumerate(row)}
        return cls(cells, str(after))

    @property
    def rows(self) -> list[list[str]]:
        by_row = itertools.groupby(self.cells, lambda at: re.sub(r"\D", "", at))
        return [[self.cells[at] for at in row] for _, row in by_row]

    def since(self, before: "Table") -> "Table":
        """Cells that come or go take their looks along, and columns share the width anew."""
        looks = {at: self.looks.get(at, look) for at, look in before.looks.items()}
        columns, earlier = (max(map(len, each.rows), default=0) for each in (self, before))
        widths = self.widths if columns == earlier else before.widths
        return replace(self, looks=looks, widths=widths)


@dataclass(frozen=True)
class Document:
    """Empty paragraphs are left out. `styles` has the definitions of those in use, and `page` the margins."""

    paragraphs: Mapping[str, Paragraph] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    header: str = ""
    footer: str = ""
    is_landscape: bool = False
    pictures: int = 0
    page: Mapping[str, Length] = field(default_factory=dict)
    styles: Mapping[str, Look] = field(default_factory=dict)
    header_look: Look = field(default_factory=dict)
    footer_look: Look = field(default_factory=dict)
    comments: tuple[str, ...] = ()
    footnotes: tuple[str, ...] = ()
    all_styles: Mapping[str, Look] = field(default_factory=dict, compare=False, repr=False)
    # From the paper's top to the header, and from its bottom to the footer.
    edges: Mapping[str, Length] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, *blocks: str | Paragraph | Sequence[Sequence[str]]) -> "Document":
        """A list of rows is a table."""
        paragraphs: list[Paragraph] = []
        tables = []
        for block in blocks:
            if isinstance(block, str | Paragraph):
                paragraphs.append(Paragraph(block) if isinstance(block, str) else block)
            else:
                tables.append(Table.of(block, len(paragraphs)))
        return cls(numbered(paragraphs), numbered(tables))

    @property
    def texts(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs.values()]

    def since(self, before: "Document") -> "Document":
        paragraphs = rekeyed(self.paragraphs, before.paragraphs, lambda paragraph: paragraph.text)
        old = {old: new.partition("+")[0] for old, new in zip(self.paragraphs, paragraphs, strict=True)}
        tables = {key: replace(table, after=old.get(table.after, "0")) for key, table in self.tables.items()}
        tables |= {
            key: tables[key].since(old)
            for key, old in before.tables.items()
            if len(tables) == len(before.tables)
        }
        # A style that is taken up or dropped shows in its paragraphs. Here it counts if it is redefined.
        styles = {name: self.all_styles.get(name, look) for name, look in before.styles.items()}
        styles |= {
            name: look for name, look in self.styles.items() if look != before.all_styles.get(name, look)
        }
        page = dict(self.page)
        for side, text in (("top", before.header), ("bottom", before.footer)):
            # Writer puts a new header where the text began, and saves a margin that takes it in.
            if not text and side in self.edges and self.edges[side] == before.page.get(side):
                page[side] = before.page[side]
        return replace(self, paragraphs=paragraphs, tables=tables, styles=styles, page=page)


@dataclass(frozen=True)
class Box:
    """A shape on a slide. `place` is in points, and `look` has its colors and its text's sizes and fonts."""

    place: Mapping[str, Length]
    look: Look
    text: str = field(default="", compare=False)

    def since(self, before: "Box") -> "Box":
        """Impress gives its own look to what is typed into a placeholder that was emptied."""
        is_retyped = self.text != before.text and any({**self.look, **each} == self.look for each in _RETYPED)
        kept = {name: setting for name, setting in before.look.items() if name in _RETYPED[0]}
        return replace(self, look={**self.look, **kept}) if is_retyped else self


@dataclass(frozen=True)
class Placed:
    """For set-up: a picture on a slide of 720 by 540 points. `place` is its left, top, width and height."""

    name: str
    data: bytes
    place: tuple[float, float, float, float]


@dataclass(frozen=True)
class Slide:
    """`lines` are the paragraphs of all its text boxes but the title."""

    title: str
    lines: Mapping[str, str] = field(default_factory=dict)
    notes: str = ""
    is_hidden: bool = False
    marks: Marks = field(default_factory=dict)
    other_shapes: int = 0
    boxes: Mapping[str, Box] = field(default_factory=dict)
    background: object = ""
    # For set-up: a picture that is its background, and those that lie on it.
    backdrop: bytes = field(default=b"", compare=False, repr=False)
    pictures: Sequence[Placed] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, title: str, *lines: str, notes: str = "") -> "Slide":
        return cls(title, numbered(lines), notes)

    @property
    def texts(self) -> list[str]:
        return list(self.lines.values())

    def since(self, before: "Slide") -> "Slide":
        """A box that comes or goes shows in `title`, `lines` or `other_shapes`."""
        boxes = rekeyed(self.boxes, before.boxes, lambda box: box.text)
        kept = {
            key: boxes[key].since(box) if key in boxes else replace(box, text="")
            for key, box in before.boxes.items()
        }
        return replace(self, lines=rekeyed(self.lines, before.lines, str), boxes=kept)


@dataclass(frozen=True)
class Deck:
    slides: Mapping[str, Slide] = field(default_factory=dict)
    size: tuple[Length, ...] = ()

    @classmethod
    def of(cls, *slides: Slide) -> "Deck":
        return cls(numbered(slides))

    @property
    def meanings(self) -> list[Slide]:
        """The slides with their lines numbered anew, for comparing one deck with another."""
        return [replace(slide, lines=numbered(slide.texts)) for slide in self.slides.values()]

    def since(self, before: "Deck") -> "Deck":
        slides = rekeyed(self.slides, before.slides, lambda slide: "\n".join([slide.title, *slide.texts]))
        for key in slides.keys() & before.slides.keys():
            slides[key] = slides[key].since(before.slides[key])
        return replace(self, slides=slides)


def outline_of(style: Look) -> Look:
    """What shows of a cell's style while the cell is empty."""
    return {name: setting for name, setting in style.items() if name.startswith(("fill", "border"))}


def address(column: int, row: int) -> str:
    """Column 0 is A."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row}"


def marks_of(runs: Iterable[tuple[str, Iterable[str]]]) -> Marks:
    """From runs of text, each with its formats. How a program splits runs makes no difference."""
    listed = [(text, set(formats)) for text, formats in runs if text]
    marks = {}
    for name in sorted({name for _, formats in listed for name in formats}):
        groups = itertools.groupby(listed, lambda run: name in run[1])  # noqa: B023 - used up at once
        pieces = [(has, "".join(text for text, _ in group).strip()) for has, group in groups]
        if marked := tuple(text for has, text in pieces if has and text):
            marks[name] = marked if any(text and not has for has, text in pieces) else WHOLE
    return marks
