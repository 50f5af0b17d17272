"""Read scattered letters in the order of their numbers."""

import math

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.geometry import moved
from gui_gym.tasks.captcha.art import CHARACTERS, FACES, backdrop, dark, scatter, tilt, token
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Typed:
    letters = draw.rng.sample([c for c in CHARACTERS if c.isalpha()], draw.count(4, 7))
    picture = backdrop(draw)
    for number, (center, letter) in enumerate(zip(scatter(draw, len(letters), 36), letters, strict=True), 1):
        color = dark(draw)
        picture.text(moved(center, 8, 4), letter, 38, color, draw.rng.choice(FACES), tilt(draw))
        token(picture, moved(center, -18, -14), number, 10, color)
    return Typed(picture, "".join(letters), math.factorial(len(letters)))


TASK = captcha(puzzle, _("Type the letters in the order of their numbers."), rating="easy")
