"""Compare the areas of fields."""

from dataclasses import replace

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Clicks
from gui_gym.envs.shared.drawing.canvas import INK, Canvas, hsl
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.authoring import captcha


def _area(field: Rect) -> float:
    return field.width * field.height


def puzzle(draw: Draw) -> Clicks:
    fields = [BOARD]
    while len(fields) < draw.count(14, 22):
        field, share = fields.pop(), draw.rng.uniform(0.3, 0.7)
        x, y = round(field.left + share * field.width), round(field.top + share * field.height)
        if field.width > field.height:
            fields += [replace(field, right=x), replace(field, left=x)]
        else:
            fields += [replace(field, bottom=y), replace(field, top=y)]
        fields.sort(key=_area)
    draw.require(_area(fields[1]) > draw.scale(1.4, 1.25) * _area(fields[0]))
    picture = Canvas.blank((320, 240), INK)
    for field in fields:
        picture.fill(field.grown(-1), hsl(draw.rng.uniform(0, 360), 0.6, draw.rng.uniform(0.55, 0.85)))
    return Clicks(picture, fields[:1], len(fields))


TASK = captcha(
    puzzle, _("Click the field with the smallest area."), rating="medium", is_guessable=True, has_button=False
)
