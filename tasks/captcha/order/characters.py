"""Click the characters that the instruction lists."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Clicks
from gui_gym.tasks.captcha.art import CHARACTERS, FACES, backdrop, dark, scatter_targets, tilt
from gui_gym.tasks.captcha.authoring import captcha

# Chinese has characters of its own, which are no translation of these.
_CHINESE = "山水风雨花草春秋星海林桥城船书画茶鱼鸟虎龙雪光电"


def puzzle(draw: Draw) -> Clicks:
    characters = draw.rng.sample(draw.t(CHARACTERS, _CHINESE), draw.count(6, 13))
    spots, picture, wanted = scatter_targets(draw, len(characters), 20), backdrop(draw), draw.count(3, 5)
    for spot, character in zip(spots, characters, strict=True):
        picture.text(spot.center, character, 30, dark(draw), draw.rng.choice(FACES), tilt(draw, 40))
    draw.say(characters=draw.t(", ").join(characters[:wanted]))
    return Clicks(picture, spots[:wanted], len(spots))


TASK = captcha(puzzle, _("Click these characters in order: {characters}."), rating="easy")
