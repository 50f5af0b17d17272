"""Turn a disc until it joins the picture around it."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Slider
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import anywhere
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.dial import dial
from gui_gym.tasks.captcha.scenery import landscape, with_emblem


def puzzle(draw: Draw) -> Slider:
    picture = with_emblem(draw, landscape(draw))
    return dial(draw, picture, picture, anywhere(draw, Rect(110, 120, 210, 150)), draw.count(70, 52))


TASK = captcha(
    puzzle,
    _("Drag the slider until the disc fits the picture around it."),
    rating="medium",
    is_guessable=True,
    split="test",
)
