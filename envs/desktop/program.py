"""What the desktop needs to know of a program. Each file in `programs/` describes one, or a suite."""

import pkgutil
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib import import_module

from gui_gym.core.locale import Locale
from gui_gym.envs.desktop import programs
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH
from gui_gym.envs.desktop.sandbox import Entry


@dataclass(frozen=True)
class Program:
    """`name` is what OPEN and a task's `start` call it. OPEN also takes its titles and `aliases`.

    `settings` gives files for the home that leave it with no first-run dialog, blinking or clock.
    `parts` maps each program or file under /usr that it needs to its package. `translation` is its Chinese.
    `entry` is its file in /usr/share/applications, and `opens` has the media types that it is given.
    `is_hurried` runs its clock fast. `is_on_request` keeps it out of a plain `gui-gym setup`.
    """

    name: str
    titles: tuple[str, str]
    command: Sequence[str]
    _: KW_ONLY
    parts: Mapping[str, str]
    icon: str
    window_class: str
    place: int
    aliases: Sequence[str] = ()
    settings: Callable[[Locale], Mapping[str, Entry]] = lambda t: {}
    entry: str = ""
    opens: Sequence[str] = ()
    is_maximized: bool = True
    is_hurried: bool = True
    other_executables: Sequence[str] = ()
    translation: str = ""
    is_on_request: bool = False

    @property
    def is_installed(self) -> bool:
        return bool(shutil.which(self.command[0], path=SYSTEM_PATH))

    @property
    def executables(self) -> tuple[str, ...]:
        return self.command[0], *self.other_executables

    def is_called(self, name: str) -> bool:
        names = (self.name, *self.titles, *self.executables, *self.aliases)
        return _folded(name) in map(_folded, names)


@cache
def all_programs() -> list[Program]:
    """In the panel's order."""
    modules = (
        import_module(f"{programs.__name__}.{m.name}") for m in pkgutil.iter_modules(programs.__path__)
    )
    return sorted((program for module in modules for program in module.PROGRAMS), key=lambda p: p.place)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
