"""Set a pointer to a value on a scale."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import GRAY, backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import ARROW

_TICKS, _ZERO = 28, 20


def puzzle(draw: Draw) -> Slider:
    rng, picture, color = draw.rng, backdrop(draw), dark(draw)
    unit, first, tick, y = (
        rng.choice([1, 2, 5]),
        rng.randrange(40),
        rng.randint(2, _TICKS),
        rng.randint(80, 160),
    )
    gap = TRAVEL // _TICKS
    picture.box(Rect(4, y, 316, y + 56), WHITE, GRAY, 4)
    for place in range(_TICKS + 1):
        x, is_major = _ZERO + gap * place, (first + place) % 5 == 0
        picture.fill(Rect(x - 1, y, x + 1, y + (22 if is_major else 12)), INK)
        if (first + place) % (5 if draw.level < 0.75 else 10) == 0:
            picture.text((x, y + 36), unit * (first + place), 14)

    def show(board: Canvas, value: float) -> None:
        ARROW.paint(board, (_ZERO + value, y - 27), 26, color, 180)

    draw.say(value=unit * (first + tick))
    return Slider(picture, show, gap * tick, draw.scale(4.9, 3))


TASK = captcha(
    puzzle,
    _("Drag the slider until the arrow points at {value}."),
    rating="medium",
    has_button=False,
)
