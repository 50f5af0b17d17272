"""Read warped characters."""

import numpy as np
from PIL import Image

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.canvas import turned
from gui_gym.envs.shared.drawing.fonts import lettering
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import CHARACTERS, FACES, backdrop, dark, scribble, tilt
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Typed:
    rng, length = draw.rng, draw.count(4, 6)
    text, strip = "".join(rng.choices(CHARACTERS, k=length)), Image.new("L", (320, 120))
    for cell, character in zip(Rect(20, 0, 300, 120).cells(length, 1), text, strict=True):
        mask = turned(lettering(character, rng.choice([44, 52]), rng.choice(FACES)), tilt(draw))
        corner = round(cell.center[0] - mask.width / 2), 60 - mask.height // 2 + rng.randint(-12, 12)
        strip.paste(255, corner, mask)
    wave = draw.scale(2, 7) * np.sin(np.arange(320) / rng.uniform(11, 17) + rng.uniform(0, 7))
    rows = (np.arange(120)[:, None] + wave.round().astype(int)) % 120
    picture, top = backdrop(draw), rng.randint(20, 100)
    picture.paste(dark(draw), (0, top), Image.fromarray(np.take_along_axis(np.asarray(strip), rows, 0)))
    return Typed(scribble(draw, picture, Rect(0, top + 30, 320, top + 90)), text, len(CHARACTERS) ** length)


TASK = captcha(puzzle, _("Type the characters in the picture."), rating="easy")
