"""Read values off a bar chart that has no labels on its bars."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.canvas import INK
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import GRAY, backdrop, card, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import name_of, things

_TOP, _UNIT, _BASE = 16, 12, 204
_TOTALS = range(6, 46)


def puzzle(draw: Draw) -> Typed:
    rng, names, total = draw.rng, things(draw, draw.count(5, 9)), draw.rng.choice(_TOTALS)
    values = [1, 1, 1]
    while sum(values) < total:  # so that every total is as likely
        values[rng.choice([bar for bar, value in enumerate(values) if value < _TOP])] += 1
    bars = [*zip(names, [*values, *(rng.randint(1, _TOP) for _name in names[3:])], strict=True)]
    picture = backdrop(draw)
    card(picture, BOARD.grown(-2))
    for value in range(_TOP + 1):
        y = _BASE - value * _UNIT
        picture.fill(Rect(26, y, 312, y + 1), GRAY if value % 2 else INK)
        if value % 2 == 0:
            picture.text((14, y), value, 11)
    for (name, value), cell in zip(
        rng.sample(bars, len(bars)), Rect(28, 0, 312, 1).cells(len(bars), 1), strict=True
    ):
        color = dark(draw)
        picture.fill(Rect(cell.left + 6, _BASE - value * _UNIT, cell.right - 6, _BASE), color)
        picture.icon((cell.center[0], 221), name, 24, color)
    draw.say(**{place: name_of(draw, name) for place, name in zip("abc", names, strict=False)})
    return Typed(picture, str(total), len(_TOTALS))


TASK = captcha(puzzle, _("Type the sum of the bars for the {a}, the {b} and the {c}."), rating="hard")
