"""Where a picture is on the screen. Neither program lists what is on its canvas."""

from gui_gym.core.action import Point
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.envs.desktop.shell import PANEL_HEIGHT


def on_canvas(screen: DesktopScreen, size: tuple[int, int], point: Point) -> Point:
    """For a picture of this size that is shown at 100%, in the middle of the canvas's scrollbars."""
    left, top, right, bottom = screen.find("Files", role="button").box  # a square of known size
    bars = screen.find_all(role="scrollbar")
    across, down = (max(bars, key=lambda bar: bar.box[side + 2] - bar.box[side]) for side in (0, 1))
    return (
        across.center[0] + (point[0] - size[0] / 2) * (right - left) / PANEL_HEIGHT,
        down.center[1] + (point[1] - size[1] / 2) * (bottom - top) / PANEL_HEIGHT,
    )
