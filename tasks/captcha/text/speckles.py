"""Read digits that only the size of their dots sets apart."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.canvas import WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import moved
from gui_gym.tasks.captcha.art import dark, tilt
from gui_gym.tasks.captcha.authoring import captcha

_DIGITS, _COUNT, _PITCH = "2345679", 3, 8


def puzzle(draw: Draw) -> Typed:
    rng, digits = draw.rng, draw.rng.choices(_DIGITS, k=_COUNT)
    stencil, picture = Canvas.blank((320, 240), (0, 0, 0)), Canvas.blank((320, 240), WHITE)
    for digit, cell in zip(digits, BOARD.grown(-4).cells(_COUNT, 1), strict=True):
        stencil.text(moved(cell.center, 0, rng.randint(-45, 45)), digit, 140, WHITE, angle=tilt(draw, 12))
    coverage = stencil.image.convert("L").reduce(_PITCH).tobytes()
    colors, noise = [dark(draw) for _each in range(5)], draw.scale(0.02, 0.12)
    for cell, covered in zip(BOARD.cells(320 // _PITCH, 240 // _PITCH), coverage, strict=True):
        is_large = covered > 127 or rng.random() < noise
        picture.disc(cell.center, 4 if is_large else 2, rng.choice(colors))
    return Typed(picture, "".join(digits), len(_DIGITS) ** _COUNT)


TASK = captcha(puzzle, _("Type the three digits that the large dots form."), rating="medium", split="test")
