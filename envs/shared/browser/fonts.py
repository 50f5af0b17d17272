"""The fonts on this machine. Only Linux is asked: other systems ship what we need."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from gui_gym.core.errors import SetupError
from gui_gym.core.locale import Locale

CHINESE = re.compile("[\u4e00-\u9fff]")
CHINESE_FONTS = ":lang=zh-cn"
ICON_FONT = "Material Icons"

_FAMILIES = ("sans", "serif", "monospace", "Arial", "Inter", "Roboto", "emoji", CHINESE_FONTS)


def fonts_matching(pattern: str) -> list[str]:
    """Font families that match a fontconfig pattern."""
    return _listed(pattern, "family[0]")


def font_file(pattern: str) -> Path | None:
    return next(map(Path, _listed(pattern, "file")), None)


def _listed(pattern: str, field: str) -> list[str]:
    if not shutil.which("fc-list"):
        return []
    command = ["fc-list", "-f", f"%{{{field}}}\n", pattern]
    return sorted(set(subprocess.run(command, capture_output=True, encoding="utf-8").stdout.splitlines()))


def font_versions() -> str:
    """The fonts that stand for the families that our screens and most pages name."""
    if not shutil.which("fc-match"):
        return "the system's"
    commands = (["fc-match", "-f", "%{family[0]} %{fontversion}", family] for family in _FAMILIES)
    found = (subprocess.run(command, capture_output=True, encoding="utf-8").stdout for command in commands)
    return ", ".join(sorted(set(found)))


@cache
def has_chinese_font() -> bool:
    return sys.platform != "linux" or bool(fonts_matching(CHINESE_FONTS))


def require_font(t: Locale) -> None:
    """Some font must have this language's letters."""
    if t.code == "zh":
        require_chinese_font()
    elif sys.platform == "linux" and (letters := t.letters()):
        codes = " ".join(f"{ord(letter):x}" for letter in letters)
        if not fonts_matching(f":charset={codes}"):
            raise SetupError(
                f"No font has the letters of {t.code!r}, such as {letters[:5]}, so they would show as empty "
                "boxes. Install fontconfig and a font for that language, such as Noto Sans."
            )


def require_chinese_font() -> None:
    if not has_chinese_font():
        has_chinese_font.cache_clear()  # so that a notebook sees the font once it is installed
        raise SetupError(
            "No Chinese font was found, so Chinese text would show as empty boxes. "
            "Run `gui-gym setup`, or install fontconfig and Noto Sans CJK."
        )
