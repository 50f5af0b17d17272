"""Solve equations in which pictures stand for numbers."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.tasks.captcha.art import backdrop, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Typed:
    names = things(draw, 3)
    values = dict(zip(names, draw.rng.sample(range(1, draw.count(12, 25)), 3), strict=True))
    first, second, third = names
    sums = [*draw.rng.sample([(first, first), (first, second), (second, third)], 3), (third, first)]
    picture, colors = backdrop(draw), {name: dark(draw) for name in names}
    for row, pair in zip(BOARD.grown(-8).cells(1, 4), sums, strict=True):
        left, plus, right, equals, total = (cell.center for cell in row.cells(5, 1))
        for center, name in zip((left, right), pair, strict=True):
            picture.icon(center, name, 38, colors[name], tilt(draw, 20))
        picture.text(plus, "+", 30)
        picture.text(equals, "=", 30)
        picture.text(total, "?" if pair is sums[-1] else sum(values[name] for name in pair), 30)
    return Typed(picture, str(values[third] + values[first]), draw.count(12, 25) - 1)


TASK = captcha(
    puzzle,
    _("Each picture stands for a number. Type the missing sum."),
    rating="hard",
    is_guessable=True,
    split="test",
)
