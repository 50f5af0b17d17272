"""Carry a supplier's new price into the price list and the catalogue, and file the notice."""

from random import Random
from typing import Any

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, _
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Document, Paragraph, Slide, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, FILES, IMPRESS, WRITER, documents, downloads
from gui_gym.tasks.desktop.checks import blank_is_filled, filed, holds, typed_into
from gui_gym.tasks.desktop.goods import companies, first_sheet, products, table, the_workbook
from gui_gym.tasks.desktop.workflows import Params, workflow


def _places(t: Locale) -> Params:
    return {
        "deck": f"{documents(t)}/{t('Catalogue')}.pptx",
        "folder": f"{documents(t)}/{t('Notices')}",
        "source": downloads(t),
    }


def _price_line(t: Locale, price: object) -> str:
    return t("Price: {price}", price=price)


def catalogue(home: Home, rng: Random, t: Locale) -> None:
    items = rng.sample(products(t)[2:], 5)
    rows: list[list[Any]] = [
        [f"K{code}", item, price]
        for code, item, price in zip(
            rng.sample(range(100, 999), 5), items, rng.sample(range(100, 300, 10), 5), strict=True
        )
    ]
    home.write(
        f"{documents(t)}/{t('Price list')}.xlsx",
        Workbook.of({t("Prices"): table(t("Code|Item|Price"), rows)}),
    )
    slides = [Slide.of(item, t("In stock"), _price_line(t, price)) for _, item, price in rows]
    home.write(
        _places(t)["deck"],
        Deck.of(Slide.of(t("Catalogue 2026"), t("Office goods")), *slides),
    )
    for index, supplier in zip(rng.sample(range(5), 3), companies(t), strict=False):
        percent = rng.choice((10, 20, 30, 40))
        text = t("From today, the price of {rows} rises by {percent}%.", rows=rows[index][0], percent=percent)
        home.write(
            f"{downloads(t)}/{supplier}.docx",
            Document.of(Paragraph(t("Price notice"), "title"), text, supplier),
        )
        home.facts[supplier] = index + 2, percent
    home.write(_places(t)["folder"], None)


def a_notice(state: Home, rng: Random, t: Locale) -> Params:
    row, percent = state.facts[supplier := rng.choice(sorted(state.facts))]
    old = first_sheet(state).records[row][2]
    return {
        **{
            **the_workbook(state),
            **_places(t),
            "supplier": supplier,
            "paths": [f"{downloads(t)}/{supplier}.docx"],
        },
        **{
            "cells": [f"C{row}"],
            "slide": str(row),
            "old": old,
            "price": old * (100 + percent) // 100,
            "line": _price_line(t, "[price]"),
        },
    }


def price_list_is_updated(e: Evidence) -> bool:
    return holds(e, e.params["path"], e.params["sheet"], {e.params["cells"][0]: e.params["price"]})


def catalogue_is_updated(e: Evidence) -> bool:
    slide = e.state.deck(e.params["deck"]).slides.get(e.params["slide"], Slide(""))
    return blank_is_filled(e.params["line"], slide.lines.get("2", ""), {"[price]": e.params["price"]})


def solve(
    screen: DesktopScreen,
    paths: list[str],
    path: str,
    cells: list[str],
    old: int,
    price: int,
    deck: str,
    folder: str,
) -> Moves:
    yield from moves.read_each(screen, paths)
    yield from moves.open_file(screen, path)
    yield from moves.put(cells[0], price)
    yield moves.save()
    yield from moves.open_file(screen, deck)
    yield from moves.fill_blanks({str(old): price})
    yield moves.save()
    yield from moves.carry(screen, paths, folder)
    yield actions.done()


TASKS = [
    workflow(
        "price-change",
        _(
            "Read the notice from {supplier} in {source}. "
            "Put the new price in {path} and on that item's slide "
            "in {deck}, and save both. Then move the notice to {folder}."
        ),
        files=[catalogue],
        needs=[FILES, WRITER, CALC, IMPRESS],
        params=a_notice,
        checkpoints=[price_list_is_updated, catalogue_is_updated, filed(0)],
        allowed_side_effects=typed_into(),
        oracle=solve,
    )
]
