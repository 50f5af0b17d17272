"""Find a shape by its size, color and kind together."""

from itertools import product

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.geometry import Disc
from gui_gym.tasks.captcha.art import COLORS, backdrop, scatter_targets, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES

_RADII = {_("small"): 10, _("large"): 19}


def puzzle(draw: Draw) -> Clicks:
    rng = draw.rng
    kinds = list(product(_RADII, rng.sample(list(COLORS), 3), rng.sample(SHAPES, 4)))
    shown = rng.sample(kinds, draw.count(14, 22))
    spots, picture = scatter_targets(draw, len(shown), 19), backdrop(draw)
    for spot, (size, color, shape) in zip(spots, shown, strict=True):
        shape.paint(picture, spot.center, _RADII[size], COLORS[color], tilt(draw, 20))
    size, color, shape = shown[0]
    draw.say(size=draw.t(size), color=draw.t(color), shape=draw.t(shape.name))
    return Clicks(picture, [Disc(spots[0].center, _RADII[size] + draw.scale(5, 1))], len(spots))


TASK = captcha(
    puzzle, _("Click the {size} {color} {shape}."), rating="easy", is_guessable=True, has_button=False
)
