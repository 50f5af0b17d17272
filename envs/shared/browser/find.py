"""Find the browser on this machine."""

import os
import shutil
import sys
from pathlib import Path

from gui_gym.core.errors import SetupError

BROWSER_SETTING = "GUI_GYM_BROWSER"

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_FULL_BROWSERS = ("chromium", "google-chrome")


def find_browser() -> str:
    """The browser to run: the setting, then Playwright's headless shell, then PATH."""
    if chosen := os.environ.get(BROWSER_SETTING):
        if found := shutil.which(chosen):
            return found
        raise SetupError(f"{BROWSER_SETTING} is {chosen!r}, which is not a program. Correct it or unset it.")
    for candidate in (*_playwright_shells(), *_SHELLS, *_FULL_BROWSERS):
        if found := shutil.which(candidate):
            return found
    raise SetupError(f"Chromium was not found. Run `gui-gym setup`, or set {BROWSER_SETTING} to its path.")


def is_headless_shell(browser: str) -> bool:
    return Path(browser).stem in _SHELLS


def _playwright_shells() -> list[str]:
    caches = {
        "darwin": Path.home() / "Library/Caches",
        "win32": Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"),
    }
    cache_root = caches.get(sys.platform, Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"))
    root = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or cache_root / "ms-playwright")
    programs = root.glob("chromium_headless_shell-*/*/*headless?shell*")
    return sorted((str(path) for path in programs if path.stem in _SHELLS), reverse=True)
