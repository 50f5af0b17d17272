"""The next episode's empty desktop, which starts while this episode's program does."""

import contextlib
import os
import threading

from gui_gym.core.errors import BackendError, GuiGymError
from gui_gym.core.locale import Locale
from gui_gym.envs.desktop.desktop import Desktop, Options


class Spare:
    """`after` is the desktop of the episode before, which is ended first."""

    def __init__(self, options: Options, t: Locale, after: Desktop | None = None) -> None:
        self._desktop: Desktop | None = None
        self._owner = os.getpid()
        self._thread = threading.Thread(target=self._start, args=(options, t, after), name="gui-gym-spare")
        self._thread.start()

    def take(self) -> Desktop | None:
        """None if it did not start or has died since. Starting another will then tell why."""
        if self._owner != os.getpid():
            return None
        self._thread.join()
        desktop, self._desktop = self._desktop, None
        if desktop:
            with contextlib.suppress(BackendError):
                desktop.check_unused()
                return desktop
            desktop.close()
        return None

    def close(self) -> None:
        if desktop := self.take():
            desktop.close()

    def _start(self, options: Options, t: Locale, after: Desktop | None) -> None:
        if after:
            after.close()
        with contextlib.suppress(GuiGymError, OSError):
            self._desktop = Desktop(options, t)
