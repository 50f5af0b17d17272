"""Receipts from the phone's gallery, renamed in the desktop's shell and summed in a spreadsheet."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, World, _, do, same_text
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Cell, Sheet, Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.files.photos import photo_of, showing
from gui_gym.tasks.apps.files.state import File
from gui_gym.tasks.apps.gallery.functions import move_to_album
from gui_gym.tasks.apps.quillbox.state import NAME, PATH
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import CALC, FILES, IMAGES, TERMINAL, documents
from gui_gym.tasks.desktop.checks import holds, new_rows, row_is_added
from gui_gym.tasks.desktop.goods import table, the_workbook
from gui_gym.tasks.multi.authoring import Params, in_home, multi_task, of_desktop, on_desktop, shared_folder

_COUNT, _SUM = 3, "E1"
_SUM_CELL = "desktop.files[{path}].content.sheets[{sheet}].cells[{cells}]"


def expenses(home: Home, rng: Random, t: Locale) -> None:
    sheet = table(t("Shop|Total"), [[t("City Taxi"), rng.randint(900, 6000) / 100]])
    sheet = Sheet({**sheet.cells, "D1": Cell(t("Sum"), style={"bold": True})})
    home.write(f"{documents(t)}/{t('Expenses')}.xlsx", Workbook.of({t("March"): sheet}))


def this_months_receipts(state: World) -> Params:
    receipts = [file for file in showing(state.files, "receipt") if file.modified_at.month == state.now.month]
    where = the_workbook(state.desktop)
    rows = [[photo_of(file).lines[0], photo_of(file).total / 100] for file in receipts]
    earlier = state.desktop.workbook(where["path"])[where["sheet"]]["B2"].value
    total = round(earlier + sum(photo_of(file).total for file in receipts) / 100, 2)
    ids, names = [file.id for file in receipts], [file.name for file in receipts]
    return {**where, "ids": ids, "names": names, "rows": rows, "cells": _SUM, "total": total}


def _copies(e: Evidence, index: int) -> list[File]:
    original = photo_of(e.start.files.records[e.params["ids"][index]])
    return [file for file in e.state.files.records.values() if file.photo == original]


def _shared(e: Evidence, index: int) -> File | None:
    """The receipt, if it is in the shared folder and nowhere else."""
    store = e.state.files
    live = [file for file in _copies(e, index) if store.is_live(file)]
    return live[0] if len(live) == 1 and store.path(live[0]) == f"{PATH}/{live[0].name}" else None


def is_moved(index: int) -> Checkpoint:
    return Checkpoint(lambda e: _shared(e, index), name=f"receipt_{index + 1}_is_moved")


def is_renamed(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        file = _shared(e, index)
        return file is not None and same_text(file.name, f"{e.params['rows'][index][0]}.jpg")

    return Checkpoint(check, name=f"receipt_{index + 1}_is_renamed")


def sum_is_right(e: Evidence) -> bool:
    return holds(of_desktop(e), e.params["path"], e.params["sheet"], {_SUM: e.params["total"]})


def receipts_on_their_way(e: Evidence) -> list[str]:
    """By copying and deleting too. A receipt that is gone, or altered, is not on its way."""
    return [
        f"files.records[{key}]"
        for index, original in enumerate(e.params["ids"])
        if (copies := _copies(e, index))
        for key in (original, *(file.id for file in copies))
    ]


def solve(screen: MultiScreen, names: list[str], rows: list[list[object]], path: str) -> Moves:
    yield from screen.on_phone(do(move_to_album, photo_ids="{ids}", album_id=shared_folder))
    yield actions.switch_device("desktop")
    yield from desktop.open_file(screen.desktop, f"{NAME}/{min(names)}")
    for _name in names[1:]:
        yield actions.key("space")
    yield actions.open("terminal")
    for name, (shop, _total) in zip(names, rows, strict=True):
        yield desktop.run("mv", f"{NAME}/{name}", f"{NAME}/{shop}.jpg")
    yield from desktop.open_file(screen.desktop, path)
    yield from desktop.append_rows(3, rows)
    yield from desktop.put(_SUM, "=SUM(B2:B9)")
    yield from desktop.save_and_finish()


TASKS = [
    multi_task(
        "receipts/sum",
        _(
            "Move this month's receipts from my phone's gallery to its Quillbox album, which the "
            "desktop has as the folder Quillbox. In the desktop's terminal, rename each to its shop's "
            "name, keeping .jpg. Then add a row for each to {path}, put the sum of the Total column "
            "in cell E1, and save it."
        ),
        files=[expenses],
        needs=[FILES, IMAGES, TERMINAL, CALC],
        params=this_months_receipts,
        checkpoints=[
            *map(is_moved, range(_COUNT)),
            *map(is_renamed, range(_COUNT)),
            *(on_desktop(row_is_added(index)) for index in range(_COUNT)),
            sum_is_right,
        ],
        allowed_side_effects=[receipts_on_their_way, in_home(new_rows), _SUM_CELL],
        free_fields=[f"{_SUM_CELL}.formula"],  # any that gives the sum
        oracle=solve,
        max_steps=90,
        tags=["hard", "long"],
    )
]
