"""The steps that oracles share in Thunderbird."""

from gui_gym import Locale, OracleError, Screen, actions
from gui_gym.apps import Moves
from gui_gym.apps.people import me
from gui_gym.core.backend import Element


def open_folder(screen: Screen, path: str) -> Moves:
    yield actions.click(*_one(screen, "treeitem", path).center)


def narrow_to(text: str) -> Moves:
    """With the quick filter."""
    yield actions.key("ctrl+shift+k")
    yield actions.type(text)


def read(screen: Screen, subject: str) -> Moves:
    """A mail that the list shows."""
    left, top, right, bottom = _one(screen, "listitem", subject).box
    yield actions.click(left + (right - left) / 5, (top + bottom) / 2)


def scroll_to_phones(screen: Screen) -> Moves:
    """In the form for a contact."""
    yield actions.scroll(*screen.center("Websites"), dy=3)


def pick_project(screen: Screen, project: str) -> Moves:
    """In a menu of folders."""
    for name in (me(Locale()).email, "Projects"):
        if screen.find_all(name, role="menu"):
            yield from screen.click(name, role="menu")
    yield from screen.click(project, role="menuitem")


def reply_with_file(screen: Screen, text: str, path: str) -> Moves:
    """To the mail that is open."""
    yield from screen.click("Reply", role="button")
    yield actions.type(text)
    yield actions.key("ctrl+shift+a")
    yield actions.key("ctrl+l")
    yield actions.type(f"~/{path}\n")
    yield from send(screen)


def send(screen: Screen) -> Moves:
    yield from screen.click("Send", role="button")


def _one(screen: Screen, role: str, name: str) -> Element:
    """A row's name lists all that it shows, such as "Inbox, 4 unread messages"."""
    rows = screen.find_all(role=role)
    if not (found := [row for row in rows if f", {name}, " in f", {row.name}, "]):
        raise OracleError(f"Thunderbird does not list {name!r}, only {[row.name for row in rows]}.")
    return found[0]
