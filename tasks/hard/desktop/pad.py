"""Pictures whose facts are in their pixels alone."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from gui_gym import Locale
from gui_gym.tasks.desktop.receipts import font

Spot = tuple[float, float]

INK, GREY, RED, PAPER = "#1c1c22", "#8a8f98", "#c62828", "#fbfaf6"
# The image viewer shows this much at its full size, on a screen of 1280x720.
FULL = (1200, 540)


class Pad:
    """It is drawn `scale` times as large and then shrunk, which smooths what is round or slanted."""

    def __init__(self, t: Locale, size: tuple[int, int], paper: str = PAPER, scale: int = 2) -> None:
        self.image = Image.new("RGB", (size[0] * scale, size[1] * scale), paper)
        self._pen, self._t, self._scale = ImageDraw.Draw(self.image), t, scale

    def text(self, at: Spot, text: object, size: int = 16, color: str = INK, anchor: str = "mm") -> None:
        self._pen.text(self._scaled([at])[0], str(text), color, font(self._t, size * self._scale), anchor)

    def line(self, spots: Sequence[Spot], color: str = INK, width: float = 1) -> None:
        self._pen.line(self._scaled(spots), color, round(width * self._scale))

    def box(self, corner: Spot, size: Spot, fill: str | None = None, outline: str | None = INK) -> None:
        corners = self._scaled([corner, (corner[0] + size[0], corner[1] + size[1])])
        self._pen.rectangle(corners, fill, outline, self._scale)

    def disc(
        self, at: Spot, radius: float, fill: str | None = None, outline: str | None = INK, width: int = 1
    ) -> None:
        corners = self._scaled([(at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius)])
        self._pen.ellipse(corners, fill, outline, width * self._scale)

    def polygon(self, spots: Sequence[Spot], fill: str) -> None:
        self._pen.polygon(self._scaled(spots), fill)

    def cross(self, at: Spot, reach: float, color: str = RED) -> None:
        for side in (reach, -reach):
            self.line([(at[0] - side, at[1] - reach), (at[0] + side, at[1] + reach)], color, 2)

    def rows(
        self, left: float, top: float, right: float, lines: Sequence[Sequence[object]], size: int = 17
    ) -> None:
        """Lines of print. The second part of a line ends at the right."""
        for index, (start, *ending) in enumerate(lines):
            height = top + index * size * 1.75
            self.text((left, height), start, size, anchor="lm")
            for part in ending:
                self.text((right, height), part, size, anchor="rm")

    def png(self, zoom: int = 1) -> bytes:
        """A picture on a slide needs a `zoom` to stay sharp, since Impress shows it at any size."""
        self.image.reduce(self._scale // zoom).save(saved := io.BytesIO(), "PNG", compress_level=2)
        return saved.getvalue()

    def _scaled(self, spots: Sequence[Spot]) -> list[Spot]:
        return [(x * self._scale, y * self._scale) for x, y in spots]


def towards(center: Spot, degrees: float, distance: float) -> Spot:
    """As on a compass: 0 is up, and 90 is right."""
    angle = math.radians(degrees)
    return center[0] + distance * math.sin(angle), center[1] - distance * math.cos(angle)
