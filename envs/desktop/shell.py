"""The desktop around the programs: window manager, panel, bus, theme and language, as files and variables."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path, PurePosixPath

import jinja2

from gui_gym.core.backend import Element
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.program import SERVER_SCRIPT, Program, left_out
from gui_gym.envs.desktop.sandbox import Entry, Stamped
from gui_gym.envs.shared.servers.clock import mended_library

FOLDER = ".config/desktop"
# Only a hard world has these.
NOTICE_SCRIPT, DATED_BASH = f"{FOLDER}/notice.py", f"{FOLDER}/bash"
PANEL_HEIGHT, _PANEL_BORDER = 36, 1
# GTK also times it on the fast clock, where it must still outlast a busy machine's pauses.
DOUBLE_CLICK_SECONDS = 0.8
# Programs redraw toolbars and status bars on timers, which a step has to wait for. So their clocks run fast.
CLOCK_RATE = 10

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("settings")),
    autoescape=jinja2.select_autoescape(["xml"]),
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
_PLACES = {
    "jwm.xml": f"{FOLDER}/jwm.xml",
    "bus.xml": f"{FOLDER}/bus.xml",
    "gtk.ini": ".config/gtk-3.0/settings.ini",
    "mimeapps.ini": ".config/mimeapps.list",
    "fonts.xml": ".config/fontconfig/fonts.conf",
    "folders.ini": ".config/user-dirs.dirs",
    "xfconf.ini": f"{FOLDER}/org.xfce.Xfconf.service",
}


def home_entries(programs: Sequence[Program], t: Locale, home: str) -> dict[str, Entry]:
    values = {"programs": programs, "t": t, "own": f"{home}/{FOLDER}"}
    values |= {"hidden_fonts": sorted({glob for program in left_out(programs) for glob in program.fonts})}
    values |= {"panel_height": PANEL_HEIGHT, "double_click": round(DOUBLE_CLICK_SECONDS * 1000)}
    entries: dict[str, Entry] = {
        place: _TEMPLATES.get_template(name).render(values).encode() for name, place in _PLACES.items()
    }
    # The C library's own locale under a language's name: translations need no more, and none is compiled.
    entries[f"{FOLDER}/{_language(t)}"] = PurePosixPath("/usr/lib/locale/C.utf8")
    entries.update(launchers(programs, are_dated=t.is_hard))
    if t.is_hard:
        entries[f"{FOLDER}/libfaketime.so"] = mended_library()
        entries[DATED_BASH] = _launcher("/bin/bash", is_hurried=False, is_dated=True)
        entries[NOTICE_SCRIPT] = Path(__file__).with_name("notice.py").read_bytes()
    for program in programs:
        if program.launch and program.entry:
            entry = _TEMPLATES.get_template("entry.ini").render(program=program, t=t)
            entries[f".local/share/applications/{program.entry}"] = entry.encode()
        if SERVER_SCRIPT in program.launch:
            entries[SERVER_SCRIPT] = Path(__file__).with_name("loopback.py").read_bytes()
    for settings in {program.settings: None for program in programs}:
        entries.update(settings(t))
    return entries


def launchers(programs: Sequence[Program], are_dated: bool = False) -> dict[str, Stamped]:
    return {
        f"{FOLDER}/bin/{name}": _launcher(
            each.launch or f"/usr/bin/{name}",
            each.is_hurried,
            each.is_dated or (are_dated and not each.needs_real_time),
        )
        for each in programs
        for name in each.executables
    }


def episode_entries(programs: Sequence[Program], home: Home, moment: float, t: Locale) -> dict[str, Entry]:
    """The files of programs that depend on the task: their profiles, and the time that it starts at."""
    entries: dict[str, Entry] = {}
    for program in programs:
        if profile := program.profile:
            entries.update(profile.write(home.profiles.get(program.name) or profile.model()))
    if t.is_hard or any(program.is_dated for program in programs):
        entries[f"{FOLDER}/clock"] = b"%+d" % (moment - time.time())
    return entries


def bookmarks(home: str, folders: Sequence[str]) -> dict[str, Entry]:
    """The file manager and the file choosers list these at the side."""
    shown = [PurePosixPath(home, folder).as_uri() for folder in sorted(folders) if not folder.startswith(".")]
    return {".config/gtk-3.0/bookmarks": "\n".join(shown).encode()}


def variables(t: Locale, home: str, shared: str, display: str) -> dict[str, str]:
    bus = f"unix:path={shared}/bus"
    return {
        **{"DISPLAY": display, "XAUTHORITY": f"{shared}/authority", "TZ": "UTC"},
        **{"LANG": _language(t), "LOCPATH": f"{home}/{FOLDER}", "PATH": f"{home}/{FOLDER}/bin:{SYSTEM_PATH}"},
        **{
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "AT_SPI_BUS_ADDRESS": bus,
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        },
        # The same desktop, whatever else this machine has installed.
        **{"GSETTINGS_BACKEND": "keyfile", "GIO_USE_VFS": "local", "GIO_USE_VOLUME_MONITOR": "unix"},
        **{"GTK_IM_MODULE": "gtk-im-context-simple", "SAL_USE_VCLPLUGIN": "gtk3"},
        # Overlay scrollbars fade by the clock, and GTK tries OpenGL at each start.
        **{"GTK_OVERLAY_SCROLLING": "0", "GDK_GL": "disable"},
    }


def panel_buttons(programs: Sequence[Program], t: Locale, size: Size) -> list[Element]:
    """The window manager does not speak AT-SPI. Its buttons are squares, from the bottom left."""
    width, top = (PANEL_HEIGHT - 2 * _PANEL_BORDER) / size[0], 1 - PANEL_HEIGHT / size[1]
    return [
        Element("button", t(program.title), (index * width, top, (index + 1) * width, 1))
        for index, program in enumerate(programs)
        if (index + 1) * width <= 1
    ]


@cache
def _launcher(launch: str, is_hurried: bool, is_dated: bool) -> Stamped:
    """It is ahead of the program on PATH, so the clock is the same whoever starts it."""
    offset = f'"$(cat "$HOME/{FOLDER}/clock")"' if is_dated else "+0"
    script = _TEMPLATES.get_template("launcher.txt").render(
        launch=launch, offset=offset, rate=CLOCK_RATE if is_hurried else 1, is_dated=is_dated, folder=FOLDER
    )
    return Stamped(script.encode(), 0o755)


def _language(t: Locale) -> str:
    return t(_("en_US.UTF-8", "setting: LANG of the desktop's programs"))
