"""What desktop checkpoints share. Each is about meaning, so the route to it makes no difference."""

import datetime
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from gui_gym import Checkpoint, Evidence, answers
from gui_gym.envs.desktop.files.home import FOLDER
from gui_gym.envs.desktop.files.models import Cell, Document, Sheet
from gui_gym.tasks.desktop.values import is_legible, says, shows_as_it_is

_BLANK = re.compile(r"\[[^\[\]]+\]")
_LONGEST_FILLING = 60


def is_copied(e: Evidence, old: str, new: str) -> bool:
    folders = [str(folder) for folder in PurePosixPath(new).parents if folder.parts]
    original = e.start.files[old]
    has_folders = all(e.state.files.get(folder) == FOLDER for folder in folders)
    return has_folders and bool(e.state.files.get(new, FOLDER).since(original) == original)


def folder_is_made(e: Evidence) -> bool:
    return bool(e.state.files.get(e.params["folder"]) == FOLDER)


def is_ordinary(e: Evidence, path: str) -> bool:
    """Whether a file is there, and is no program."""
    file = e.state.files.get(path, FOLDER)
    return bool(file.kind == "file" and not file.is_executable)


def is_moved(e: Evidence, old: str, new: str) -> bool:
    return is_copied(e, old, new) and old not in e.state.files


def is_filed(e: Evidence, path: str, folder: str) -> bool:
    return is_moved(e, path, f"{folder}/{PurePosixPath(path).name}")


def holds(e: Evidence, path: str, sheet: str, wanted: Mapping[str, object]) -> bool:
    """Whether cells show these values, typed or calculated. A number that is text would not add up."""
    book = e.state.workbook(path)
    if any(book[sheet][at].formula.startswith("=") and book[sheet][at].result is None for at in wanted):
        from gui_gym.envs.desktop.calculation import calculated  # a library saved it, and calculated nothing

        book = calculated([book])[0]
    return all(_shows(book[sheet][at], value) for at, value in wanted.items())


def _shows(cell: Cell, wanted: object) -> bool:
    is_plain = isinstance(cell.shown, datetime.date) or shows_as_it_is(cell.number_format)
    is_number_as_text = isinstance(cell.shown, str) and isinstance(wanted, int | float)
    return is_plain and is_legible(cell) and not is_number_as_text and says(cell.shown, wanted)


def _rows_that_hold(e: Evidence, values: list[Any]) -> list[int]:
    """Among as many rows below the table as the parameter `rows` has."""
    path, sheet = e.params["path"], e.params["sheet"]
    first = max(e.start.workbook(path)[sheet].records) + 1
    rows = range(first, first + len(e.params["rows"]))
    return [
        row
        for row in rows
        if holds(e, path, sheet, dict(zip(row_cells(row, len(values)), values, strict=True)))
    ]


def row_is_added(index: int) -> Checkpoint:
    return Checkpoint(lambda e: _rows_that_hold(e, e.params["rows"][index]), name=f"row_{index + 1}_is_added")


def new_rows(e: Evidence) -> list[str]:
    """A row that is half typed does no harm. With all of them right, there is no room for a wrong one."""
    first = max(e.start.workbook(e.params["path"])[e.params["sheet"]].records) + 1
    cells = [at for row, values in enumerate(e.params["rows"], first) for at in row_cells(row, len(values))]
    return [f"files[{{path}}].content.sheets[{{sheet}}].cells[{at}]" for at in cells]


def filed(index: int) -> Checkpoint:
    """One of the parameter `paths` is moved to `folder`."""
    return Checkpoint(
        lambda e: is_filed(e, e.params["paths"][index], e.params["folder"]), name=f"file_{index + 1}_is_filed"
    )


def appended_line(e: Evidence, path: str) -> str:
    """Empty unless the earlier lines are kept, or their loss would count as a part of the goal."""
    before, after = e.start.text(path).texts, e.state.text(path).texts
    return after[-1] if after and after[:-1] == before else ""


def row_cells(row: int, width: int) -> list[str]:
    return [f"{letter}{row}" for letter in "ABCDEFGHIJ"[:width]]


def typed_into(path: str = "{path}", sheet: str = "{sheet}", cells: str = "{cells}") -> list[str]:
    """The patterns for giving cells another value, as a constant or a formula. "$5" also sets a format."""
    return [
        f"files[{path}].content.sheets[{sheet}].cells[{cells}].{part}"
        for part in ("value", "formula", "number_format")
    ]


def cell_rows(sheet: Sheet, width: int) -> list[list[Cell]]:
    return [[sheet[at] for at in row_cells(row, width)] for row in sheet.records]


def with_rows(sheet: Sheet, rows: list[list[Cell]]) -> Sheet:
    header = [sheet[at] for at in row_cells(1, len(sheet.header))]
    return replace(sheet, cells=Sheet.of([header, *rows]).cells)


def fillings(template: Document, written: Document) -> dict[str, str]:
    """What stands in each [blank] of a template. Empty if anything else has changed."""

    def pieces(document: Document) -> list[str]:
        cells = (text for table in document.tables.values() for text in table.cells.values())
        return [*document.texts, *cells, document.header, document.footer]

    if _without_text(written.since(template)) != _without_text(template):
        return {}
    found = list(map(_fillings, pieces(template), pieces(written)))
    return {} if None in found else {blank: text for each in found for blank, text in (each or {}).items()}


def _without_text(document: Document) -> object:
    paragraphs = [replace(each, text="") for each in document.paragraphs.values()]
    tables = [replace(each, cells=dict.fromkeys(each.cells, "")) for each in document.tables.values()]
    return paragraphs, tables, replace(document, paragraphs={}, tables={}, header="", footer="")


def _fillings(form: str, text: str) -> dict[str, str] | None:
    fixed = (r"\s*".join(map(re.escape, part.split())) for part in _BLANK.split(form))
    match = re.fullmatch(f"(.{{1,{_LONGEST_FILLING}}}?)".join(fixed), text)
    filled = zip(_BLANK.findall(form), match.groups(), strict=True) if match else ()
    return match and {blank: text.strip() for blank, text in filled if not _BLANK.search(text)}


def blank_is_filled(form: str, text: str, wanted: Mapping[str, object]) -> bool:
    found = _fillings(form, text) or {}
    return all(blank in found and says(found[blank], wanted[blank]) for blank in _BLANK.findall(form))


def filled_in(label: str, *keys: str) -> Callable[[Evidence], bool]:
    """A checkpoint: the file `letter` is the `template` with these of the `blanks` filled in rightly."""

    def check(e: Evidence) -> bool:
        found = fillings(e.start.document(e.params["template"]), e.state.document(e.params["letter"]))
        blanks = [e.params["blanks"][key] for key in keys]
        are_right = all(blank in found and says(found[blank], value) for blank, value in blanks)
        return are_right and is_ordinary(e, e.params["letter"])

    check.__name__ = label
    return check


def answer_is_number(e: Evidence) -> bool:
    return answers.number(e.answer, e.params["answer"])


def answer_is_text(e: Evidence) -> bool:
    return answers.text(e.answer, e.params["answer"], rivals=e.params["rivals"])
