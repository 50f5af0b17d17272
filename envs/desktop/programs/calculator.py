"""galculator."""

from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program

PROGRAMS = [
    Program(
        "calculator",
        _("Calculator"),
        ["galculator"],
        parts={"galculator": "galculator"},
        icon="galculator",
        window_class="Galculator",
        place=8,
        is_maximized=False,
        translation="share/locale/zh_CN/LC_MESSAGES/galculator.mo",
    )
]
