"""What a desktop task's home starts with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from gui_gym.core.locale import Locale
from gui_gym.envs.desktop.files.home import Home

Furnisher = Callable[[Home, Random, Locale], None]


@dataclass(frozen=True)
class DesktopStage:
    """The `stage` of a `desktop/` task: functions that fill the home from the seed."""

    furnishers: Sequence[Furnisher]

    def furnish(self, home: Home, seed: int, t: Locale) -> None:
        """Each function has a generator of its own, so that adding one leaves the others' files alone."""
        for furnish in self.furnishers:
            furnish(home, Random(f"{furnish.__name__}:{seed}"), t)
