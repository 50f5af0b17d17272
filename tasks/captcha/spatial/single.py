"""Find the one thing that has no twin."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.tasks.captcha.art import backdrop, dark, scatter_targets, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Clicks:
    single, *paired = things(draw, draw.count(7, 12))
    spots, picture = scatter_targets(draw, 1 + 2 * len(paired), 18), backdrop(draw)
    for spot, name in zip(spots, [single, *paired, *paired], strict=True):
        picture.icon(spot.center, name, 28, dark(draw), tilt(draw, 50))
    return Clicks(picture, spots[:1], len(spots))


TASK = captcha(
    puzzle,
    _("Click the only thing that appears just once. Colors do not matter."),
    rating="medium",
    is_guessable=True,
    has_button=False,
)
