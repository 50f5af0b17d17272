"""Find the number that makes an equation true."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import formula


def puzzle(draw: Draw) -> Typed:
    rng, most = draw.rng, draw.count(30, 70)
    unknown, known = rng.randint(1, most), rng.randint(2, 29)
    terms: list[int | str] = rng.choice(
        [
            [known, "+", "?", "=", known + unknown],
            ["?", "+", known, "=", known + unknown],
            [known + unknown, "−", "?", "=", known],
        ]
    )
    return Typed(formula(draw, terms), str(unknown), most)


TASK = captcha(puzzle, _("Type the number that the question mark stands for."), rating="easy", split="test")
