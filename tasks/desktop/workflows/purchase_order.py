"""Find what a stock sheet lacks most, find its supplier, and write the order."""

from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Document, Paragraph
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, EDITOR, FILES, WRITER, documents
from gui_gym.tasks.desktop.checks import filled_in, holds, typed_into
from gui_gym.tasks.desktop.goods import companies, first_sheet, the_workbook, write_stock
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    return {
        "suppliers": f"{documents(t)}/{t('Suppliers')}.txt",
        "template": f"{documents(t)}/{t('Order template')}.docx",
        "letter": f"{documents(t)}/{t('Order')}.docx",
    }


def _blanks(t: Locale) -> list[str]:
    return [t("[SUPPLIER]"), t("[CODE]"), t("[QUANTITY]"), t("[PRICE]")]


def purchasing(home: Home, rng: Random, t: Locale) -> None:
    write_stock(home, rng, t, t("|On order"))
    home.facts.update({row[0]: rng.choice(companies(t)) for row in first_sheet(home).records.values()})
    home.write(
        _places(t)["suppliers"], "".join(f"{code}\t{name}\n" for code, name in sorted(home.facts.items()))
    )
    supplier, *figures = _blanks(t)
    grid = [[t("Our code"), t("How many"), t("Each")], figures]
    home.write(
        _places(t)["template"],
        Document.of(Paragraph(t("Purchase order"), "title"), t("To: ") + supplier, grid),
    )


def a_shortage(state: Home, rng: Random, t: Locale) -> Params:
    where, records, times = the_workbook(state), first_sheet(state).records, rng.randint(2, 5)
    row = max(records, key=lambda row: records[row][3] - records[row][2])
    code, _, held, least, _ = records[row]
    book = state.workbook(where["path"])
    values = (state.facts[code], code, least * times - held, dict(book[book.order[1]].records.values())[code])
    blanks = dict(
        zip(("supplier", "code", "quantity", "price"), zip(_blanks(t), values, strict=True), strict=True)
    )
    return {
        **where,
        **_places(t),
        "times": times,
        "blanks": blanks,
        "cells": [f"E{row}"],
        "quantity": values[2],
        "prices": book.order[1],
    }


def order_is_noted_in_the_sheet(e: Evidence) -> bool:
    return holds(e, e.params["path"], e.params["sheet"], {e.params["cells"][0]: e.params["quantity"]})


def solve(
    screen: DesktopScreen,
    t: Locale,
    path: str,
    cells: list[str],
    quantity: int,
    prices: str,
    suppliers: str,
    template: str,
    blanks: Params,
    letter: str,
) -> Moves:
    yield from moves.open_file(screen, path)
    yield from moves.put(cells[0], quantity)
    yield moves.save()
    yield from moves.go_to(f"${prices}.A1")
    yield from moves.find_if_far(t, blanks["code"][1])
    yield from moves.open_file(screen, suppliers)
    yield from moves.find_if_far(t, blanks["code"][1])
    yield from moves.write_letter(screen, template, blanks, letter)
    yield actions.done()


TASKS = [
    workflow(
        "purchase-order",
        _(
            "In {path}, find the item whose stock is the most units below its minimum. Order enough to bring "
            'it to {times} times the minimum: enter that quantity under "On order", and save. Then fill in '
            "{template}, with the supplier from {suppliers} and the price from the workbook, and save it as "
            "{letter}."
        ),
        files=[purchasing],
        needs=[FILES, CALC, EDITOR, WRITER],
        params=a_shortage,
        checkpoints=[
            order_is_noted_in_the_sheet,
            filled_in("order_names_the_item_and_quantity", "code", "quantity"),
            filled_in("order_names_the_supplier", "supplier"),
            filled_in("order_has_the_price", "price"),
        ],
        allowed_side_effects=typed_into(),
        oracle=solve,
        split="test",
    )
]
