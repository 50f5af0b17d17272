"""Grow a shape until it fills an outline."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import SHORT_TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas, mixed
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import anywhere, backdrop, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES


def puzzle(draw: Draw) -> Slider:
    shape, goal = draw.rng.choice(SHAPES), draw.rng.randint(20, SHORT_TRAVEL - 8)
    picture, color, angle = backdrop(draw), dark(draw), tilt(draw, 60)
    center, smallest = anywhere(draw, Rect(125, 118, 195, 122)), draw.rng.randint(8, 22)

    def show(board: Canvas, value: float) -> None:
        shape.paint(board, center, smallest + value / 2, mixed(color, WHITE, 0.45), angle)
        board.polygon(shape.at(center, smallest + goal / 2, angle), None, INK)

    return Slider(picture, show, goal, draw.scale(8, 4), needs_button=True)


TASK = captcha(
    puzzle,
    _("Drag the slider until the shape just fills its outline."),
    rating="easy",
    is_guessable=True,
)
