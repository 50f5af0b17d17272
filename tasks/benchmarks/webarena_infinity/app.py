"""One app's folder in the user's checkout."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gui_gym import BackendError, UsageError
from gui_gym.benchmarks import version_of
from gui_gym.core.errors import describe
from gui_gym.envs.shared.browser.fonts import ICON_FONT, font_file

ICONS_ADDRESS = b"https://fonts.googleapis.com/icon?family=Material+Icons"


@dataclass(frozen=True)
class AppFolder:
    """`digest` changes with its pages and data. `obstacle` says why it cannot run, if so."""

    folder: Path
    icon_font: Path | None
    digest: str
    obstacle: str

    @classmethod
    def at(cls, folder: Path, icon_font: str | None) -> "AppFolder":
        if icon_font and not Path(icon_font).expanduser().is_file():
            raise UsageError(f"icon_font names {icon_font}, which is not a file.")
        index, font, obstacle = folder / "index.html", None, ""
        if missing := [file for file in (index, folder / "server.py") if not file.is_file()]:
            obstacle = f"{missing[0]} is missing."
        elif ICONS_ADDRESS in index.read_bytes():
            font = Path(icon_font).expanduser().resolve() if icon_font else font_file(ICON_FONT)
            obstacle = (not font) * (
                f"Its icons need the {ICON_FONT} font. Run `gui-gym setup`, or name the font's file with "
                "the option icon_font."
            )
        pages = sorted(file for pattern in ("*.html", "js/**/*.js") for file in folder.glob(pattern))
        # Git may have given a checkout Windows' line ends.
        digest = version_of(*(file.read_bytes().replace(b"\r\n", b"\n") for file in pages))
        return cls(folder, font, str(digest), obstacle)


def run_file(file: Path, needed: str) -> dict[str, Any]:
    """The globals of a Python file of the checkout. Unlike an import, it shares and writes nothing."""
    names: dict[str, Any] = {"__name__": file.stem, "__file__": str(file)}
    try:
        exec(compile(file.read_bytes(), file, "exec"), names)
    except Exception as error:
        raise BackendError(f"{file} does not load: {describe(error)}") from error
    if needed not in names:
        raise BackendError(f"{file} defines no {needed}.")
    return names
