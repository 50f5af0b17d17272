"""Steps through Files that oracles share, also those of tasks that cross apps."""

from collections.abc import Sequence

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen

_ROW = ".listed > .row"


def open_path(screen: PhoneScreen, t: Locale, path: str) -> Moves:
    """Start the app, which must be at its first page, and open a folder or a file."""
    names = path.split("/")[2:]
    yield actions.open("files")
    if names[:1] == ["Download"]:
        yield from screen.click(t("Downloads"))
        del names[0]
    else:
        yield from screen.click(t("Internal storage"))
    for name in names:
        yield from open_listed(screen, name)


def open_listed(screen: PhoneScreen, name: str) -> Moves:
    yield from screen.click(name, css=_ROW)


def read_each(screen: PhoneScreen, names: Sequence[str]) -> Moves:
    """Open files of the list in turn, and stay in the last."""
    for number, name in enumerate(names):
        if number:
            yield actions.back()
        yield from open_listed(screen, name)


def search(screen: PhoneScreen, t: Locale, text: str) -> Moves:
    """Start the app, which must be at its first page, and list what has the text in its name."""
    yield actions.open("files")
    yield from screen.click(t("Search files"))
    yield actions.type(f"{text}\n")


def select(screen: PhoneScreen, names: Sequence[str]) -> Moves:
    yield from screen.hold(names[0], css=_ROW)
    for name in names[1:]:
        yield from open_listed(screen, name)


def use_menu(screen: PhoneScreen, t: Locale, item: str) -> Moves:
    yield from screen.click(t("More options"))
    yield from screen.click(item)


def rename(screen: PhoneScreen, t: Locale, name: str) -> Moves:
    """Rename the file that is open or selected."""
    yield from use_menu(screen, t, t("Rename"))
    yield actions.key("ctrl+a")
    yield actions.type(f"{name}\n")


def send_to(screen: PhoneScreen, t: Locale, folder: str, new_folder: str = "", keep: bool = False) -> Moves:
    """Move what is open or selected, or with `keep` copy it, to a folder or to a new one within it."""
    yield from use_menu(screen, t, t("Copy to") if keep else t("Move to"))
    for name in folder.split("/")[2:]:
        yield from open_listed(screen, name)
    if new_folder:
        yield from screen.click(t("New folder"))
        yield actions.type(f"{new_folder}\n")
    yield from screen.click(t("Copy here") if keep else t("Move here"))


def share(screen: PhoneScreen, t: Locale, app_title: str) -> Moves:
    """Share the file that is open or selected."""
    yield from screen.click(t("Share"))
    yield from screen.click(app_title)


def erase(screen: PhoneScreen, t: Locale, everything: bool = False) -> Moves:
    """In the trash of Files or of Gallery, delete for good what is selected."""
    yield from screen.click(t("Empty trash") if everything else t("Delete forever"))
    yield from screen.click(t("Delete"))
