"""The steps that desktop oracles share."""

import shlex
from collections.abc import Mapping
from pathlib import PurePosixPath

from gui_gym import Locale, OracleError, actions
from gui_gym.apps import Moves
from gui_gym.core.action import ActionDict, Point
from gui_gym.core.screen import MAX_SCROLLS
from gui_gym.envs.desktop.screen import DesktopScreen

Blanks = Mapping[str, tuple[str, object]]  # each blank, with what belongs in it


def listed(screen: DesktopScreen, name: str, in_side_pane: bool = False) -> Point:
    """In the file manager, whose side pane and list may both hold a name."""
    found = sorted(screen.find_all(name, role="cell"), key=lambda cell: cell.box[0])
    if not found:
        raise OracleError(f"The file manager does not list {name!r}.")
    left, top, _, bottom = found[0 if in_side_pane else -1].box
    return left + 0.01, (top + bottom) / 2


def show_folder(screen: DesktopScreen, folder: str) -> Moves:
    top, *inner = PurePosixPath(folder).parts
    yield actions.open("files")
    yield actions.click(*listed(screen, top, in_side_pane=True))
    for name in inner:
        yield actions.double_click(*listed(screen, name))


def open_file(screen: DesktopScreen, path: str) -> Moves:
    yield from show_folder(screen, folder_of(path))
    yield actions.double_click(*listed(screen, name_of(path)))


def read_each(screen: DesktopScreen, paths: list[str]) -> Moves:
    """Open and close documents of one folder in turn."""
    yield from show_folder(screen, folder_of(paths[0]))
    for path in paths:
        yield actions.double_click(*listed(screen, name_of(path)))
        yield actions.key("ctrl+w")
        yield actions.open("files")


def write_letter(screen: DesktopScreen, template: str, blanks: Blanks, path: str) -> Moves:
    yield from open_file(screen, template)
    yield from fill_blanks(dict(blanks.values()))
    yield from save_as(path)


def append_line(screen: DesktopScreen, path: str, line: str) -> Moves:
    yield from open_file(screen, path)
    yield actions.key("ctrl+end")
    yield actions.type(f"{line}\n")
    yield save()


def select_files(screen: DesktopScreen, paths: list[str]) -> Moves:
    """In the folder that is shown. The first may be below the fold, and the others are in view with it."""
    for _turn in range(MAX_SCROLLS):
        if screen.find_all(name_of(paths[0]), role="cell"):
            break
        yield actions.scroll(0.6, 0.5, dy=6)
    yield actions.click(*listed(screen, name_of(paths[0])))
    if paths[1:]:
        yield actions.key_down("ctrl")
        for path in paths[1:]:
            yield actions.click(*listed(screen, name_of(path)))
        yield actions.key_up("ctrl")


def carry(screen: DesktopScreen, paths: list[str], folder: str, keep: bool = False) -> Moves:
    """Move or copy files from one folder to another."""
    yield from show_folder(screen, folder_of(paths[0]))
    yield from select_files(screen, paths)
    yield actions.key("ctrl+c" if keep else "ctrl+x")
    yield from list_folder(folder)
    yield actions.key("ctrl+v")


def list_folder(folder: str) -> Moves:
    yield actions.key("ctrl+l")
    yield actions.type(f"~/{folder}\n")


def rename(screen: DesktopScreen, path: str, name: str) -> Moves:
    yield from select_files(screen, [path])
    yield from rename_selected(name)


def rename_selected(name: str) -> Moves:
    yield actions.key("f2")
    yield from _enter(name)


def make_folder(name: str) -> Moves:
    yield actions.key("ctrl+shift+n")
    yield from _enter(name)


def go_to(cells: str) -> Moves:
    """Through Calc's name box."""
    yield actions.key("ctrl+shift+f5")
    yield actions.type(f"{cells}\n")


def put(cell: str, *values: object) -> Moves:
    """Into a cell and those to its right."""
    yield from go_to(cell)
    yield actions.type("\t".join(map(str, values)) + "\n")


def append_rows(first: int, rows: list[list[object]]) -> Moves:
    """After Tabs, Enter goes back to the column where they began."""
    yield from go_to(f"A{first}")
    for row in rows:
        yield actions.type("\t".join(map(str, row)) + "\n")


def fill_cells(cells: str, formula: str) -> Moves:
    yield from go_to(cells)
    yield actions.type(formula)
    yield actions.key("alt+enter")


def find(text: str) -> Moves:
    """Select the next place where it stands, in Writer, Impress or the editor."""
    yield actions.key("ctrl+f")
    yield actions.type(f"{text}\n")
    yield actions.key("escape")


def find_if_far(t: Locale, text: str) -> Moves:
    """What a medium world has on the first screen, a hard one has far below it."""
    if t.is_hard:
        yield from find(text)


def fill_blanks(blanks: Mapping[str, object]) -> Moves:
    for blank, value in blanks.items():
        yield from find(blank)
        yield actions.type(str(value))


def replace_each(
    screen: DesktopScreen, t: Locale, texts: Mapping[str, str], in_a_comment: bool = False
) -> Moves:
    """Everywhere in a document. The last of them may also be in one comment."""
    yield actions.key("ctrl+h")
    for old, new in texts.items():
        yield from screen.fill(t("Find"), old)
        yield from screen.fill(t("Replace"), new)
        yield from screen.click(t("Replace All"), role="button")
    if in_a_comment:  # Replace All leaves those out
        if not screen.find_all(t("Comments"), role="checkbox"):
            yield from screen.click(t("Other options"))
        yield from screen.click(t("Comments"), role="checkbox")
        yield from screen.click(t("Find Next"), role="button")
        yield from screen.click(t("Replace"), role="button")
    yield from screen.click(t("Close"), role="button")


def save() -> ActionDict:
    return actions.key("ctrl+s")


def save_as(path: str) -> Moves:
    yield actions.key("ctrl+shift+s")
    yield from _enter(f"~/{path}")


def save_and_finish() -> Moves:
    yield save()
    yield actions.done()


def run(*words: str) -> ActionDict:
    """In the terminal."""
    return actions.type(f"{shlex.join(words)}\n")


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def _enter(name: str) -> Moves:
    yield actions.key("ctrl+a")
    yield actions.type(f"{name}\n")
