"""Select the multiples of a number."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.tasks.captcha.art import backdrop, dark, tiles, tilt
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Grid:
    rng, picture, factor = draw.rng, backdrop(draw), draw.rng.randint(3, draw.count(5, 9))
    cells = tiles(picture, draw.count(3, 5), 3)
    wanted = rng.sample(range(len(cells)), rng.randint(3, 5))
    for index, cell in enumerate(cells):
        number = factor * rng.randint(2, 10) + (0 if index in wanted else rng.randrange(1, factor))
        picture.text(cell.center, number, 30, dark(draw), "bold", tilt(draw, 20))
    draw.say(factor=factor)
    return Grid(picture, cells, wanted)


TASK = captcha(puzzle, _("Select all the multiples of {factor}."), rating="medium", steps=15)
