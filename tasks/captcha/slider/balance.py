"""Work out where a beam with weights on it balances."""

import itertools

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha

_MARKS, _LEFT = 35, 20
_PITCH = TRAVEL // _MARKS


def puzzle(draw: Draw) -> Slider:
    rng, goal, y = draw.rng, draw.rng.randint(3, _MARKS - 3), draw.rng.randint(80, 150)
    for _each in range(3000):  # the place is drawn first, so that every one is as likely
        marks = sorted(rng.sample(range(_MARKS + 1), draw.count(2, 3)))
        weights = {mark: rng.randint(1, 9) for mark in marks}
        is_spaced = all(b - a >= 4 for a, b in itertools.pairwise(marks))
        if (
            is_spaced
            and goal not in marks
            and not sum((mark - goal) * load for mark, load in weights.items())
        ):
            break
    else:
        draw.require(False)
    picture, color = backdrop(draw), dark(draw)
    picture.box(Rect(_LEFT - 10, y, _LEFT + TRAVEL + 10, y + 30), WHITE, INK)
    for mark in range(_MARKS + 1):
        x = _LEFT + mark * _PITCH
        picture.fill(Rect(x, y, x + 1, y + (6 if mark % 5 else 11)), INK)
        if mark % 5 == 0:
            picture.text((x, y + 20), mark, 11)
        if mark in weights:
            picture.line([(x, y - 16), (x, y)], color)
            picture.box(Rect.around((x, y - 28), 26), color, radius=4)
            picture.text((x, y - 28), weights[mark], 18, WHITE)

    def show(board: Canvas, value: float) -> None:
        x = _LEFT + value
        board.polygon([(x, y + 30), (x + 14, y + 58), (x - 14, y + 58)], INK)

    return Slider(picture, show, goal * _PITCH, draw.scale(4, 3))


TASK = captcha(
    puzzle,
    _(
        "The numbers in the boxes are weights, and the beam weighs nothing. Drag the slider to put "
        "the support where it balances."
    ),
    rating="hard",
    has_button=False,
)
