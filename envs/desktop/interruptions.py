"""What gets in the way in a hard world: the system's notices, and LibreOffice's questions."""

from collections.abc import Callable, Iterator
from random import Random

from gui_gym.core import constructors as actions
from gui_gym.core.action import ActionDict
from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.desktop.desktop import Desktop
from gui_gym.envs.desktop.sandbox import PYTHON
from gui_gym.envs.desktop.shell import NOTICE_SCRIPT

STEPS_OWED = 2  # for each notice: an action that it swallows, and one that closes it

_RATE, _MOST = 0.15, 3
# A title, a text and a button.
_NOTICES = (
    (
        _("Software Updates"),
        _("Updates are ready. They will be installed when you next shut down."),
        _("Remind Me Later"),
    ),
    (
        _("Backup"),
        _("The backup drive is not connected. The next attempt is tonight."),
        _("Dismiss"),
    ),
    (
        _("Account"),
        _("Your password expires in 12 days."),
        _("Not Now"),
    ),
)
# By a window's title, the key that closes it and lets the work go on.
_KEYS = {
    **{title: "escape" for title, *_rest in _NOTICES},
    _("Confirm File Format", "LibreOffice's title"): "enter",
    _("Document in Use", "LibreOffice's title"): "alt+o",
}


class Notices:
    """One may come up whenever another program's window comes to the front, where no menu or edit is open."""

    def __init__(self, desktop: Desktop, t: Locale) -> None:
        self._desktop, self._t, self._rng = desktop, t, Random(f"notices:{t.hard_seed}")
        self._front, self.count = 0, 0

    def maybe_show(self) -> bool:
        front = self._desktop.main_window()
        has_turned, self._front = front not in (0, self._front), front or self._front
        if not has_turned or self.count == _MOST or self._rng.random() >= _RATE:
            return False
        self.count += 1
        words = map(self._t, self._rng.choice(_NOTICES))
        return not self._desktop.launch([PYTHON, "-I", "-S", NOTICE_SCRIPT, *words])


def way_past(title: str, t: Locale) -> ActionDict | None:
    """The action that closes the window with this title, if that is one of those in the way."""
    keys = (key for known, key in _KEYS.items() if t.is_hard and t(known) == title)
    return next(map(actions.key, keys), None)


def past_interruptions(
    solution: Iterator[ActionDict], in_the_way: Callable[[], ActionDict | None]
) -> Iterator[ActionDict]:
    """Each leaves the program as it was, so that no oracle needs to know of them."""
    while (action := in_the_way() or next(solution, None)) is not None:
        yield action
