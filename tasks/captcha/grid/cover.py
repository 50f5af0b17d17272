"""Select the tiles that a shape reaches into."""

import numpy as np
from PIL import Image, ImageDraw

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Grid
from gui_gym.envs.shared.drawing.canvas import hsl
from gui_gym.tasks.captcha.art import anywhere, backdrop, dark, tiles, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import SHAPES

_PLAIN_TO_SEE = 40  # pixels
_LINE = 4  # what lies this near a tile's edge passes for the line between two tiles


def puzzle(draw: Draw) -> Grid:
    rng, side = draw.rng, draw.count(4, 5)
    cells, (shape, other) = BOARD.cells(side, side - 1), rng.sample(SHAPES, 2)
    radius = rng.randint(50, 72)
    center = anywhere(draw, BOARD.grown(-radius))
    outline, wanted = shape.at(center, radius, rng.uniform(-25, 25)), []
    # With a rim, it also shows where the shape only comes close to a tile.
    bare, rimmed = Image.new("1", (320, 240)), Image.new("1", (320, 240))
    ImageDraw.Draw(bare).polygon(outline, 1)
    ImageDraw.Draw(rimmed).line([*outline, outline[0]], 1, 5)
    for index, cell in enumerate(cells):
        if np.asarray(bare.crop(cell.grown(-_LINE).pixels)).sum() >= _PLAIN_TO_SEE:
            wanted.append(index)
        else:
            draw.require(rimmed.crop(cell.pixels).getbbox() is None)
    picture = backdrop(draw)
    for _try in range(draw.count(1, 5)):
        other.paint(
            picture, anywhere(draw), rng.randint(20, 40), hsl(rng.uniform(0, 360), 0.5, 0.72), tilt(draw)
        )
    picture.polygon(outline, dark(draw))
    draw.say(shape=draw.t(shape.name))
    return Grid(picture, tiles(picture, side, side - 1), wanted)


TASK = captcha(
    puzzle,
    _("Select every tile that holds a part of the {shape}."),
    rating="easy",
    steps=24,
)
