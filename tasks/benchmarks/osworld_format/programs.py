"""The programs of the VM that tasks were written for, under the names and paths that they have there."""

import mimetypes
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gui_gym.core.locale import Locale
from gui_gym.envs.desktop import shell
from gui_gym.envs.desktop.bubblewrap import SYSTEM_PATH, is_shown
from gui_gym.envs.desktop.program import Program, all_programs
from gui_gym.envs.desktop.programs import chromium
from gui_gym.envs.desktop.sandbox import HOME, Entry, Stamped

TOOLS = "/opt/guest"
GUEST_SERVER = f"{TOOLS}/server.py"
PATH = f"{TOOLS}/bin:{SYSTEM_PATH}:{HOME}/.local/bin"
CHROME_PORT = 1337

# What the VM has, and what takes its place here.
ALIASES = {
    **dict.fromkeys(("google-chrome", "google-chrome-stable"), "chromium"),
    **{"nautilus": "thunar", "gedit": "mousepad", "gnome-terminal": "lxterminal", "eog": "ristretto"},
}
TITLES = {"Google Chrome": "Chromium"}

_CHROME = f"{TOOLS}/browser/chrome"
_ICONS = "/usr/share/icons/hicolor/scalable/apps"
_AUDACITY = b"""\
PrefsVersion=1.1.1r1
[Directories]
TempDir=/home/user/.cache/audacity
[GUI]
ShowSplashScreen=0
[Version]
Major=3
Minor=2
Micro=4
[Window]
Maximized=1
"""
_VLC = b"""\
[qt]
qt-privacy-ask=0
[lua]
http-password=password
[core]
extraintf=http
aout=adummy
"""
_FOLDERS = ("Desktop", "Documents", "Downloads", "Music", "Pictures", "Videos")
_PLACES = {name.upper().replace("DOWNLOADS", "DOWNLOAD"): name for name in _FOLDERS}


def _other(
    name: str, title: str, window_class: str, options: str, files: Mapping[str, Entry] = {}
) -> Program:
    return Program(
        name,
        title,
        [name],
        parts={name: name},
        icon=name,
        window_class=window_class,
        place=20,
        settings=lambda t: files,
        # Blender would take the first Python on the path for its own.
        launch=f"env PATH={SYSTEM_PATH} {name} {options}",
    )


_OTHERS = (
    _other("audacity", "Audacity", "Audacity", "", {".config/audacity/audacity.cfg": _AUDACITY}),
    replace(_other("blender", "Blender", "Blender", ""), icon=f"{_ICONS}/blender.svg"),
    _other("code", "Visual Studio Code", "Code", "--no-sandbox --disable-gpu --password-store=basic"),
    _other("kdenlive", "Kdenlive", "kdenlive", ""),
    _other("vlc", "VLC media player", "vlc", "", {".config/vlc/vlcrc": _VLC}),
)


def installed_programs() -> tuple[Program, ...]:
    """All on the real clock, and with the profiles that they write for themselves."""
    return tuple(_as_in_vm(program) for program in (*all_programs(), *_OTHERS) if program.is_installed)


def has_window(name: str) -> bool:
    return any(ALIASES.get(name, name) in program.executables for program in (*all_programs(), *_OTHERS))


def opener_of(path: str) -> Sequence[str]:
    """The command that opens a file of this kind."""
    kind = mimetypes.guess_type(path)[0] or ("text/plain" if Path(path).suffix else "inode/directory")
    if kind.startswith(("audio/", "video/")):
        return ["vlc"]
    return next((program.command for program in all_programs() if kind in program.opens), ["mousepad"])


def write_tools(folder: Path, python: str, programs: tuple[Program, ...]) -> dict[str, str]:
    """Fill a folder with the commands that tasks call. Returns the mounts, which a policy cannot change."""
    commands = {name: _script(f"{shlex.quote(python)} -s") for name in ("python", "python3")}
    commands |= {Path(place).name: entry.content for place, entry in shell.launchers(programs).items()}
    files = {f"guest/bin/{name}": content for name, content in commands.items()}
    files |= {f"snap/bin/{name}": content for name, content in commands.items()}
    files["guest/server.py"] = Path(__file__).with_name("guest_server.py").read_bytes()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in folder.rglob("*"):
        path.chmod(0o755)
    return {str(folder / "guest"): TOOLS, str(folder / "snap"): "/snap", **_as_chrome(folder / "guest")}


def home_entries() -> dict[str, Entry]:
    places = "".join(f'XDG_{key}_DIR="$HOME/{name}"\n' for key, name in _PLACES.items())
    entries: dict[str, Entry] = {**dict.fromkeys(_FOLDERS), ".config/user-dirs.dirs": places.encode()}
    entries[f"{shell.FOLDER}/bin/python"] = Stamped(_script(f"{TOOLS}/bin/python"), 0o755)
    entries[".profile"] = b'PATH="$HOME/.local/bin:$PATH"\n'  # as Ubuntu's has
    entries[".local/bin/kdenlive"] = Stamped(_script(f"{TOOLS}/bin/kdenlive"), 0o755)
    return entries


def is_installed(name: str) -> bool:
    """A link to a file outside /usr would lead nowhere in the sandbox."""
    found = shutil.which(ALIASES.get(name, name), path=SYSTEM_PATH)
    return found is not None and is_shown(Path(found).resolve())


def _as_chrome(tools: Path) -> dict[str, str]:
    """Tasks end it with `pkill chrome`, and it takes its name from its file, whatever link it starts by."""
    executable, own = Path(chromium.EXECUTABLE), tools / Path(_CHROME).relative_to(TOOLS)
    if not executable.is_file():
        return {}
    own.parent.mkdir()
    own.parent.chmod(0o755)
    own.touch()
    for part in executable.parent.iterdir():
        (own.parent / part.name).symlink_to(part)
    return {str(executable): _CHROME}


def _as_in_vm(program: Program) -> Program:
    name = program.command[0]
    others = (*program.other_executables, *(alias for alias, ours in ALIASES.items() if ours == name))
    program = replace(program, is_hurried=False, is_dated=False, profile=None, writes_within=0)
    if name == "chromium":
        own = [f"--user-data-dir={HOME}/.config/google-chrome", f"--remote-debugging-port={CHROME_PORT}"]
        launch = shlex.join(["env", "ACCESSIBILITY_ENABLED=1", _CHROME, *chromium.OPTIONS, *own])
        return replace(program, launch=launch, other_executables=others)
    if name == "thunderbird":  # tasks bring their own profile
        return replace(program, launch="", settings=lambda t: {})
    if name == "gimp":
        return replace(program, settings=_saving_sessions(program.settings))
    if name in ALIASES.values():
        return replace(program, launch=f"/usr/bin/{name}", other_executables=others, is_maximized=False)
    return program


def _saving_sessions(
    settings: Callable[[Locale], Mapping[str, Entry]],
) -> Callable[[Locale], dict[str, Entry]]:
    """Some metrics read the layout that GIMP saves as it quits."""
    return lambda t: {
        path: entry.replace(b"(save-session-info no)\n", b"") if isinstance(entry, bytes) else entry
        for path, entry in settings(t).items()
    }


def _script(command: str) -> bytes:
    return f'#!/bin/sh\nexec {command} "$@"\n'.encode()
