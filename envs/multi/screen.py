"""What an oracle sees of several devices."""

from gui_gym.apps import Moves, Step
from gui_gym.apps.oracle import play
from gui_gym.core import constructors as actions
from gui_gym.core.env import GuiEnv
from gui_gym.core.screen import Screen
from gui_gym.envs.android.screen import PhoneScreen
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.envs.multi.backend import BROWSER, PHONE, MultiBackend
from gui_gym.envs.shared.apps.screen import AppScreen
from gui_gym.envs.web.screen import SiteScreen


class MultiScreen(Screen):
    """Each device's own moves. All read the device in front, and points are fractions of its own screen."""

    def __init__(self, env: GuiEnv, backend: MultiBackend) -> None:
        seeing = env.episode.instruction, env.locate, env.locale
        super().__init__(*seeing)
        self._backend = backend
        self.phone = PhoneScreen(env, backend.phone)
        self.browser = SiteScreen(env, backend.browser)
        self.desktop = DesktopScreen(*seeing)

    def on_phone(self, *steps: Step) -> Moves:
        """Bring the phone to the front, and take these steps there: skills, `do` and `look`."""
        return self._play(PHONE, self.phone, steps)

    def on_browser(self, *steps: Step) -> Moves:
        """Bring the browser to the front, and take these steps there: skills, `do` and `look`."""
        return self._play(BROWSER, self.browser, steps)

    def _play(self, name: str, screen: AppScreen, steps: tuple[Step, ...]) -> Moves:
        if self._backend.device != name:
            yield actions.switch_device(name)
        yield from play(self._backend.apps[name], screen, *steps)
