"""Read around a ring, from an arrow."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.geometry import Rect, toward
from gui_gym.tasks.captcha.art import CHARACTERS, FACES, anywhere, backdrop, dark, tilt
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.shapes import ARROW


def puzzle(draw: Draw) -> Typed:
    characters = draw.rng.sample(CHARACTERS, draw.count(6, 10))
    start, way = draw.rng.uniform(0, 360), draw.rng.choice([1, -1])
    picture, center = backdrop(draw), anywhere(draw, Rect(125, 118, 195, 122))
    for place, character in enumerate(characters):
        spot = toward(center, start + way * 360 * place / len(characters), 92)
        picture.text(spot, character, 32, dark(draw), draw.rng.choice(FACES), tilt(draw, 20))
    ARROW.paint(picture, toward(center, start, 22), 46, dark(draw), start)
    draw.say(way=draw.t("clockwise") if way > 0 else draw.t("counterclockwise"))
    return Typed(picture, "".join(characters), 2 * len(characters))


TASK = captcha(
    puzzle,
    _("Type all the characters {way}, beginning with the one that the arrow points at."),
    rating="medium",
    is_guessable=True,
)
