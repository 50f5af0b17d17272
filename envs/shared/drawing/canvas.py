"""Smooth shapes, text and icons on an RGB image. Each is a small mask: one large one is slower."""

import colorsys
import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from gui_gym.core.action import Point
from gui_gym.core.spaces import Frame
from gui_gym.envs.shared.drawing.fonts import lettering
from gui_gym.envs.shared.drawing.geometry import Path, Rect
from gui_gym.envs.shared.drawing.icons import icon_mask

Color = tuple[int, int, int]
WHITE, INK = (255, 255, 255), (28, 32, 40)

Pixels = tuple[int, int, int, int]

_LARGE = 8000  # pixels
_FINE = 4  # subpixels a side, where a mask is kept


def hsl(hue: float, saturation: float, lightness: float) -> Color:
    """A colour from its hue in degrees, its saturation and its lightness."""
    red, green, blue = colorsys.hls_to_rgb(hue % 360 / 360, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(own + (new - own) * share) for own, new in zip(color, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=32)  # a panel's is large, and `_rounded_parts` keeps the little that it needs
def rounded_mask(width: int, height: int, radius: int, border: int = 0) -> Image.Image:
    """The mask of a box with round corners. With a `border`, only the outline."""
    mask = Image.new("L", (width, height), 255)
    if (radius := min(radius, width // 2, height // 2)) > 0:
        fine = Image.new("L", (2 * radius * _FINE,) * 2)
        ImageDraw.Draw(fine).ellipse((0, 0, fine.width - 1, fine.height - 1), 255)
        disc = fine.reduce(_FINE)
        for x, y in ((0, 0), (1, 0), (0, 1), (1, 1)):
            quarter = disc.crop((x * radius, y * radius, (x + 1) * radius, (y + 1) * radius))
            mask.paste(quarter, (x * (width - radius), y * (height - radius)))
    if 0 < 2 * border < min(width, height):
        mask.paste(
            0, (border, border), rounded_mask(width - 2 * border, height - 2 * border, radius - border)
        )
    return mask


@lru_cache(maxsize=1024)
def _rounded_parts(
    width: int, height: int, radius: int, border: int
) -> list[tuple[Pixels, Image.Image | None]]:
    """Blending is slow, so a large box is masked only where it has to be."""
    mask, rim = rounded_mask(width, height, radius, border), max(radius, border)
    if width * height < _LARGE or min(width, height) <= 2 * rim:
        return [((0, 0, width, height), mask)]
    parts: list[tuple[Pixels, Image.Image | None]] = []
    ends = [(0, 0, width, rim), (0, height - rim, width, height)]
    parts += [(area, mask.crop(area)) for area in ends if rim]
    sides = [(0, border), (width - border, width)] if border else [(0, width)]
    return [*parts, *(((left, rim, right, height - rim), None) for left, right in sides)]


def turned(mask: Image.Image, angle: float) -> Image.Image:
    return mask.rotate(-angle, Image.Resampling.BILINEAR, expand=True) if angle else mask


class Canvas:
    """An image to draw on. `origin` is the pixel of the image that the point (0, 0) names."""

    def __init__(self, image: Image.Image, origin: tuple[int, int] = (0, 0)) -> None:
        self.image, self.origin = image, origin

    @classmethod
    def blank(cls, size: tuple[int, int], color: Color) -> "Canvas":
        return cls(Image.new("RGB", size, color))

    def copy(self) -> "Canvas":
        return Canvas(self.image.copy(), self.origin)

    def frame(self) -> Frame:
        return np.asarray(self.image)

    def paste(self, source: Color | Image.Image, corner: Point, mask: Image.Image | None = None) -> None:
        self.image.paste(source, (round(corner[0]) + self.origin[0], round(corner[1]) + self.origin[1]), mask)

    def stamp(self, mask: Image.Image, center: Point, source: Color | Image.Image) -> None:
        self.paste(source, (round(center[0]) - mask.width // 2, round(center[1]) - mask.height // 2), mask)

    def fill(self, rect: Rect, color: Color) -> None:
        left, top, right, bottom = rect.pixels
        x, y = self.origin
        self.image.paste(color, (left + x, top + y, right + x, bottom + y))

    def box(
        self, rect: Rect, fill: Color | None, outline: Color | None = None, radius: int = 0, border: int = 1
    ) -> None:
        left, top, right, bottom = rect.pixels
        for color, thickness in ((fill, 0), (outline, border)):
            if not color:
                continue
            x, y = left + self.origin[0], top + self.origin[1]
            for (x1, y1, x2, y2), mask in _rounded_parts(right - left, bottom - top, radius, thickness):
                self.image.paste(color, (x + x1, y + y1, x + x2, y + y2), mask)

    def disc(
        self, center: Point, radius: float, fill: Color | None, outline: Color | None = None, border: int = 2
    ) -> None:
        whole = round(radius)
        self.box(Rect.around((round(center[0]), round(center[1])), 2 * whole), fill, outline, whole, border)

    def polygon(
        self, points: Path, fill: Color | None, outline: Color | None = None, border: float = 2
    ) -> None:
        if fill:
            self.paste(fill, *path_mask([points]))
        if outline:
            self.line([*points, points[0]], outline, border)

    def line(self, points: Path, color: Color, width: float = 2) -> None:
        self.lines([points], color, width)

    def lines(self, paths: Iterable[Path], color: Color, width: float = 2) -> None:
        self.paste(color, *path_mask(list(paths), width))

    def text(
        self, center: Point, text: object, size: int, color: Color = INK, face: str = "bold", angle: float = 0
    ) -> None:
        self.stamp(turned(lettering(str(text), size, face), angle), center, color)

    def words(self, start: Point, masks: Iterable[Image.Image], color: Color) -> None:
        """`start` is the middle of the line's left end."""
        x, y = start
        for mask in masks:
            self.paste(color, (x, y - mask.height // 2), mask)
            x += mask.width

    def icon(self, center: Point, name: str, size: int, color: Color = INK, angle: float = 0) -> None:
        self.stamp(turned(icon_mask(name, size), angle), center, color)


def path_mask(paths: list[Path], width: float = 0) -> tuple[Point, Image.Image]:
    """The top left corner and the mask of lines of this width, or with none of filled polygons."""
    xs, ys = zip(*(point for path in paths for point in path), strict=True)
    left, top = math.floor(min(xs) - width), math.floor(min(ys) - width)
    size = math.ceil(max(xs) + width) - left + 1, math.ceil(max(ys) + width) - top + 1
    fine = 3 if size[0] * size[1] < 6000 else 2
    mask = Image.new("L", (size[0] * fine, size[1] * fine))
    draw, radius = ImageDraw.Draw(mask), width * fine / 2 - 0.5
    for path in paths:
        points = [((x - left) * fine, (y - top) * fine) for x, y in path]
        if not width:
            draw.polygon(points, 255)
            continue
        draw.line(points, 255, round(width * fine))
        for x, y in points if width > 2 else ():
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return (left, top), mask.reduce(fine)
