"""What the desktop needs to know of a program. Each file in `programs/` describes one, or a suite."""

import pkgutil
import shlex
import shutil
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from gui_gym.core.locale import Locale
from gui_gym.core.translations import spellings
from gui_gym.envs.desktop import programs
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH
from gui_gym.envs.desktop.files.profiles import Profile
from gui_gym.envs.desktop.sandbox import PYTHON, Entry

SERVER_SCRIPT = ".config/desktop/loopback.py"


@dataclass(frozen=True)
class Program:
    """`name` is what OPEN and a task's `start` call it. OPEN also takes `title`, translated, and `aliases`.

    `settings` gives files for the home that leave it with no first-run dialog, blinking or clock.
    `parts` maps each program or file under /usr that it needs to its package. `translation` is its Chinese.
    `entry` is its file in /usr/share/applications, and `opens` has the media types that it is given.
    `is_hurried` runs its clock fast. `is_on_request` keeps it out of a plain `gui-gym setup`, and off the
    desktop of a task that does not need it, along with the `fonts` that its packages bring, as globs.
    `launch` is what its launcher runs, if not the program of that name in /usr/bin. `is_dated` starts its
    clock at the task's. `profile` makes what it keeps for itself a part of the state, and `writes_within` is
    how many of our seconds it may take to store a change there. In a hard world every program is dated,
    unless it `needs_real_time`.
    """

    name: str
    title: str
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
    fonts: Sequence[str] = ()
    launch: str = ""
    is_dated: bool = False
    needs_real_time: bool = False
    profile: Profile | None = None
    writes_within: float = 0

    @property
    def is_installed(self) -> bool:
        return bool(shutil.which(self.command[0], path=SYSTEM_PATH))

    @property
    def executables(self) -> tuple[str, ...]:
        return self.command[0], *self.other_executables

    def is_called(self, name: str) -> bool:
        names = (self.name, *spellings(self.title), *self.executables, *self.aliases)
        return _folded(name) in map(_folded, names)


@cache
def all_programs() -> list[Program]:
    """In the panel's order."""
    modules = (
        import_module(f"{programs.__name__}.{m.name}") for m in pkgutil.iter_modules(programs.__path__)
    )
    return sorted((program for module in modules for program in module.PROGRAMS), key=lambda p: p.place)


def programs_for(needs: Container[object] | None) -> tuple[Program, ...]:
    """Those on the desktop of a task with these needs. None is for free play, which has all."""
    return tuple(
        program
        for program in all_programs()
        if program.is_installed
        and (not program.is_on_request or needs is None or program.command[0] in needs)
    )


def left_out(programs: Sequence[Program]) -> list[Program]:
    """Those on request that a desktop with these programs must show no trace of."""
    names = {program.name for program in programs}
    return [program for program in all_programs() if program.is_on_request and program.name not in names]


def hidden_files(programs: Sequence[Program]) -> list[str]:
    """Through these, a menu such as "Open With" or a link would find a program that is left out."""
    paths = [
        path
        for program in left_out(programs)
        for path in (
            Path("/usr/share/applications", program.entry),
            *(Path("/usr/bin", name) for name in program.executables),
        )
    ]
    return sorted({str(path.resolve()) for path in paths if path.is_file()})


def harmless_changes(programs: Sequence[Program]) -> tuple[str, ...]:
    profiles = {program.name: program.profile for program in programs if program.profile}
    return tuple(
        f"profiles[{name}].{each}" for name, profile in profiles.items() for each in profile.harmless
    )


def with_server(kind: str, folder: str, *command: str) -> str:
    """A `launch` that runs the command beside a server of `loopback.py`, whose folder is in the home."""
    words = [PYTHON, "-I", "-S", f"~/{SERVER_SCRIPT}", kind, f"~/{folder}", *command]
    return " ".join(f"~/{shlex.quote(word[2:])}" if word[:2] == "~/" else shlex.quote(word) for word in words)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
