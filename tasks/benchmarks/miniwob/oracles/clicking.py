"""Pages that are solved by finding something and clicking it."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves
from gui_gym.core.errors import OracleError
from gui_gym.tasks.benchmarks.miniwob.oracles.reading import parts, quoted

_LINK = ".alink"


def click_button(screen: Screen) -> Moves:
    (label,) = quoted(screen)
    # Several buttons may share the label, and any of them is right.
    yield actions.click(*screen.find_all(label, role="button")[0].center)


def click_checkboxes(screen: Screen) -> Moves:
    (wanted,) = parts(r"Select (.+) and click Submit", screen.instruction)
    for name in [] if wanted == "nothing" else wanted.split(", "):
        yield from screen.click(name, role="checkbox")
    yield from screen.click("Submit")


def click_option(screen: Screen) -> Moves:
    (name,) = parts(r"Select (.+) and click Submit", screen.instruction)
    yield from screen.click(name, role="radio")
    yield from screen.click("Submit")


def click_dialog_button(screen: Screen) -> Moves:
    (label,) = quoted(screen)
    yield from screen.click("Close" if label == "x" else label, role="button")


def click_link(screen: Screen) -> Moves:
    (word,) = quoted(screen)
    yield actions.click(*screen.find_all(word, css=_LINK)[0].center)


def click_link_in_tabs(screen: Screen) -> Moves:
    yield from _open_until_link_shows(screen, "Tab #2", "Tab #3", role="link")


def click_link_in_sections(screen: Screen) -> Moves:
    yield from _open_until_link_shows(screen, "Section #1", "Section #2", "Section #3", role="tab")


def _open_until_link_shows(screen: Screen, *headers: str, role: str) -> Moves:
    (word,) = quoted(screen)
    for header in headers:
        if not screen.find_all(word, css=_LINK):
            yield from screen.click(header, role=role)
    yield from click_link(screen)


def click_menu(screen: Screen) -> Moves:
    *submenus, item = screen.instruction.removeprefix("Select ").split(">")
    for name in submenus:
        point = yield from screen.reveal(name, role="menuitem")
        yield actions.move(*point)
    yield from screen.click(item, role="menuitem")


def navigate_tree(screen: Screen) -> Moves:
    (name,) = quoted(screen)
    while not (found := screen.find_all(name, css="#tree span")):
        if not (closed_folders := screen.find_all(css=".expandable-hitarea")):
            raise OracleError(f"No folder holds {name!r}.")
        yield actions.click(*closed_folders[0].center)
    yield actions.click(*found[0].center)
