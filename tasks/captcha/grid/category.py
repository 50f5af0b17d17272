"""Select the things of one kind."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.tasks.captcha.art import backdrop, dark, tiles, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import KINDS


def puzzle(draw: Draw) -> Grid:
    rng, picture, kind = draw.rng, backdrop(draw), draw.rng.choice(list(KINDS))
    cells = tiles(picture, draw.count(3, 5), 3)
    wanted = rng.sample(range(len(cells)), rng.randint(3, 5))
    members = rng.sample(KINDS[kind], len(wanted))
    others = rng.sample(
        [name for other, names in KINDS.items() if other != kind for name in names], len(cells)
    )
    for index, cell in enumerate(cells):
        picture.icon(
            cell.center, (members if index in wanted else others).pop(), 48, dark(draw), tilt(draw, 25)
        )
    draw.say(kind=draw.t(kind))
    return Grid(picture, cells, wanted)


TASK = captcha(puzzle, _("Select all the tiles with {kind}."), rating="easy", steps=15)
