"""Raster images. A home compares them by their bytes, and decodes one only when a checkpoint asks."""

import io
import warnings
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image, ImageOps

MAX_PIXELS = 4096 * 2048

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MAX_SCANS = 100  # each one of a progressive JPEG is a pass over the whole image
_START_OF_SCAN = b"\xff\xda"


@dataclass(frozen=True)
class Picture:
    """`format` is what the bytes are, whatever the name says. `image` is RGBA, turned as viewers show it."""

    format: str = ""
    image: Image.Image = field(default_factory=lambda: Image.new("RGBA", (0, 0)))


@lru_cache(maxsize=8)
def read(data: bytes) -> Picture:
    """An empty one for what is broken or past a limit."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our limit is lower
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        kind = image.format or ""
        has_many_scans = kind == "JPEG" and data.count(_START_OF_SCAN) > _MAX_SCANS
        if has_many_scans or image.width * image.height > MAX_PIXELS:
            return Picture()
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of gray, which Pillow would clip
            image = image.point(lambda level: level / 257)
        return Picture(kind, image.convert("RGBA"))
    except Exception:  # whatever Pillow raises over a broken file, the file is the policy's doing
        return Picture()
