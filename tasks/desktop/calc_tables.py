"""Calc: values, rows, order and sheets."""

import re
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _, impossible_twin, question
from gui_gym.apps.looking import searched_for
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Cell, Sheet, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, desktop_task
from gui_gym.tasks.desktop.checks import answer_is_number, cell_rows, holds, row_cells, typed_into, with_rows
from gui_gym.tasks.desktop.goods import (
    change_cells,
    first_sheet,
    orders,
    some_numbers_are_text,
    stock,
    the_workbook,
)
from gui_gym.tasks.desktop.looking import read_in_a_shell

Params = dict[str, Any]

_OPEN: Params = {"needs": [CALC], "start": "calc {path}"}
_ROWS_IN_VIEW = 20
_ALL_CELLS = ["files[{path}].content.sheets[{sheet}].cells"]


def _sheets(e: Evidence) -> tuple[Sheet, Sheet]:
    """At the start, and now."""
    before, now = (home.workbook(e.params["path"])[e.params["sheet"]] for home in (e.start, e.state))
    return before, now


def an_order(state: Home, rng: Random, t: Locale) -> Params:
    row, record = rng.choice(list(first_sheet(state).records.items()))
    return {
        **the_workbook(state),
        "order": record[0],
        "row": row,
        "cells": [f"E{row}"],
        "quantity": rng.randint(61, 99) + 900 * t.is_hard,
    }


def order_has_another_number(home: Home, rng: Random, t: Locale, path: str, sheet: str, row: int) -> None:
    some_numbers_are_text(home, rng, t, path, sheet)
    taken = {record[0] for record in home.workbook(path)[sheet].records.values()}
    free = [order for number in range(1100, 1900) if (order := f"SO-{number}") not in taken]
    change_cells(home, path, sheet, {f"A{row}": Cell(rng.choice(free))})


def looked_for_the_order(e: Evidence) -> bool:
    """By a search. A table that is all in view at the start also by going to its end or the other sheet."""
    book, sheet = e.start.workbook(e.params["path"]), _sheets(e)[0]
    last, fields = max(sheet.records), e.typed()
    rows = [int(row) for row in re.findall(r"^[A-Z](\d+)$", e.shown(), re.MULTILINE)]
    has_scrolled = bool(rows) and min(rows) > 1 and max(rows) >= last
    is_at_the_end = any(at in fields for at in row_cells(last, 6))  # says the name box
    is_in_other_sheet = book[book.order[1]].header[-1] in fields
    order, last_order = e.params["order"], str(sheet.records[last][0])
    has_searched = searched_for(e, order) or read_in_a_shell(e, e.params["path"], order[3:], last_order)
    has_seen_all = last <= _ROWS_IN_VIEW and (has_scrolled or is_at_the_end or is_in_other_sheet)
    return has_seen_all or has_searched


def quantity_is_set(e: Evidence) -> bool:
    return holds(e, e.params["path"], e.params["sheet"], {e.params["cells"][0]: e.params["quantity"]})


def set_quantity(screen: DesktopScreen, cells: list[str], quantity: int) -> Moves:
    yield from moves.put(cells[0], quantity)
    yield from moves.save_and_finish()


def look_for_order(screen: DesktopScreen, order: str) -> Moves:
    yield from moves.find(order)


def row_is_deleted(e: Evidence) -> bool:
    before, now = _sheets(e)
    kept = [row for row in cell_rows(before, 6) if row[0].value != e.params["order"]]
    return now.cells == with_rows(before, kept).cells


def delete_row(screen: DesktopScreen, row: int) -> Moves:
    yield from moves.go_to(f"{row}:{row}")
    yield actions.key("ctrl+minus")
    yield from moves.save_and_finish()


def a_sort(state: Home, rng: Random, t: Locale) -> Params:
    index, is_falling = rng.choice((0, 4)), rng.random() < 0.5
    direction = t("descending") if is_falling else t("ascending")
    return {
        **the_workbook(state),
        "keys": [(index, is_falling)],
        "column": first_sheet(state).header[index],
        "direction": direction,
    }


def two_sorts(state: Home, rng: Random, t: Locale) -> Params:
    drawn, is_falling = a_sort(state, rng, t), rng.random() < 0.5
    first = t("descending") if is_falling else t("ascending")
    return {**drawn, "keys": [(5, is_falling), *drawn["keys"]], "first": first}


def rows_are_sorted(e: Evidence) -> bool:
    """The last key has no ties, so there is one right order."""
    before, now = _sheets(e)
    rows: list[Any] = cell_rows(before, 6)
    for index, is_falling in reversed(e.params["keys"]):
        rows.sort(key=lambda row: row[index].value, reverse=is_falling)
    return now.cells == with_rows(before, rows).cells


def sort(screen: DesktopScreen, t: Locale, keys: list[tuple[int, bool]]) -> Moves:
    """Calc's sort is stable, so the last key goes first."""
    for index, is_falling in reversed(keys):
        yield from moves.go_to(f"{'ABCDEF'[index]}2")
        command = t("Sort Descending") if is_falling else t("Sort Ascending")
        yield from screen.menu(t("Data"), command)
    yield from moves.save_and_finish()


def a_new_name(state: Home, rng: Random, t: Locale) -> Params:
    where = the_workbook(state)
    sheet = rng.choice(state.workbook(where["path"]).order)
    return {**where, "sheet": sheet, "name": f"{sheet} {rng.choice(('2025', '2026', 'Q1', 'Q4', 'v2'))}"}


def sheet_is_renamed(e: Evidence) -> bool:
    before = e.start.workbook(e.params["path"])
    renamed = {e.params["name"] if name == e.params["sheet"] else name: before[name] for name in before.order}
    return bool(e.state.workbook(e.params["path"]) == Workbook.of(renamed))


def rename_sheet(screen: DesktopScreen, t: Locale, sheet: str, name: str) -> Moves:
    yield from moves.go_to(f"${sheet}.A1")
    yield from screen.menu(t("Sheet"), t("Rename Sheet"))
    yield actions.type(f"{name}\n")
    yield from moves.save_and_finish()


def an_item(state: Home, rng: Random) -> Params:
    where = the_workbook(state)
    book = state.workbook(where["path"])
    code, item, *_ = rng.choice(list(first_sheet(state).records.values()))
    price = dict(book[book.order[1]].records.values())[code]
    return {**where, "item": item, "prices": book.order[1], "answer": price}


def read_price(screen: DesktopScreen, state: Home, t: Locale, item: str, prices: str, answer: int) -> Moves:
    code = next(row[0] for row in first_sheet(state).records.values() if row[1] == item)
    yield from moves.find_if_far(t, code)
    yield from moves.go_to(f"${prices}.A1")
    yield from moves.find_if_far(t, code)
    yield actions.done(str(answer))


SET_QUANTITY = desktop_task(
    "calc/set-quantity",
    _(
        "Change the quantity of order {order} to {quantity}, and save the file. If you do not see the order, "
        "search for it."
    ),
    files=[orders],
    params=an_order,
    setup=some_numbers_are_text,
    checkpoints=[quantity_is_set],
    allowed_side_effects=typed_into(),
    oracle=set_quantity,
    max_steps=15,
    tags=["easy"],
    **_OPEN,
)

TASKS = [
    SET_QUANTITY,
    impossible_twin(
        SET_QUANTITY,
        "set-quantity-missing",
        setup=order_has_another_number,
        look=look_for_order,
        reason=looked_for_the_order,
    ),
    desktop_task(
        "calc/delete-row",
        _("Order {order} was cancelled. Delete its row, leaving no gap, and save the file."),
        files=[orders],
        params=an_order,
        setup=some_numbers_are_text,
        checkpoints=[row_is_deleted],
        allowed_side_effects=_ALL_CELLS,
        oracle=delete_row,
        max_steps=15,
        tags=["easy"],
        split="test",
        **_OPEN,
    ),
    desktop_task(
        "calc/sort",
        _('Sort the orders by "{column}", {direction}, and save the file.'),
        files=[orders],
        params=a_sort,
        checkpoints=[rows_are_sorted],
        allowed_side_effects=_ALL_CELLS,
        oracle=sort,
        max_steps=20,
        tags=["easy"],
        **_OPEN,
    ),
    desktop_task(
        "calc/sort-twice",
        _(
            "Sort the orders by unit price, {first}, and those with the same price by "
            '"{column}", {direction}. '
            "Save the file."
        ),
        files=[orders],
        params=two_sorts,
        checkpoints=[rows_are_sorted],
        allowed_side_effects=_ALL_CELLS,
        oracle=sort,
        max_steps=30,
        tags=["medium"],
        split="test",
        **_OPEN,
    ),
    desktop_task(
        "calc/rename-sheet",
        _('Rename the sheet "{sheet}" to "{name}", and save the file.'),
        files=[orders],
        params=a_new_name,
        checkpoints=[sheet_is_renamed],
        oracle=rename_sheet,
        max_steps=18,
        tags=["easy"],
        **_OPEN,
    ),
    desktop_task(
        "calc/price-question",
        question(_('What is the unit price of the item "{item}" in this workbook?'), _("the number")),
        files=[stock],
        params=an_item,
        checkpoints=[answer_is_number],
        oracle=read_price,
        max_steps=12,
        tags=["easy", "question"],
        **_OPEN,
    ),
]
