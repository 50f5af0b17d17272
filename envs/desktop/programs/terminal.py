"""LXTerminal, with bash."""

from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program

_SETTINGS = b"""\
[general]
fontname=DejaVu Sans Mono 11
bgcolor=rgb(30,34,42)
fgcolor=rgb(230,230,230)
color_preset=Tango
cursorblinks=false
disableconfirm=true
"""
_BASHRC = rb"""PS1='\[\e]0;\w\a\e[1;92m\]user@desktop\[\e[0m\]:\[\e[1;96m\]\w\[\e[0m\]\$ '
PROMPT_COMMAND='history -a'
"""

PROGRAMS = [
    Program(
        "terminal",
        _("Terminal"),
        ["lxterminal"],
        parts={name: name for name in ("lxterminal", "less", "nano", "unzip", "zip")} | {"ps": "procps"},
        icon="lxterminal",
        window_class="Lxterminal",
        place=3,
        is_hurried=False,  # `sleep` and `date` must be right
        aliases=["shell", "bash", "console", "gnome-terminal", "命令行"],
        settings=lambda t: {".config/lxterminal/lxterminal.conf": _SETTINGS, ".bashrc": _BASHRC},
        translation="share/locale/zh_CN/LC_MESSAGES/lxterminal.mo",
    )
]
