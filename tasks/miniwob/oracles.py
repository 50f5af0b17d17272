"""Solutions for MiniWoB++ pages, by name."""

from collections.abc import Callable

from gui_gym import Screen
from gui_gym.tasks.authoring import Moves


def click_checkboxes(screen: Screen) -> Moves:
    wanted = screen.instruction.removeprefix("Select ").removesuffix(" and click Submit.")
    for name in [] if wanted == "nothing" else wanted.split(", "):
        yield from screen.click(name, role="checkbox")
    yield from screen.click("Submit")


ORACLES: dict[str, Callable[[Screen], Moves]] = {"click-checkboxes": click_checkboxes}
