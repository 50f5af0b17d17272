"""Decode what `screencap` sends. What is not a whole picture raises `ValueError`."""

import io
import re
import struct

import numpy as np
from PIL import Image

from gui_gym.core.letterbox import MAX_SIDE
from gui_gym.core.spaces import Frame

_HEADER = struct.Struct("<III")
_HEADER_SIZES = (12, 16)  # Android 8.1 added the colour space
_RGBA, _RGBX, _LAST_FORMAT = 1, 2, 0xFF
_PNG, _PNG_END = b"\x89PNG\r\n\x1a\n", b"IEND\xaeB`\x82"
# A raw width never has a third byte, so a line of text cannot be taken for a header.
_WARNINGS = re.compile(rb"(?:[\t -~]{4,}\r?\n)*")


class OtherFormat(ValueError):
    """The pixels are whole, but not RGBA. Ask for a PNG."""


def decode(data: bytes) -> Frame:
    """Raw pixels or a PNG, also after the lines of a warning."""
    warnings = _WARNINGS.match(data)
    data = data[warnings.end() if warnings else 0 :]
    return _png(data) if data.startswith(_PNG) else _raw(data)


def _raw(data: bytes) -> Frame:
    if len(data) < _HEADER.size:
        raise ValueError(f"it has {len(data)} bytes")
    width, height, pixel_format = _HEADER.unpack_from(data)
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE and pixel_format <= _LAST_FORMAT):
        raise ValueError("it is no picture")
    if pixel_format not in (_RGBA, _RGBX):
        raise OtherFormat(f"its pixel format is {pixel_format}")
    if (header := len(data) - width * height * 4) not in _HEADER_SIZES:
        raise ValueError(f"it has {len(data):,} bytes, which is not a frame of {width}x{height}")
    return np.frombuffer(data, np.uint8, offset=header).reshape(height, width, 4)[:, :, :3]


def _png(data: bytes) -> Frame:
    if not data.endswith(_PNG_END):
        raise ValueError("its PNG is cut off")
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) > MAX_SIDE:
                raise ValueError("it is no picture")
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise ValueError("its PNG is damaged") from error
