"""The steps that oracles share in GIMP."""

from gui_gym import actions
from gui_gym.apps import Moves
from gui_gym.envs.desktop.screen import DesktopScreen


def open_image(path: str, keys: str = "ctrl+o") -> Moves:
    yield actions.key(keys)
    yield actions.key("ctrl+a")
    yield actions.type(f"~/{path}\n")


def resize_canvas(screen: DesktopScreen, width: int, height: int) -> Moves:
    """Around its middle."""
    yield from screen.menu("Image", "Canvas Size")
    yield from screen.fill("Width", f"{width}\t")
    yield from screen.fill("Height", f"{height}\t")
    yield from screen.click("Center", role="button")
    yield from screen.click("Resize", role="button")


def name_export(path: str) -> Moves:
    """Up to the format's own dialog."""
    yield actions.key("ctrl+shift+e")
    yield actions.key("ctrl+a")
    yield actions.type(f"~/{path}\n")


def export(screen: DesktopScreen, path: str) -> Moves:
    yield from name_export(path)
    yield from screen.click("Export", role="button")


def set_background(screen: DesktopScreen, color: str) -> Moves:
    """The toolbox's two swatches are not listed. The second is just above its tab, in the middle."""
    _, top, _, bottom = screen.find("Tool Options", role="tab").box
    yield actions.click(screen.center("Crop", role="text")[0] + 0.008, top - 0.8 * (bottom - top))
    yield from screen.fill("HTML notation", f"{color.removeprefix('#')}\t")
    yield from screen.click("OK", role="button")
