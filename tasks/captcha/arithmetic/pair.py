"""Click the only two numbers with a given sum."""

from itertools import combinations

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.tasks.captcha.art import backdrop, dark, scatter_targets, token
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Clicks:
    numbers = draw.rng.sample(range(1, 60), draw.count(8, 14))
    total = numbers[0] + numbers[1]
    draw.require(sum(one + other == total for one, other in combinations(numbers, 2)) == 1)
    spots, picture = scatter_targets(draw, len(numbers), 18), backdrop(draw)
    for spot, number in zip(spots, numbers, strict=True):
        token(picture, spot.center, number, 18, dark(draw))
    draw.say(total=total)
    return Clicks(picture, spots[:2], len(spots), is_ordered=False)


TASK = captcha(puzzle, _("Click the two numbers that add up to {total}."), rating="medium")
