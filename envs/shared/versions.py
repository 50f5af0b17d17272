"""What a score may depend on, besides its settings."""

import platform
from importlib.metadata import version

from gui_gym.core.env import GuiEnv
from gui_gym.envs.shared.browser.fonts import font_versions


def machine_versions(gui: GuiEnv) -> dict[str, str]:
    """Of this machine, and of the programs for an env's tasks. It raises if one of those is missing."""
    versions = {name: version(name) for name in ("gui-gym", "gymnasium")}
    versions |= {"python": platform.python_version(), "system": platform.platform(), "fonts": font_versions()}
    for task in gui.tasks:
        task.require()
        versions |= gui.backend.versions(task)
    return versions
