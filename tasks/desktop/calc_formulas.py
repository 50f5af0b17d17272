"""Calc: formulas."""

import statistics
from collections.abc import Callable
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.core.translations import Translated
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves, shell
from gui_gym.tasks.desktop.authoring import CALC, desktop_task
from gui_gym.tasks.desktop.formulas import formulas_give
from gui_gym.tasks.desktop.goods import first_sheet, orders, regions, the_workbook, write_orders, write_stock

Params = dict[str, Any]

_SUMMARIES: dict[str, tuple[str, Callable[[list[float]], float]]] = {
    "SUM": (_("total"), sum),
    "AVERAGE": (_("average"), statistics.fmean),
    "MAX": (_("largest value"), max),
    "MIN": (_("smallest value"), min),
}
# Their proofs have LibreOffice calculate five spoiled copies of each formula, which 180 rows make too slow.
_FILLS_A_COLUMN: Params = {"max_steps": 30, "difficulties": ["medium"]}
_LIVE = _("{text} It must stay right if the table's values change. Save the file.")


def _rows(e: Evidence, book: Workbook) -> list[list[Any]]:
    return list(book[e.params["sheet"]].records.values())


def _one_cell(state: Home, rng: Random) -> Params:
    cell = f"H{rng.randint(2, 6)}"
    return {**the_workbook(state), "cell": cell, "cells": [cell], "last": max(first_sheet(state).records)}


def _column(state: Home, letter: str) -> Params:
    rows = first_sheet(state).records
    return {**the_workbook(state), "cells": [f"{letter}{row}" for row in rows], "last": max(rows)}


def enter_formula(screen: DesktopScreen, cells: list[str], formula: str) -> Moves:
    yield from (
        moves.fill_cells(f"{cells[0]}:{cells[-1]}", formula) if cells[1:] else moves.put(cells[0], formula)
    )
    yield from moves.save_and_finish()


def a_summary(state: Home, rng: Random, t: Locale) -> Params:
    where, function, index = _one_cell(state, rng), rng.choice(list(_SUMMARIES)), rng.choice((4, 5))
    letter = "ABCDEF"[index]
    return {
        **where,
        **{"function": function, "kind": t(_SUMMARIES[function][0]), "index": index},
        **{
            "column": first_sheet(state).header[index],
            "formula": f"={function}({letter}2:{letter}{where['last']})",
        },
    }


def formula_gives_the_summary(e: Evidence) -> bool:
    summarise = _SUMMARIES[e.params["function"]][1]
    return formulas_give(e, lambda book: [summarise([row[e.params["index"]] for row in _rows(e, book)])])


def a_region(state: Home, rng: Random, t: Locale) -> Params:
    where, region = _one_cell(state, rng), rng.choice(regions(t))
    return {
        **where,
        "region": region,
        "formula": f'=SUMIF(C2:C{where["last"]};"{region}";E2:E{where["last"]})',
    }


def formula_sums_the_region(e: Evidence) -> bool:
    region = e.params["region"]
    return formulas_give(
        e, lambda book: [sum(row[4] for row in _rows(e, book) if row[2] == region)], ((2, region),)
    )


def a_threshold(state: Home, rng: Random) -> Params:
    where = _one_cell(state, rng)
    least = rng.choice(sorted(row[4] for row in first_sheet(state).records.values())[3:-3])
    return {**where, "least": least, "formula": f'=COUNTIF(E2:E{where["last"]};">={least}")'}


def formula_counts_large_orders(e: Evidence) -> bool:
    return formulas_give(e, lambda book: [sum(row[4] >= e.params["least"] for row in _rows(e, book))])


def orders_without_amounts(home: Home, rng: Random, t: Locale) -> None:
    write_orders(home, rng, t, t("|Amount"))


def a_discount(state: Home, rng: Random) -> Params:
    percent = rng.choice((5, 10, 15, 20, 25))
    return {**_column(state, "G"), "percent": percent, "formula": f"=E2*F2*(1-{percent}/100)"}


def formulas_give_the_amounts(e: Evidence) -> bool:
    share = 1 - e.params["percent"] / 100
    return formulas_give(e, lambda book: [row[4] * row[5] * share for row in _rows(e, book)])


def write_amounts(screen: DesktopScreen, path: str, percent: int, last: int) -> shell.Batches:
    formulas: list[list[object]] = [[f"=E{row}*F{row}*{100 - percent}%"] for row in range(2, last + 1)]
    yield [shell.put(path, 2, formulas, column=7), actions.done()]


def stock_without_status(home: Home, rng: Random, t: Locale) -> None:
    write_stock(home, rng, t, t("|Status"))


def two_words(state: Home, rng: Random, t: Locale) -> Params:
    low, fine = rng.choice([(t("Reorder"), t("OK")), (t("Low"), t("Enough")), (t("Buy"), t("Keep"))])
    return {**_column(state, "E"), "low": low, "fine": fine, "formula": f'=IF(C2<D2;"{low}";"{fine}")'}


def formulas_flag_low_stock(e: Evidence) -> bool:
    low, fine = e.params["low"], e.params["fine"]
    return formulas_give(e, lambda book: [low if row[2] < row[3] else fine for row in _rows(e, book)])


def stock_without_value(home: Home, rng: Random, t: Locale) -> None:
    write_stock(home, rng, t, t("|Value"))


def a_count_to_value(state: Home, rng: Random, t: Locale) -> Params:
    where, index = _column(state, "E"), rng.choice((2, 3))
    prices = state.workbook(where["path"]).order[1]
    formula = f"={'ABCD'[index]}2*VLOOKUP(A2;${prices}.$A$2:$B${where['last']};2;0)"
    return {
        **where,
        "index": index,
        "column": first_sheet(state).header[index],
        "prices": prices,
        "formula": formula,
    }


def formulas_look_up_the_price(e: Evidence) -> bool:
    def values(book: Workbook) -> list[float]:
        prices = dict(book[e.params["prices"]].records.values())
        return [row[e.params["index"]] * prices[row[0]] for row in _rows(e, book)]

    return formulas_give(e, values)


def _task(name: str, instruction: str, **fields: Any) -> Any:
    return desktop_task(
        f"calc/{name}",
        Translated(instruction, _LIVE),
        needs=[CALC],
        start="calc {path}",
        allowed_side_effects=["files[{path}].content.sheets[{sheet}].cells[{cells}]"],
        oracle=enter_formula,
        **fields,
    )


TASKS = [
    _task(
        "summary",
        _('In cell {cell}, enter a formula for the {kind} of the column "{column}".'),
        files=[orders],
        params=a_summary,
        checkpoints=[formula_gives_the_summary],
        max_steps=15,
        tags=["easy"],
    ),
    _task(
        "sum-if",
        _("In cell {cell}, enter a formula for the total quantity ordered in the {region} region."),
        files=[orders],
        params=a_region,
        checkpoints=[formula_sums_the_region],
        max_steps=15,
        tags=["medium"],
        split="test",
    ),
    _task(
        "count-if",
        _("In cell {cell}, enter a formula that counts the orders with a quantity of {least} or more."),
        files=[orders],
        params=a_threshold,
        checkpoints=[formula_counts_large_orders],
        max_steps=15,
        tags=["medium"],
    ),
    _task(
        "amounts",
        _("Fill the Amount column with a formula: quantity times unit price, less {percent}%, not rounded."),
        files=[orders_without_amounts],
        params=a_discount,
        checkpoints=[formulas_give_the_amounts],
        shortcut=write_amounts,
        tags=["medium"],
        **_FILLS_A_COLUMN,
    ),
    _task(
        "flag",
        _(
            'Fill the Status column with a formula that gives "{low}" if the stock is below the minimum, and '
            '"{fine}" otherwise.'
        ),
        files=[stock_without_status],
        params=two_words,
        checkpoints=[formulas_flag_low_stock],
        tags=["medium"],
        **_FILLS_A_COLUMN,
    ),
    _task(
        "lookup",
        _(
            'Fill the Value column with a formula: "{column}" times the unit price, looked up by code in the '
            'sheet "{prices}".'
        ),
        files=[stock_without_value],
        params=a_count_to_value,
        checkpoints=[formulas_look_up_the_price],
        tags=["hard"],
        split="test",
        **_FILLS_A_COLUMN,
    ),
]
