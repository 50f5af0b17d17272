"""The steps that oracles share in Chromium."""

from gui_gym import Screen, actions
from gui_gym.apps import Moves


def follow(screen: Screen, *links: str) -> Moves:
    for name in links:
        yield from screen.click(name, role="link")


def visit(url: str) -> Moves:
    yield actions.key("ctrl+l")
    yield actions.type(f"{url}\n")


def enter(screen: Screen, name: str, text: str) -> Moves:
    """Into an empty field."""
    yield from screen.click(name, role="textbox")
    yield actions.type(text)
