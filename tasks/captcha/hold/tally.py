"""Hold for a time that has to be counted."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Hold
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import anywhere, backdrop, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import hold_button
from gui_gym.tasks.captcha.shapes import SHAPES, STAR


def puzzle(draw: Draw) -> Hold:
    rng, picture, stars = draw.rng, backdrop(draw), draw.rng.randint(1, 9)
    others = [shape for shape in SHAPES if shape is not STAR]
    for index, spot in enumerate(rng.sample(Rect(0, 0, 320, 160).cells(8, 4), draw.count(10, 22))):
        shape = STAR if index < stars else rng.choice(others)
        shape.paint(picture, anywhere(draw, spot.grown(-16)), 15, dark(draw), tilt(draw))
    button, slack = hold_button(draw, picture, (rng.randint(60, 260), 204)), draw.scale(0.24, 0.1)
    return Hold(picture, button, 1, stars / 2 - slack, stars / 2 + slack)


TASK = captcha(
    puzzle,
    _("Hold the button for half a second for each star."),
    rating="medium",
    is_guessable=True,
    has_button=False,
)
