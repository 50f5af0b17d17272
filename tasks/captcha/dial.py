"""A round part of a picture that a slider turns."""

from PIL import Image

from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import SHORT_TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, rounded_mask
from gui_gym.envs.shared.drawing.geometry import Rect

DEGREES_PER_PIXEL = 360 / SHORT_TRAVEL


def dial(draw: Draw, picture: Canvas, source: Canvas, center: Point, radius: int) -> Slider:
    """A disc of `source`, shown on `picture`, which is right within 8 degrees at medium difficulty."""
    face = source.image.crop(Rect.around(center, 2 * radius).pixels)
    goal = draw.rng.randint(14, SHORT_TRAVEL - 14)

    def show(board: Canvas, value: float) -> None:
        image = face.rotate((goal - value) * DEGREES_PER_PIXEL, Image.Resampling.BILINEAR)
        board.stamp(rounded_mask(2 * radius, 2 * radius, radius), center, image)
        board.disc(center, radius + 1, None, WHITE, 2)

    return Slider(picture, show, goal, draw.scale(12, 4) / DEGREES_PER_PIXEL, needs_button=True)
