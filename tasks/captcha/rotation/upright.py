"""Turn a picture upright."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Slider
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, mixed
from gui_gym.tasks.captcha.art import dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.dial import dial
from gui_gym.tasks.captcha.scenery import landscape


def puzzle(draw: Draw) -> Slider:
    return dial(
        draw, Canvas.blank((320, 240), mixed(dark(draw), WHITE, 0.8)), landscape(draw), BOARD.center, 90
    )


TASK = captcha(puzzle, _("Drag the slider until the picture is upright."), rating="medium", is_guessable=True)
