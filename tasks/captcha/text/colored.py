"""Read only the characters of one color."""

import math

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.geometry import moved
from gui_gym.tasks.captcha.art import CHARACTERS, COLORS, FACES, backdrop, tilt
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Typed:
    rng, length, wanted = draw.rng, draw.count(7, 10), draw.rng.randint(3, 4)
    name, *others = rng.sample(list(COLORS), draw.count(3, 5))
    colors = rng.sample([*[name] * wanted, *rng.choices(others, k=length - wanted)], length)
    picture, text = backdrop(draw), ""
    for cell, color in zip(BOARD.grown(-8).cells(length, 1), colors, strict=True):
        character = rng.choice(CHARACTERS)
        center = moved(cell.center, 0, rng.randint(-45, 45))
        picture.text(center, character, 32, COLORS[color], rng.choice(FACES), tilt(draw, 25))
        text += character if color == name else ""
    draw.say(color=draw.t(name))
    return Typed(picture, text, math.comb(length, wanted))


TASK = captcha(
    puzzle,
    _("Type only the {color} characters, from left to right."),
    rating="easy",
    split="test",
)
