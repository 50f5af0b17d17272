"""Add up dice."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.canvas import WHITE, rounded_mask, turned
from gui_gym.envs.shared.drawing.geometry import placed
from gui_gym.tasks.captcha.art import backdrop, dark, scatter, tilt
from gui_gym.tasks.captcha.authoring import captcha

_CORNERS, _OTHER_CORNERS = [(-1, -1), (1, 1)], [(1, -1), (-1, 1)]
_EVEN_PIPS: tuple[list[tuple[int, int]], ...] = (
    [],
    _CORNERS,
    [*_CORNERS, *_OTHER_CORNERS],
    [*_CORNERS, *_OTHER_CORNERS, (-1, 0), (1, 0)],
)


def puzzle(draw: Draw) -> Typed:
    count = draw.count(4, 8)
    faces = [1] * count
    for _die in range(draw.rng.randint(1, 5 * count - 1)):  # so that every total is as likely
        faces[draw.rng.choice([die for die, face in enumerate(faces) if face < 6])] += 1
    centers, picture = scatter(draw, count, 33), backdrop(draw)
    for center, face in zip(centers, faces, strict=True):
        angle, color = tilt(draw, 45), dark(draw)
        picture.stamp(turned(rounded_mask(48, 48, 8), angle), center, color)
        for pip in placed(_EVEN_PIPS[face // 2] + [(0, 0)] * (face % 2), center, 13, angle):
            picture.disc(pip, 4, WHITE)
    return Typed(picture, str(sum(faces)), 5 * count - 1)


TASK = captcha(puzzle, _("Type the sum of all the dice."), rating="medium")
