"""Fill a grid from the lengths of its rows' and columns' runs."""

from collections.abc import Iterable
from itertools import groupby, product

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import backdrop, card, tiles
from gui_gym.tasks.captcha.authoring import captcha

_AREA = Rect(110, 58, 286, 234)


def runs(lane: Iterable[bool]) -> list[int]:
    return [len(list(run)) for is_filled, run in groupby(lane) if is_filled]


def puzzle(draw: Draw) -> Grid:
    side = draw.count(4, 5)
    rows = [tuple(draw.rng.random() < 0.55 for _x in range(side)) for _y in range(side)]
    across, down = list(map(runs, rows)), list(map(runs, zip(*rows, strict=True)))
    draw.require(all(across) and all(down))
    lanes = list(product((False, True), repeat=side))
    fillings = product(*([lane for lane in lanes if runs(lane) == wanted] for wanted in across))
    draw.require(sum(list(map(runs, zip(*each, strict=True))) == down for each in fillings) == 1)
    picture = backdrop(draw)
    cells = tiles(picture, side, side, card(picture, _AREA))
    for lane in range(side):
        for place, run in enumerate(reversed(across[lane])):
            picture.text((_AREA.left - 14 - 20 * place, cells[lane * side].center[1]), run, 16)
        for place, run in enumerate(reversed(down[lane])):
            picture.text((cells[lane].center[0], _AREA.top - 11 - 18 * place), run, 16)
    return Grid(picture, cells, [n for n in range(side * side) if rows[n // side][n % side]])


TASK = captcha(
    puzzle,
    _(
        "The numbers give the runs of selected squares in each row and column, in order, with gaps "
        "between. Select the squares."
    ),
    rating="hard",
    steps=36,
    split="test",
)
