"""Thunar."""

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program
from gui_gym.envs.desktop.xfconf import channel

_TERMINAL_ACTION = """\
<actions><action><icon>lxterminal</icon><name>{name}</name><unique-id>1-1</unique-id>
<command>lxterminal --working-directory=%f</command><patterns>*</patterns><directories/></action></actions>
"""


def _settings(t: Locale) -> dict[str, bytes]:
    preferences = {
        "last-view": "ThunarDetailsView",
        "last-details-view-zoom-level": "THUNAR_ZOOM_LEVEL_25_PERCENT",
        "misc-date-style": "THUNAR_DATE_STYLE_YYYYMMDD",  # "Today" would depend on the clock
        "misc-thumbnail-mode": "THUNAR_THUMBNAIL_MODE_NEVER",
        "misc-volume-management": False,
    }
    action = _TERMINAL_ACTION.format(name=t("Open Terminal Here"))
    return {**channel("thunar", preferences), ".config/Thunar/uca.xml": action.encode()}


PROGRAMS = [
    Program(
        "files",
        _("Files"),
        ["thunar"],
        parts={"thunar": "thunar"},
        icon="folder",
        window_class="Thunar",
        place=1,
        aliases=["file manager", "nautilus", "文件"],
        settings=_settings,
        entry="thunar.desktop",
        opens=["inode/directory"],
        translation="share/locale/zh_CN/LC_MESSAGES/thunar.mo",
    )
]
