"""What files hold, without how they store it: opening and saving one changes nothing here.

Marks map a format, such as "bold", "size 18" or "color FF0000", to the pieces of text that have it.
"""

import datetime
import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gui_gym.envs.desktop.files.keyed import numbered, rekeyed

Value = str | float | bool | datetime.date | datetime.time | datetime.timedelta | None
Marks = Mapping[str, tuple[str, ...]]

WHOLE = ("*",)  # in marks: all of the text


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
    style: Mapping[str, object] = field(default_factory=dict)
    result: Value = field(default=None, compare=False)

    @property
    def shown(self) -> Value:
        return self.result if self.formula else self.value


@dataclass(frozen=True)
class Chart:
    """`series` and `categories` are ranges, such as "Sales!B2:B9"."""

    kind: str
    title: str
    series: tuple[str, ...]
    categories: str


@dataclass(frozen=True)
class Sheet:
    """`frozen` is the first cell that scrolls. `hidden` has row numbers and column letters."""

    cells: Mapping[str, Cell] = field(default_factory=dict)
    charts: Mapping[str, Chart] = field(default_factory=dict)
    frozen: str = ""
    hidden: tuple[str, ...] = ()
    merged: tuple[str, ...] = ()
    is_hidden: bool = False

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


@dataclass(frozen=True)
class Paragraph:
    """`style` is in lower case, as "heading 1". `listing` is "bullet", "number" or empty."""

    text: str
    style: str = "normal"
    align: str = "left"
    listing: str = ""
    line_spacing: float = 1.0
    marks: Marks = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """Its cells have a sheet's addresses. `after` is the key of the paragraph that it follows."""

    cells: Mapping[str, str]
    after: str
    marks: Marks = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], after: int) -> "Table":
        cells = {address(x, y): text for y, row in enumerate(rows, 1) for x, text in enumerate(row)}
        return cls(cells, str(after))

    @property
    def rows(self) -> list[list[str]]:
        by_row = itertools.groupby(self.cells, lambda at: re.sub(r"\D", "", at))
        return [[self.cells[at] for at in row] for _, row in by_row]


@dataclass(frozen=True)
class Document:
    """Empty paragraphs are left out."""

    paragraphs: Mapping[str, Paragraph] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    header: str = ""
    footer: str = ""
    is_landscape: bool = False
    pictures: int = 0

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
        return replace(self, paragraphs=paragraphs, tables=tables)


@dataclass(frozen=True)
class Slide:
    """`lines` are the paragraphs of all its text boxes but the title."""

    title: str
    lines: Mapping[str, str] = field(default_factory=dict)
    notes: str = ""
    is_hidden: bool = False
    marks: Marks = field(default_factory=dict)
    other_shapes: int = 0

    @classmethod
    def of(cls, title: str, *lines: str, notes: str = "") -> "Slide":
        return cls(title, numbered(lines), notes)

    @property
    def texts(self) -> list[str]:
        return list(self.lines.values())


@dataclass(frozen=True)
class Deck:
    slides: Mapping[str, Slide] = field(default_factory=dict)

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
            slides[key] = replace(
                slides[key], lines=rekeyed(slides[key].lines, before.slides[key].lines, str)
            )
        return Deck(slides)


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
