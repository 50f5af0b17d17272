"""Click the pictures that a strip shows."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, card, dark, scatter_targets, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Clicks:
    names, wanted = things(draw, draw.count(6, 12)), draw.count(3, 5)
    spots, picture = scatter_targets(draw, len(names), 20, Rect(0, 44, 320, 240)), backdrop(draw)
    for spot, name in zip(spots, names, strict=True):
        picture.icon(spot.center, name, 32, dark(draw), tilt(draw, 60))
    strip = card(picture, Rect.around((160, 22), 36 * wanted, 36))
    for cell, name in zip(strip.cells(wanted, 1), names, strict=False):
        picture.icon(cell.center, name, 24)
    return Clicks(picture, spots[:wanted], len(spots))


TASK = captcha(
    puzzle,
    _("Find the strip's pictures below it, and click them in the same order."),
    rating="easy",
    split="test",
)
