"""Slide a piece into the gap of its shape."""

from functools import cache
from itertools import combinations, product

from PIL import Image

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Slider
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas, rounded_mask
from gui_gym.envs.shared.drawing.geometry import Rect, toward
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.scenery import landscape

_SIDE, _HALF = 54, 27


@cache
def _piece(knobs: tuple[bool, ...], margin: int) -> Image.Image:
    """Each side has a knob or a socket. A margin of 2 gives the rim."""
    mask = Image.new("L", (_SIDE, _SIDE))
    mask.paste(255, Rect.around((_HALF, _HALF), 32 + 2 * margin).pixels)
    for side, is_knob in enumerate(knobs):
        radius = 6 + margin if is_knob else 6 - margin
        area = Rect.around(toward((_HALF, _HALF), 90 * side, 19 if is_knob else 13), 2 * radius)
        mask.paste(255 * is_knob, area.pixels[:2], rounded_mask(2 * radius, 2 * radius, radius))
    return mask


def puzzle(draw: Draw) -> Slider:
    rng, y = draw.rng, draw.rng.randint(40, 200)
    stops = [rng.randint(56, 264) for _ in range(draw.count(1, 3))]
    draw.require(all(abs(one - other) > _SIDE for one, other in combinations(stops, 2)))
    forms = rng.sample(list(product([True, False], repeat=4)), len(stops))
    picture = landscape(draw)
    face = picture.image.crop(Rect.around((_HALF + stops[0], y), _SIDE).pixels)
    for stop, knobs in zip(stops, forms, strict=True):
        behind = picture.image.crop(Rect.around((_HALF + stop, y), _SIDE).pixels)
        picture.stamp(_piece(knobs, 1), (_HALF + stop, y), WHITE)
        picture.stamp(
            _piece(knobs, 0), (_HALF + stop, y), behind.point([level // 3 for level in range(256)] * 3)
        )

    def show(board: Canvas, value: float) -> None:
        board.stamp(_piece(forms[0], 2), (_HALF + value, y), (255, 235, 90))
        board.stamp(_piece(forms[0], 0), (_HALF + value, y), face)

    return Slider(picture, show, stops[0], draw.scale(7, 3))


TASK = captcha(
    puzzle,
    _("Drag the slider to move the piece into the gap of the same shape."),
    rating="easy",
    is_guessable=True,
    has_button=False,
)
