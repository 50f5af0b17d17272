"""Spot where two pictures differ."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import COLORS, backdrop, card, scatter_targets
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things

_RIGHT, _SHIFT, _CHANGES = Rect(162, 2, 318, 238), -160, 3


def puzzle(draw: Draw) -> Clicks:
    rng, picture = draw.rng, backdrop(draw)
    spots = scatter_targets(draw, draw.count(10, 18), 13, _RIGHT)
    card(picture, _RIGHT)
    card(picture, Rect.around(moved(_RIGHT.center, _SHIFT, 0), _RIGHT.width, _RIGHT.height))
    for index, spot in enumerate(spots):
        (name, other_name), (color, other_color) = things(draw, 2), rng.sample(list(COLORS.values()), 2)
        picture.icon(moved(spot.center, _SHIFT, 0), name, 24, color)
        if index < _CHANGES:
            name, color = rng.choice([(other_name, color), (name, other_color)])
        picture.icon(spot.center, name, 24, color)
    return Clicks(picture, spots[:_CHANGES], len(spots), is_ordered=False)


TASK = captcha(
    puzzle, _("Click the three things in the right picture that differ from the left one."), rating="medium"
)
