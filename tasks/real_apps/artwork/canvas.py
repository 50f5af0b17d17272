"""Where a picture is on the screen. Neither program lists what is on its canvas."""

from gui_gym import Locale
from gui_gym.core.action import Point
from gui_gym.envs.desktop.program import all_programs
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.envs.desktop.shell import panel_buttons

_ANY_SIDE = 1000


def on_canvas(screen: DesktopScreen, size: tuple[int, int], point: Point) -> Point:
    """For a picture of this size that is shown at 100%, in the middle of the canvas's scrollbars."""
    bars = screen.find_all(role="scrollbar")
    across, down = (max(bars, key=lambda bar: bar.box[side + 2] - bar.box[side]) for side in (0, 1))
    width, height = _pixel(screen)
    return (
        across.center[0] + (point[0] - size[0] / 2) * width,
        down.center[1] + (point[1] - size[1] / 2) * height,
    )


def _pixel(screen: DesktopScreen) -> Point:
    """As shares of the screen. A button of the panel has the same pixels on any screen."""
    [known] = panel_buttons(all_programs()[:1], Locale(), (_ANY_SIDE, _ANY_SIDE))
    here, there = screen.find(known.name, role="button").box, known.box
    width, height = ((here[n + 2] - here[n]) / (there[n + 2] - there[n]) / _ANY_SIDE for n in (0, 1))
    return width, height
