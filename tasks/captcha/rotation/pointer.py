"""Turn an arrow, a step at a time, to a named thing."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Stepper
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import toward
from gui_gym.tasks.captcha.art import backdrop, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import ARROW
from gui_gym.tasks.captcha.things import name_of, things


def puzzle(draw: Draw) -> Stepper:
    names, start, color = things(draw, draw.count(10, 16)), draw.rng.uniform(0, 360), dark(draw)
    picture, goal, step = backdrop(draw), draw.rng.randrange(1, len(names)), 360 / len(names)
    for place, name in enumerate(names):
        picture.icon(toward(BOARD.center, start + step * place, 100), name, 28, dark(draw), tilt(draw, 20))

    def show(board: Canvas, option: int) -> None:
        ARROW.paint(board, BOARD.center, 74, color, start + step * option)

    draw.say(thing=name_of(draw, names[goal]))
    return Stepper(picture, show, len(names), goal)


TASK = captcha(
    puzzle,
    _("Use the buttons to turn the arrow toward the {thing}."),
    rating="easy",
    is_guessable=True,
    steps=20,
)
