"""Decode a row of pictures with a key."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import CHARACTERS, backdrop, card, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import things


def puzzle(draw: Draw) -> Typed:
    size, length = draw.count(5, 8), draw.count(4, 6)
    legend = dict(zip(things(draw, size), draw.rng.sample(CHARACTERS, size), strict=True))
    message, picture = draw.rng.choices(list(legend), k=length), backdrop(draw)
    for cell, (thing, character) in zip(
        card(picture, Rect(6, 152, 314, 234)).cells(size, 1), legend.items(), strict=True
    ):
        picture.icon(moved(cell.center, 0, -17), thing, 28)
        picture.text(moved(cell.center, 0, 20), character, 22)
    for cell, thing in zip(Rect(10, 0, 310, 150).cells(length, 1), message, strict=True):
        picture.icon(moved(cell.center, 0, draw.rng.randint(-30, 30)), thing, 40, dark(draw), tilt(draw))
    return Typed(picture, "".join(legend[thing] for thing in message), size**length)


TASK = captcha(
    puzzle,
    _("Type the character for each large picture, from left to right. The key is below."),
    rating="medium",
)
