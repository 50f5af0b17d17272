"""Steps through Notes that oracles share, also those of tasks that cross apps."""

from gui_gym import Locale, actions
from gui_gym.apps import Moves
from gui_gym.envs.android import PhoneScreen


def open_shelf(screen: PhoneScreen, t: Locale, shelf: str = "notes") -> Moves:
    """Start the app, which must be at its first page."""
    yield actions.open("notes")
    if shelf != "notes":
        yield from screen.click(t("Open menu"))
        yield from screen.click(t("Trash") if shelf == "trash" else t("Archived"))


def open_note(screen: PhoneScreen, t: Locale, title: str, shelf: str = "notes") -> Moves:
    yield from open_shelf(screen, t, shelf)
    yield from screen.click(title)


def write(screen: PhoneScreen, t: Locale, title: str, body: str) -> Moves:
    yield from open_shelf(screen, t)
    yield from screen.click(t("New note"))
    yield actions.type(title)
    if body:
        yield from screen.fill(t("Note"), body)
    yield from screen.click(t("Save"))
