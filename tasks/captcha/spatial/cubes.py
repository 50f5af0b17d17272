"""Count a stack of cubes, the hidden ones too."""

from functools import cache

from PIL import Image

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.canvas import INK, hsl, path_mask
from gui_gym.envs.shared.drawing.geometry import between, toward
from gui_gym.tasks.captcha.art import backdrop
from gui_gym.tasks.captcha.authoring import captcha

_EDGE, _FEWEST, _CHOICES = 27, 6, 16


@cache
def _face(turn: int, scale: float) -> Image.Image:
    """One of the three sides that show, with the cube's center in the middle of the mask."""
    corners = [(0.0, 0.0), *(toward((0, 0), turn + angle, _EDGE) for angle in (-60, 0, 60))]
    middle, mask = toward((0, 0), turn, _EDGE / 2), Image.new("L", (64, 64))
    (x, y), part = path_mask([[between(middle, corner, scale) for corner in corners]])
    mask.paste(part, (32 + round(x), 32 + round(y)))
    return mask


def puzzle(draw: Draw) -> Typed:
    total = draw.count(_FEWEST, _FEWEST + 6) + draw.rng.randrange(_CHOICES)
    cubes: list[tuple[int, int, int]] = []
    while len(cubes) < total:
        # No column is higher than one behind it, so the top of every column shows.
        x, y, z = cube = draw.rng.randrange(4), draw.rng.randrange(4), draw.rng.randrange(4)
        props = ((x - 1, y, z), (x, y - 1, z), (x, y, z - 1))
        if cube not in cubes and all(min(prop) < 0 or prop in cubes for prop in props):
            cubes.append(cube)
    picture, hue = backdrop(draw), draw.rng.uniform(0, 360)
    for x, y, z in sorted(cubes, key=sum):
        center = 160 + (x - y) * round(_EDGE * 0.866), 116 + (x + y - 2 * z) * _EDGE / 2
        for turn, lightness in ((0, 0.78), (120, 0.45), (240, 0.6)):
            picture.stamp(_face(turn, 1.06), center, INK)
            picture.stamp(_face(turn, 0.92), center, hsl(hue, 0.6, lightness))
    return Typed(picture, str(total), _CHOICES)


TASK = captcha(
    puzzle,
    _("Type the number of cubes, hidden ones included. Every column is solid."),
    rating="hard",
    is_guessable=True,
    split="test",
)
