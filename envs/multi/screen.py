"""What an oracle sees of several devices."""

from collections.abc import Callable

from gui_gym.core.backend import Match, Query
from gui_gym.core.locale import Locale
from gui_gym.core.screen import Screen
from gui_gym.envs.android.screen import PhoneScreen
from gui_gym.envs.desktop.screen import DesktopScreen


class MultiScreen(Screen):
    """Each device's own moves. All read the device in front, and points are fractions of its own screen."""

    def __init__(
        self, instruction: str, locate: Callable[[Query], list[Match]], t: Locale | None = None
    ) -> None:
        super().__init__(instruction, locate, t)
        self.phone = PhoneScreen(instruction, locate, t)
        self.browser = Screen(instruction, locate, t)
        self.desktop = DesktopScreen(instruction, locate, t)
