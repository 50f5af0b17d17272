"""Click numbers in the order of their value."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.tasks.captcha.art import backdrop, dark, scatter_targets, token
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Clicks:
    is_falling = draw.rng.random() < 0.5
    numbers = sorted(draw.rng.sample(range(1, 100), draw.count(4, 8)), reverse=is_falling)
    spots, picture = scatter_targets(draw, len(numbers), 23), backdrop(draw)
    for spot, number in zip(spots, numbers, strict=True):
        token(picture, spot.center, number, draw.rng.choice([17, 20, 23]), dark(draw))
    rising, falling = draw.t("lowest to highest"), draw.t("highest to lowest")
    draw.say(order=falling if is_falling else rising)
    return Clicks(picture, spots, len(spots))


TASK = captcha(puzzle, _("Click all the numbers, from {order}."), rating="easy", steps=18)
