"""Read the instruction and the page."""

import re

from gui_gym import Screen
from gui_gym.core.errors import OracleError


def parts(pattern: str, text: str) -> tuple[str, ...]:
    """The groups of a pattern that has to occur in the text."""
    if match := re.search(pattern, text):
        return match.groups("")
    raise OracleError(f"{text!r} does not have the form {pattern!r}.")


def quoted(screen: Screen) -> list[str]:
    """What the instruction puts in double quotes."""
    return re.findall(r'"([^"]*)"', screen.instruction)


def texts(screen: Screen, css: str) -> list[str]:
    return [element.name for element in screen.find_all(css=css)]
