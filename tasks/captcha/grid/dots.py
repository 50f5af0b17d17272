"""Select the tiles with a given number of dots."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Grid
from gui_gym.envs.shared.drawing.geometry import moved
from gui_gym.tasks.captcha.art import backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Grid:
    rng, picture, number = draw.rng, backdrop(draw), draw.rng.randint(3, draw.count(4, 6))
    cells = tiles(picture, draw.count(3, 5), 3)
    wanted = rng.sample(range(len(cells)), rng.randint(3, 5))
    for index, cell in enumerate(cells):
        dots, color = number + (0 if index in wanted else rng.choice([-2, -1, 1, 2])), dark(draw)
        for spot in rng.sample(cell.grown(-8).cells(3, 4), dots):
            picture.disc(moved(spot.center, rng.uniform(-2, 2), rng.uniform(-2, 2)), 5, color)
    draw.say(number=number)
    return Grid(picture, cells, wanted)


TASK = captcha(
    puzzle,
    _("Select all the tiles with exactly {number} dots."),
    rating="medium",
    steps=15,
)
