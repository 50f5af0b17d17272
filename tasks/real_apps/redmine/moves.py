"""The moves that Redmine's oracles share."""

import datetime
from collections.abc import Iterable
from typing import TypeVar

from gui_gym import Screen, actions
from gui_gym.apps import Moves
from gui_gym.core.errors import OracleError

Found = TypeVar("Found")


def first(found: Iterable[Found]) -> Found:
    for item in found:
        return item
    raise OracleError("The page does not show what the oracle came to read.")


def open_project(screen: Screen, project: str, tab: str = "") -> Moves:
    yield from screen.click("Projects", css="#top-menu a")
    yield from screen.click(project, css="#projects-index a")
    if tab:
        yield from open_tab(screen, tab)


def open_tab(screen: Screen, tab: str) -> Moves:
    yield from screen.click(tab, css="#main-menu a")


def search(screen: Screen, words: str) -> Moves:
    yield from screen.fill(None, f"{words}\n", css="#q")


def open_issue(screen: Screen, project: str, subject: str) -> Moves:
    yield from search(screen, f'"{subject}"')
    lines = [line.name for line in screen.find_all(css="#search-results dt")]
    line = first(text for text in lines if text.startswith(project) and text.endswith(f"): {subject}"))
    yield from screen.click(line.removeprefix(project).strip())


def use_issue_menu(screen: Screen, command: str) -> Moves:
    """The commands are both above and below an issue."""
    yield from screen.click(command, css="#content > .contextual:first-of-type > a")


def set_date(screen: Screen, css: str, day: datetime.date) -> Moves:
    yield from screen.choose(None, day.isoformat(), role="textbox", css=css)


def add_filter(screen: Screen, name: str) -> Moves:
    yield from screen.choose("Add filter", name)


def edit_all_listed(screen: Screen) -> Moves:
    yield from screen.click(css="input#check_all")
    yield actions.right_click(*screen.center(css="tbody tr:first-child td.status"))
    yield from screen.click("Bulk edit")


def submit(screen: Screen, button: str) -> Moves:
    yield from screen.click(button, role="button")
    yield actions.done()
