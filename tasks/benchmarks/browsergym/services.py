"""What the driver borrows from the web env. These run in our own process, when it asks."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.web.page_stage import web_url


def elements_script() -> str:
    """An expression for the part of the web env's page script that only reads the page."""
    folder = files("gui_gym.envs.shared.browser") / "scripts"
    parts = (
        (folder / f"{name}.js").read_text(encoding="utf-8") for name in ("base", "reach", "elements", "seen")
    )
    return "window[Symbol.for('gui-gym')] ?? (() => {\n'use strict';\n" + "\n".join(parts) + _ENDING


_ENDING = "\ntrackDeclaredRoots(document);\nreturn gym;\n})()"

SERVICES: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (elements_script, find_browser, web_url)
}
