"""Ristretto."""

from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program
from gui_gym.envs.desktop.xfconf import channel

_SETTINGS = {"errors/missing-thumbnailer": False, "window/thumbnails/show": False}

PROGRAMS = [
    Program(
        "images",
        _("Image Viewer"),
        ["ristretto"],
        parts={"ristretto": "ristretto"},
        icon="org.xfce.ristretto",
        window_class="Ristretto",
        place=7,
        aliases=["viewer", "photos", "pictures", "图片查看器"],
        settings=lambda t: channel("ristretto", _SETTINGS),
        entry="org.xfce.ristretto.desktop",
        opens=["image/png", "image/jpeg", "image/gif"],
        translation="share/locale/zh_CN/LC_MESSAGES/ristretto.mo",
    )
]
