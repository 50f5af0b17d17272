"""Count the shapes of one kind and color."""

from itertools import product

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.tasks.captcha.art import COLORS, anywhere, backdrop, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES

_MOST = 14


def puzzle(draw: Draw) -> Typed:
    rng, number = draw.rng, draw.rng.randint(1, _MOST)
    wanted, *others = product(rng.sample(SHAPES, 3), rng.sample(list(COLORS), 2))
    spots, picture = rng.sample(BOARD.cells(8, 6), draw.count(18, 34)), backdrop(draw)
    for index, spot in enumerate(spots):
        shape, color = wanted if index < number else rng.choice(others)
        shape.paint(picture, anywhere(draw, spot.grown(-15)), 14, COLORS[color], tilt(draw, 20))
    draw.say(color=draw.t(wanted[1]), shapes=draw.t(wanted[0].plural))
    return Typed(picture, str(number), _MOST)


TASK = captcha(puzzle, _("Type the number of {color} {shapes}."), rating="medium", is_guessable=True)
