"""Mousepad."""

from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program

_SETTINGS = b"""\
[org/xfce/mousepad/preferences/file]
session-restore='never'
[org/xfce/mousepad/preferences/view]
use-default-monospace-font=false
font-name='DejaVu Sans Mono 11'
word-wrap=true
"""

PROGRAMS = [
    Program(
        "editor",
        _("Text Editor"),
        ["mousepad"],
        parts={"mousepad": "mousepad"},
        icon="org.xfce.mousepad",
        window_class="Mousepad",
        place=2,
        aliases=["notepad", "gedit", "记事本"],
        settings=lambda t: {".config/glib-2.0/settings/keyfile": _SETTINGS},
        entry="org.xfce.mousepad.desktop",
        opens=["text/plain", "text/markdown", "text/x-log", "application/json", "application/x-shellscript"],
        translation="share/locale/zh_CN/LC_MESSAGES/mousepad.mo",
    )
]
