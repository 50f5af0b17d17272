"""Pictures from drawings. It paints what ours hold: fills, round strokes and fades from top to bottom."""

import io
from functools import lru_cache
from random import Random
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from gui_gym.envs.desktop.files.drawings import Drawing, Shape
from gui_gym.envs.shared.drawing.canvas import path_mask
from gui_gym.tasks.apps.files.scenes import SCENES
from gui_gym.tasks.real_apps.artwork.markup import Badge, drawing

# What each scene shows, as a person would say it.
SUBJECTS = {
    **{"beach": "the beach", "mountains": "the mountains", "city": "the city at night", "dog": "the dog"},
    **{"lighthouse": "the lighthouse", "balloons": "the balloons", "cat": "the cat", "cake": "the cake"},
}
SCENE_WIDTH = 400

_FINE = 4  # a logo is painted this much larger, since it is what an export is compared with


def painted(source: Drawing) -> Image.Image:
    canvas = Image.new("RGBa", (round(source.page["width"]), round(source.page["height"])))
    for shape in source.shapes.values():
        _paint(canvas, shape, "fill", 0)
        _paint(canvas, shape, "stroke", shape.look.get("stroke-width"))
    return canvas.convert("RGBA")


@lru_cache(maxsize=16)
def photo(scene: str, variant: int, width: int) -> Image.Image:
    """Four by three."""
    body = f'<g transform="scale({width / SCENE_WIDTH})">{SCENES[scene](Random(variant), variant)}</g>'
    return painted(drawing((width, width * 3 // 4), body)).convert("RGB")


@lru_cache(maxsize=16)
def logo(badge: Badge, size: int) -> Image.Image:
    """With nothing behind it."""
    fine = size * _FINE
    return painted(drawing((fine, fine), badge.at(0, 0, fine))).reduce(_FINE)


def write(
    image: Image.Image, at: tuple[float, float], text: str, size: int, color: str, anchor: str = "lm"
) -> Any:
    """Returns the box of its ink. Pillow's own font is the same on every machine."""
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    pen.text(at, text, color, font, anchor)
    return pen.textbbox(at, text, font, anchor)


def encoded(image: Image.Image, path: str) -> bytes:
    saved = io.BytesIO()
    if path.endswith(".jpg"):
        image.save(saved, "JPEG", quality=92, subsampling=0)
    else:
        image.save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def _paint(canvas: Image.Image, shape: Shape, part: str, width: Any) -> None:
    look: Any = shape.look
    if part not in look:
        return
    (left, top), mask = path_mask([list(outline) for outline in shape.outlines], width)
    if (opacity := look[f"{part}-opacity"]) != 100:
        mask = mask.point([round(level * opacity / 100) for level in range(256)])
    is_fade = isinstance(look[part], tuple)
    colors = [(*bytes.fromhex(stop[1]), 255) for stop in (look[part][1:] if is_fade else [(0, look[part])])]
    source: Any = colors[0]
    if is_fade:
        source = Image.new("RGBa", (1, 256), colors[0])
        source.paste(colors[-1], mask=Image.linear_gradient("L").crop((0, 0, 1, 256)))
        source = source.resize((1, mask.height)).resize(mask.size, Image.Resampling.NEAREST)
    canvas.paste(source, (int(left), int(top)), mask)
