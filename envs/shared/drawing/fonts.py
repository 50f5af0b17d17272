"""Typefaces, and the masks of texts in them."""

import contextlib
import re
from functools import cache, lru_cache
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from gui_gym.core.errors import SetupError
from gui_gym.core.locale import Locale

# Files of Linux, macOS and Windows, which Pillow finds by name.
_LATIN = {
    "plain": ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf"),
    "round": ("Roboto-Regular.ttf", "Verdana.ttf", "segoeui.ttf", "DejaVuSans.ttf"),
    "bold": ("LiberationSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "DejaVuSans-Bold.ttf"),
    "serif": ("LiberationSerif-Bold.ttf", "Times New Roman Bold.ttf", "timesbd.ttf", "DejaVuSerif-Bold.ttf"),
    "mono": ("LiberationMono-Bold.ttf", "Courier New Bold.ttf", "courbd.ttf", "DejaVuSansMono-Bold.ttf"),
}
_CHINESE = ("NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "Hiragino Sans GB.ttc", "msyh.ttc")
_CHINESE_BOLD = ("NotoSansCJK-Bold.ttc", "msyhbd.ttc", *_CHINESE)
_NOTO_SIMPLIFIED = 2  # the face's place in Noto's collections

_WIDE = "\u2e80-\uffef"
_NEEDS_CHINESE = re.compile(f"[{_WIDE}]")
# A line may break between words and between Chinese characters, but not before punctuation.
_UNBREAKABLE = re.compile(f"[“（]?(?:[{_WIDE}]|[^\\s“{_WIDE}]+)[，。、：；）”]*\\s*")


@cache
def _file(names: tuple[str, ...]) -> Any:
    for name in names:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name).path
    lacking = "Chinese font, so Chinese would show as empty boxes" if _CHINESE[0] in names else "font"
    raise SetupError(f"This machine has no {lacking}. Run `gui-gym setup`, or install one of {names}.")


@lru_cache(maxsize=256)
def _font(face: str, size: int, is_chinese: bool) -> ImageFont.FreeTypeFont:
    chinese = _CHINESE if face in ("plain", "round") else _CHINESE_BOLD
    path = _file(chinese if is_chinese else _LATIN[face])
    index = _NOTO_SIMPLIFIED if "NotoSansCJK" in str(path) else 0
    return ImageFont.truetype(path, size, index, layout_engine=ImageFont.Layout.BASIC)


def require_fonts(t: Locale) -> None:
    for face in _LATIN:
        _font(face, 14, False)
        _font(face, 14, bool(_NEEDS_CHINESE.search(t.letters())))


@lru_cache(maxsize=8192)
def lettering(text: str, size: int, face: str) -> Image.Image:
    """A mask as wide as the text advances, with the capitals in the middle of its height."""
    font = _font(face, size, bool(_NEEDS_CHINESE.search(text)))
    half = round(size * 0.7)
    mask = Image.new("L", (max(round(font.getlength(text)), 1), 2 * half))
    ImageDraw.Draw(mask).text((0, half + round(size * 0.36)), text, 255, font, anchor="ls")
    return mask


def wrapped(text: str, size: int, face: str, width: float) -> list[list[Image.Image]]:
    """The masks of each line's words."""
    lines: list[list[Image.Image]] = []
    room = 0.0
    for word in _UNBREAKABLE.findall(text):
        mask = lettering(word, size, face)
        if mask.width > room:
            lines.append([])
            room = width
        lines[-1].append(mask)
        room -= mask.width
    return lines
