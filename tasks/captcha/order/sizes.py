"""Click shapes in the order of their size."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.geometry import Disc
from gui_gym.tasks.captcha.art import backdrop, dark, scatter, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES


def puzzle(draw: Draw) -> Clicks:
    count, shape = draw.count(4, 6), draw.rng.choice(SHAPES)
    radii = [40 / draw.scale(1.42, 1.27) ** rank for rank in reversed(range(count))]
    centers, picture = scatter(draw, count, 42), backdrop(draw)
    for center, radius in zip(centers, radii, strict=True):
        shape.paint(picture, center, radius, dark(draw), tilt(draw, 60))
    targets = [Disc(center, radius + draw.scale(2, 1)) for center, radius in zip(centers, radii, strict=True)]
    return Clicks(picture, targets, count)


TASK = captcha(
    puzzle,
    _("Click all the shapes, from the smallest to the largest."),
    rating="easy",
    steps=15,
)
