"""Whether a formula is right: LibreOffice calculates it over the table, and over tables like it.

So any equivalent formula passes, and a typed number, a range that is a row short, or a choice of cells
that only fits today's data does not.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from gui_gym import Evidence
from gui_gym.envs.desktop.files.home import parsed
from gui_gym.envs.desktop.files.models import Cell, Sheet, Workbook, address
from gui_gym.tasks.desktop.values import is_legible, says, shows_anything

Rows = list[list[Any]]
Pairs = tuple[tuple[Any, Any], ...]


def formulas_give(e: Evidence, wanted: Callable[[Workbook], Sequence[Any]], focus: Pairs = ()) -> bool:
    """The parameters `path`, `sheet` and `cells` say where. `focus` has columns, each with a key value."""
    path, name, cells = e.params["path"], e.params["sheet"], e.params["cells"]
    book = e.state.workbook(path)
    written = [book[name][at] for at in cells]

    def is_right(results: Sequence[Cell], table: Workbook) -> bool:
        pairs = zip(results, wanted(table), strict=True)
        return all(
            isinstance(cell.result, str) == isinstance(v, str) and says(cell.result, v) for cell, v in pairs
        )

    if not all(cell.formula and is_legible(cell) and shows_anything(cell.number_format) for cell in written):
        return False
    if all(cell.result is not None for cell in written) and not is_right(written, e.start.workbook(path)):
        return False
    formulas = tuple(zip(cells, (cell.formula for cell in written), strict=True))
    trials = _trials(e.start.data(path), name, formulas, tuple(book.names.items()), focus)
    return all(is_right([result[name][at] for at in cells], table) for table, result in trials)


@lru_cache(maxsize=64)
def _trials(
    start: bytes, name: str, formulas: Pairs, names: Pairs, focus: Pairs
) -> list[tuple[Workbook, Workbook]]:
    from gui_gym.envs.desktop.calculation import calculated

    book, added = parsed("start.xlsx", start).content, {at: Cell(formula=formula) for at, formula in formulas}
    tables = [book, *_variations(book, name, dict(focus))]
    probes = [
        Workbook({**table.sheets, name: Sheet({**table[name].cells, **added})}, table.order, dict(names))
        for table in tables
    ]
    return list(zip(tables, calculated(probes), strict=True))


def _variations(book: Workbook, name: str, focus: dict[int, Any]) -> Iterator[Workbook]:
    """Rows at the edges get the extremes, and the value in focus."""
    rng = Random(0)
    for first, last in ((9001, 1), (1, 9001), (0, 0)):
        sheets = {}
        for title, sheet in book.sheets.items():
            columns = [
                _varied(list(column), rng, title == name)
                for column in zip(*sheet.records.values(), strict=True)
            ]
            for index, column in enumerate(columns if title == name and first else ()):
                if index in focus:
                    column[0] = column[-1] = focus[index]
                elif isinstance(column[0], int | float):
                    column[0], column[-1] = first, last
            changed = {
                address(x, y): replace(sheet[address(x, y)], value=value)
                for x, column in enumerate(columns)
                for y, value in enumerate(column, 2)
                if value is not None
            }
            sheets[title] = replace(sheet, cells={**sheet.cells, **changed})
        yield Workbook.of(sheets)


def _varied(column: list[Any], rng: Random, may_reorder: bool) -> list[Any]:
    if isinstance(column[0], int | float):
        fraction = 0.137 if isinstance(column[0], float) else 0  # so that rounding shows
        return [value + rng.randint(1, 9) + fraction for value in rng.sample(column, len(column))]
    return rng.sample(column, len(column)) if may_reorder else column
