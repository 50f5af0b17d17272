"""What the wiki's oracles share."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves


def go_to(screen: Screen, title: str) -> Moves:
    yield from screen.click(css="#searchInput")
    yield actions.type(f"{title}\n")


def tab(screen: Screen, name: str) -> Moves:
    """One of a page's tabs, such as "edit" or "history"."""
    yield from screen.click(css=f"#ca-{name} a")


def more(screen: Screen, name: str) -> Moves:
    """An entry of the menu More, such as "move"."""
    yield from screen.click(css="#p-cactions-checkbox")
    yield from tab(screen, name)


def open_history(screen: Screen, page: str) -> Moves:
    yield from go_to(screen, page)
    yield from tab(screen, "history")


def open_change(screen: Screen, page: str, revision: int) -> Moves:
    yield from open_history(screen, page)
    yield from screen.click("prev", css=f"li[data-mw-revid='{revision}'] .mw-history-histlinks a")


def follow(screen: Screen, text: str) -> Moves:
    yield from screen.click(text, css="#mw-content-text a")


def save(screen: Screen, summary: str) -> Moves:
    yield from screen.fill(None, f"{summary}\n", css="input#wpSummary")


def edit(screen: Screen, text: str, summary: str) -> Moves:
    """Give the page that is shown this wikitext."""
    yield from tab(screen, "edit")
    yield from screen.fill(None, text, css="#wpTextbox1")
    yield from save(screen, summary)


def visit_each(screen: Screen, titles: list[str]) -> Moves:
    """The pages that this one links to."""
    for title in titles:
        yield from follow(screen, title)
        yield actions.back()
