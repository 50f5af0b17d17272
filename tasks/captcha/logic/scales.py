"""Rank things by weight, from scales that compare them in pairs."""

from itertools import pairwise

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import GRAY, backdrop, card, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Clicks:
    rng, picture = draw.rng, backdrop(draw)
    names = things(draw, draw.count(4, 7))  # the lightest first
    colors, places = {name: dark(draw) for name in names}, Rect(0, 0, 320, 184).cells(3, 2)
    for (light, heavy), place in zip(pairwise(names), rng.sample(places, len(names) - 1), strict=True):
        pivot, side = moved(place.center, 0, 14), rng.choice((1, -1))
        pans = {light: moved(pivot, -32 * side, -11), heavy: moved(pivot, 32 * side, 11)}
        picture.polygon([pivot, moved(pivot, 9, 24), moved(pivot, -9, 24)], GRAY)
        picture.line(list(pans.values()), INK, 3)
        for name, pan in pans.items():
            picture.icon(moved(pan, 0, -19), name, 28, colors[name])
    buttons = [cell.grown(-2) for cell in rng.sample(Rect(0, 192, 320, 238).cells(len(names), 1), len(names))]
    for name, button in zip(names, buttons, strict=True):
        picture.icon(card(picture, button).center, name, 28, colors[name])
    return Clicks(picture, buttons, len(buttons))


TASK = captcha(
    puzzle,
    _(
        "The heavier side of a scale is lower. Click the things in the bottom row, from the lightest "
        "to the heaviest."
    ),
    rating="medium",
    split="test",
)
