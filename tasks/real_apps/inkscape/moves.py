"""The steps that oracles share in Inkscape."""

from gui_gym import actions
from gui_gym.apps import Moves
from gui_gym.core.action import Point
from gui_gym.core.backend import Box
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.real_apps.artwork.canvas import on_canvas

_FIELDS = {
    **{"X": "Horizontal coordinate of selection", "Y": "Vertical coordinate of selection"},
    **{"W": "Width of selection", "H": "Height of selection"},
}


def click(screen: DesktopScreen, page: tuple[int, int], point: Point) -> Moves:
    """While no dialog has moved the page."""
    yield actions.click(*on_canvas(screen, page, point))


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def measure(screen: DesktopScreen, field: str) -> float:
    """Of the selection, from the toolbar."""
    return float(screen.find(_FIELDS[field], role="textbox").value)


def set_field(screen: DesktopScreen, field: str, value: float) -> Moves:
    yield from screen.fill(_FIELDS[field], f"{value:g}\n")


def export_selection(screen: DesktopScreen, width: int, path: str) -> Moves:
    yield actions.key("ctrl+shift+e")
    yield from screen.click("Selection", role="radio")
    yield from screen.fill("Width\n(px)", f"{width}\t")
    # It proposes a name beside the drawing, and takes no "~".
    [name] = [field for field in screen.find_all(role="textbox") if field.value.endswith(".png")]
    yield actions.triple_click(*name.center)
    yield actions.type(f"{name.value.partition('/Documents/')[0]}/{path}\n")
