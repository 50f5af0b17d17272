"""What an oracle sees of several devices."""

from gui_gym.core.env import GuiEnv
from gui_gym.core.screen import Screen
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.android.screen import PhoneScreen
from gui_gym.envs.desktop.screen import DesktopScreen


class MultiScreen(Screen):
    """Each device's own moves. All read the device in front, and points are fractions of its own screen."""

    def __init__(self, env: GuiEnv, phone: PhoneBackend) -> None:
        seeing = env.episode.instruction, env.locate, env.locale
        super().__init__(*seeing)
        self.phone, self.browser, self.desktop = (
            PhoneScreen(env, phone),
            Screen(*seeing),
            DesktopScreen(*seeing),
        )
