"""Oracles that read all of a job's files, screen by screen, before they act."""

import math
import re
from pathlib import PurePosixPath

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.models import Deck, Document, Text, Workbook
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop import moves

# The least that a screen of 1280x720 shows.
_EDITOR_LINES, _EDITOR_WIDTH = 32, 135
_WRITER_LINES, _WRITER_WIDTH = 22, 85
_CALC_ROWS = 20


def read_all(screen: DesktopScreen, state: Home, t: Locale, folder: str, path: str = "") -> Moves:
    """The file at `path` comes last, and stays in front."""
    paths = [f"{folder}/{name}" for name in state.under(folder) if not name.startswith(".")]
    shown = folder
    for each in sorted(paths, key=lambda each: (each == path, moves.folder_of(each) == folder, each)):
        if each.endswith(".png") and moves.folder_of(each) == shown:
            yield actions.key("space")  # the viewer's next picture
            continue
        yield actions.open("files")
        if moves.folder_of(each) != shown:
            yield from moves.list_folder(shown := moves.folder_of(each))
        yield actions.double_click(*moves.listed(screen, PurePosixPath(each).name))
        yield from _read(screen, state, t, each)


def fill_in(
    screen: DesktopScreen,
    state: Home,
    t: Locale,
    folder: str,
    path: str,
    sheet: str,
    cells: list[str],
    values: list[object],
) -> Moves:
    yield from read_all(screen, state, t, folder, path)
    yield from moves.go_to(f"${sheet}.{cells[0]}")
    # The rows that stay empty are passed with the next entry.
    for entry in re.findall(r"\n*.+\n", "".join(f"{value}\n" for value in values)):
        yield actions.type(entry)
    yield from moves.save_and_finish()


def tell(screen: DesktopScreen, state: Home, t: Locale, folder: str, answer: float) -> Moves:
    yield from read_all(screen, state, t, folder)
    yield actions.done(str(answer))


def _read(screen: DesktopScreen, state: Home, t: Locale, path: str) -> Moves:
    match content := state.files[path].content:
        case Workbook():
            yield from _read_sheets(screen, t, content)
        case Deck():
            yield from _page_down(len(content.slides) - 1)
        case Document():
            rows = sum(len(table.rows) for table in content.tables.values())
            lines = _lines(content.texts, _WRITER_WIDTH) + len(content.texts) + 2 * rows
            # Margins take a quarter of a page, and footnotes stand at the foot of the last one too.
            yield from _page_down(lines * 4 // 3 // _WRITER_LINES + 2 * bool(content.footnotes))
        case Text():
            yield from _page_down(
                _lines(state.data(path).decode().splitlines(), _EDITOR_WIDTH) // _EDITOR_LINES
            )


def _read_sheets(screen: DesktopScreen, t: Locale, book: Workbook) -> Moves:
    for name, sheet in book.sheets.items():
        if sheet.is_hidden:
            yield from screen.menu(t("Sheet"), t("Show Sheet"))
            yield actions.key("enter")
        elif name != book.order[0]:
            yield from moves.go_to(f"${name}.A1")
        if sheet.hidden:
            yield actions.key("ctrl+a")
            yield from screen.menu(t("Format"), t("Rows"), t("Show"))
        yield from _page_down(len(sheet.records) // _CALC_ROWS)
        for at in sheet.comments:
            yield from moves.go_to(at)
            yield actions.key("ctrl+f1")  # shows its comment


def _lines(texts: list[str], width: int) -> int:
    """A Chinese character has three bytes, and takes less room than three letters."""
    return sum(math.ceil(len(text.encode()) / width) or 1 for text in texts)


def _page_down(times: int) -> Moves:
    for _press in range(times):
        yield actions.key("pagedown")
