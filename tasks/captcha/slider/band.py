"""Slide a band of a picture back into line."""

from PIL import ImageChops

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.scenery import landscape, with_emblem


def puzzle(draw: Draw) -> Slider:
    picture, goal = with_emblem(draw, landscape(draw)), draw.rng.randint(20, TRAVEL - 10)
    top = draw.rng.randint(80, 110)
    band = picture.image.crop((0, top, 320, top + draw.count(64, 36)))

    def show(board: Canvas, value: float) -> None:
        board.paste(ImageChops.offset(band, round(value) - goal, 0), (0, top))

    return Slider(picture, show, goal, draw.scale(7, 3))


TASK = captcha(
    puzzle,
    _("Drag the slider to line the band up with the rest of the picture."),
    rating="medium",
    is_guessable=True,
    has_button=False,
    split="test",
)
