"""What the desktop needs from the machine. Each part has the Debian packages that provide it."""

import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from gui_gym.core.errors import SetupError
from gui_gym.core.locale import Locale
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH
from gui_gym.envs.desktop.program import Program, all_programs

# A program's name, or a pattern for a file under /usr.
BASE = {
    **{"Xvfb": "xvfb", "jwm": "jwm", "dbus-daemon": "dbus-daemon", "python3": "python3"},
    "lib/*/faketime/libfaketimeMT.so.1": "libfaketime",
    "share/icons/Adwaita/index.theme": "adwaita-icon-theme",
    "lib/*/gdk-pixbuf-2.0/*/loaders/libpixbufloader?svg.so": "librsvg2-common",
    "share/fonts/*/DejaVuSansMono.ttf share/fonts/*/*/DejaVuSansMono.ttf": "fonts-dejavu-core",
}


def missing(parts: Mapping[str, str]) -> list[str]:
    """The packages of those parts that this machine lacks."""
    return sorted({package for part, package in parts.items() if not _is_here(part)})


def require_desktop() -> None:
    if sys.platform != "linux":
        raise SetupError(
            "GUI/Desktop-v0 needs Linux: it runs real Linux programs. Use WSL 2, a container or a Linux "
            "machine. The other envs and their tasks run here."
        )
    if lacking := missing(BASE):
        raise SetupError(f"The desktop needs {', '.join(lacking)}. Run `gui-gym setup`.")


def require_programs(needs: Iterable[object], t: Locale) -> None:
    """The bundled programs among them must be whole, and speak the language."""
    for program in (program for program in all_programs() if program.command[0] in needs):
        require_program(program, t)


def require_program(program: Program, t: Locale) -> None:
    if lacking := missing(program.parts):
        setup = f"gui-gym setup --apps {program.name}" if program.is_on_request else "gui-gym setup"
        raise SetupError(f"{program.title} needs {', '.join(lacking)}. Run `{setup}`, or choose other tasks.")
    if t.code == "zh" and program.translation and not _is_here(program.translation):
        raise SetupError(
            f"{program.title} has no Chinese here: /usr/{program.translation} is missing. Slim images "
            "leave translations out: remove that rule from /etc/dpkg/dpkg.cfg.d and install the program "
            "again."
        )


def _is_here(part: str) -> bool:
    if "/" not in part:
        return bool(shutil.which(part, path=SYSTEM_PATH))
    return any(next(Path("/usr").glob(pattern), None) for pattern in part.split())
