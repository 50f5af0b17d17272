"""Select the characters that are mirror images."""

from PIL import ImageOps

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.envs.shared.drawing.canvas import turned
from gui_gym.envs.shared.drawing.fonts import lettering
from gui_gym.tasks.captcha.art import FACES, backdrop, dark, tiles, tilt
from gui_gym.tasks.captcha.authoring import captcha

_LOPSIDED = "FGJKR457"  # in a mirror, 2 looks like 5 or S, and P like 9


def puzzle(draw: Draw) -> Grid:
    rng, picture = draw.rng, backdrop(draw)
    cells = tiles(picture, draw.count(3, 5), 3)
    wanted = rng.sample(range(len(cells)), rng.randint(3, 5))
    for index, cell in enumerate(cells):
        mask = lettering(rng.choice(_LOPSIDED), 44, rng.choice(FACES))
        mask = ImageOps.mirror(mask) if index in wanted else mask
        picture.stamp(turned(mask, tilt(draw, 45)), cell.center, dark(draw))
    return Grid(picture, cells, wanted)


TASK = captcha(
    puzzle,
    _("Select all the characters that are mirrored."),
    rating="medium",
    steps=15,
    split="test",
)
