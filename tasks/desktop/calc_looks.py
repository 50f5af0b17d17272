"""Calc: formats, frozen panes and charts."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, _, same_text
from gui_gym.core.locale import SHORT_MONTHS
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Chart, Sheet, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves
from gui_gym.tasks.desktop.authoring import CALC, desktop_task, documents
from gui_gym.tasks.desktop.checks import row_cells
from gui_gym.tasks.desktop.goods import first_sheet, orders, some_numbers_are_text, table, the_workbook

Params = dict[str, Any]

_OPEN: Params = {"needs": [CALC], "start": "calc {path}"}
# What the instruction calls each kind, and what Calc's list does.
_CHARTS = {
    "column": (_("column", "chart"), _("Column", "chart")),
    "line": (_("line", "chart"), _("Line", "chart")),
    "pie": (_("pie", "chart"), _("Pie", "chart")),
}
_FROZEN = {
    "A2": _("the first row"),
    "B1": _("the first column"),
    "B2": _("the first row and the first column"),
    "C2": _("the first row and the first two columns"),
}


def _sheet(e: Evidence) -> Sheet:
    sheet: Sheet = e.state.workbook(e.params["path"])[e.params["sheet"]]
    return sheet


def months(home: Home, rng: Random, t: Locale) -> None:
    rows = [
        [t(name), rng.randrange(9000, 30000, 50), rng.randrange(4000, 9000, 50), *shares]
        for name in SHORT_MONTHS[: rng.randint(6, 9)]
        for shares in [(rng.randint(20, 900) / 10000, rng.randint(1000, 4000) / 10000)]
    ]
    header = t("Month|Revenue|Costs|Returns|Online")
    home.write(f"{documents(t)}/{t('Results')}.xlsx", Workbook.of({t("Months"): table(header, rows)}))


def an_extreme_order(state: Home, rng: Random, t: Locale) -> Params:
    records, is_largest, look = first_sheet(state).records, rng.random() < 0.5, rng.choice(("bold", "italic"))
    row = (max if is_largest else min)(records, key=lambda row: records[row][4])
    return {
        **the_workbook(state),
        **{"row": row, "which": t("largest") if is_largest else t("smallest")},
        **{"look": look, "format": t("bold") if look == "bold" else t("italic")},
    }


def row_has_the_format(e: Evidence) -> bool:
    return all(_sheet(e)[at].style.get(e.params["look"]) for at in row_cells(e.params["row"], 6))


def format_row(screen: DesktopScreen, row: int, look: str) -> Moves:
    yield from moves.go_to(f"A{row}:F{row}")
    yield actions.key(f"ctrl+{look[0]}")
    yield from moves.save_and_finish()


def a_share(state: Home, rng: Random) -> Params:
    sheet, index = first_sheet(state), rng.choice((3, 4))
    places = rng.randint(0, 2)
    top, *cells = [f"{'ABCDE'[index]}{row}" for row in (1, *sheet.records)]
    return {
        **the_workbook(state),
        "column": sheet.header[index],
        "top": top,
        "cells": cells,
        "places": places,
        "example": f"{0.12345:.{places}%}",
    }


def column_shows_percent(e: Evidence) -> bool:
    ending = ("0%", "0.0%", "0.00%")[e.params["places"]]
    return all(_sheet(e)[at].number_format in (ending, f"#,##{ending}") for at in e.params["cells"])


def show_percent(screen: DesktopScreen, t: Locale, cells: list[str], places: int) -> Moves:
    yield from moves.go_to(f"{cells[0]}:{cells[-1]}")
    yield actions.key("ctrl+shift+5")
    for _press in range(2 - places):
        yield from screen.click(t("Delete Decimal Place"))
    yield from moves.save_and_finish()


def a_corner(state: Home, rng: Random, t: Locale) -> Params:
    corner = rng.choice(list(_FROZEN))
    return {**the_workbook(state), "corner": corner, "part": t(_FROZEN[corner])}


def panes_are_frozen(e: Evidence) -> bool:
    return bool(_sheet(e).frozen == e.params["corner"])


def freeze(screen: DesktopScreen, t: Locale, corner: str) -> Moves:
    yield from moves.go_to(corner)
    yield from screen.menu(t("View"), t("Freeze Rows and Columns"))
    yield from moves.save_and_finish()


def a_chart(state: Home, rng: Random, t: Locale) -> Params:
    kind = rng.choice(list(_CHARTS))
    title = rng.choice([t("Monthly revenue"), t("Revenue this year"), t("Sales by month")])
    return {
        **the_workbook(state),
        "kind": kind,
        "type": t(_CHARTS[kind][0]),
        "title": title,
        "last": max(first_sheet(state).records),
    }


def _revenue_charts(e: Evidence) -> list[Chart]:
    name, last = e.params["sheet"], e.params["last"]
    wanted = (f"{name}!B2:B{last}",), f"{name}!A2:A{last}"
    return [chart for chart in _sheet(e).charts.values() if (chart.series, chart.categories) == wanted]


def chart_shows_revenue_by_month(e: Evidence) -> bool:
    return len(_revenue_charts(e)) == 1


def chart_has_the_type(e: Evidence) -> bool:
    return bool(_revenue_charts(e)[0].kind == e.params["kind"])


def chart_has_the_title(e: Evidence) -> bool:
    return same_text(_revenue_charts(e)[0].title, e.params["title"])


def insert_chart(screen: DesktopScreen, t: Locale, kind: str, title: str, last: int) -> Moves:
    yield from moves.go_to(f"A1:B{last}")
    yield from screen.menu(t("Insert"), t("Chart"))
    entries = screen.find_all(t(_CHARTS[kind][1]), role="cell")  # a bar's shape may have the same name
    yield actions.click(*min(entry.center for entry in entries))
    for _press in range(3):
        yield from screen.click(t("Next >"))
    yield from screen.fill(t("Title"), title)
    yield from screen.click(t("Finish"))
    yield actions.key("escape")
    yield from moves.save_and_finish()


TASKS = [
    desktop_task(
        "calc/format-row",
        _("Make the whole row of the order with the {which} quantity {format}, and save the file."),
        files=[orders],
        params=an_extreme_order,
        setup=some_numbers_are_text,
        checkpoints=[row_has_the_format],
        oracle=format_row,
        max_steps=15,
        tags=["easy"],
        **_OPEN,
    ),
    desktop_task(
        "calc/percent",
        _(
            'Format the numbers in the column "{column}" as percentages, in the form {example}. '
            "Save the file."
        ),
        files=[months],
        params=a_share,
        checkpoints=[column_shows_percent],
        allowed_side_effects=["files[{path}].content.sheets[{sheet}].cells[{top}].number_format"],
        oracle=show_percent,
        max_steps=20,
        tags=["medium"],
        split="test",
        **_OPEN,
    ),
    desktop_task(
        "calc/freeze",
        _('In the sheet "{sheet}", freeze {part}, and save the file.'),
        files=[orders],
        params=a_corner,
        checkpoints=[panes_are_frozen],
        oracle=freeze,
        max_steps=15,
        tags=["easy"],
        **_OPEN,
    ),
    desktop_task(
        "calc/chart",
        _('Add a {type} chart of revenue alone, by month, with the title "{title}". Save the file.'),
        files=[months],
        params=a_chart,
        checkpoints=[
            chart_shows_revenue_by_month,
            Checkpoint(chart_has_the_type, requires=[chart_shows_revenue_by_month]),
            Checkpoint(chart_has_the_title, requires=[chart_shows_revenue_by_month]),
        ],
        oracle=insert_chart,
        max_steps=35,
        tags=["hard"],
        **_OPEN,
    ),
]
