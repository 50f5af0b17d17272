"""Tell which of several crossing sticks lies on which."""

from functools import partial
from itertools import pairwise, permutations

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Clicks
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, hsl
from gui_gym.envs.shared.drawing.geometry import Disc, Path, distance_to, every_pixel, toward
from gui_gym.tasks.captcha.art import backdrop
from gui_gym.tasks.captcha.authoring import captcha


def _is_clear(sticks: list[Path]) -> bool:
    """Each knob lies free, and each stick crosses the next one where no third is near."""
    if any(distance_to(other, one[0]) < 26 for one, other in permutations(sticks, 2)):
        return False
    for upper, lower in pairwise(sticks):
        point = min(every_pixel(upper)[12:-12:3], key=partial(distance_to, lower))
        others = [stick for stick in sticks if stick not in (upper, lower)]
        if distance_to(lower, point) > 2 or any(distance_to(other, point) < 13 for other in others):
            return False
    return True


def puzzle(draw: Draw) -> Clicks:
    rng, count, turn = draw.rng, draw.count(4, 6), draw.rng.uniform(0, 360)
    sticks: list[Path] = []  # from the top down
    for place in rng.sample(range(count), count):
        angles = (turn + 180 * place / count + rng.choice((0, 180)) for _each in range(12))
        middles = ((angle, toward(BOARD.center, angle + 90, rng.uniform(-46, 46))) for angle in angles)
        tries = ([toward(middle, angle, 96), toward(middle, angle, -96)] for angle, middle in middles)
        draw.require(clear := next((each for each in tries if _is_clear([*sticks, each])), []))
        sticks.append(clear)
    picture, hues = backdrop(draw), rng.sample(range(0, 360, 60), count)
    for stick, hue in zip(reversed(sticks), hues, strict=True):
        picture.line(stick, INK, 11)
        picture.line(stick, hsl(hue, 0.8, 0.55), 8)
        picture.disc(stick[0], 11, WHITE, INK)
    return Clicks(picture, [Disc(stick[0], 13) for stick in sticks], count)


TASK = captcha(
    puzzle,
    _("Click the white knob of each stick, from the top stick to the bottom one."),
    rating="hard",
    split="test",
)
