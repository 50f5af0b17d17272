"""Work out an expression, in which a product comes first."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import formula


def puzzle(draw: Draw) -> Typed:
    rng, result = draw.rng, draw.rng.randint(10, 89)
    first, second = rng.randint(2, draw.count(6, 12)), rng.randint(2, 9)
    rest = result - first * second
    draw.require(rest)
    terms: list[int | str] = [first, "×", second, "+" if rest > 0 else "−", abs(rest)]
    if rest > 0 and rng.random() < 0.5:
        terms.reverse()
    return Typed(formula(draw, [*terms, "=", "?"]), str(result), 80)


TASK = captcha(puzzle, _("Type the result."), rating="easy")
