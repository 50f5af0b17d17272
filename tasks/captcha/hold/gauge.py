"""Let go while a gauge is in its green zone."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Hold
from gui_gym.envs.shared.drawing.canvas import INK, Canvas
from gui_gym.envs.shared.drawing.geometry import Rect
from gui_gym.tasks.captcha.art import anywhere, backdrop, card
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.props import hold_button

_PIXELS_PER_SECOND = 56


def _x(seconds: float) -> float:
    return 20 + _PIXELS_PER_SECOND * min(seconds, 5)


def puzzle(draw: Draw) -> Hold:
    picture, width = backdrop(draw), draw.scale(0.5, 0.2)
    least, top = round(draw.rng.uniform(0.4, 4.9 - width), 2), draw.rng.randint(20, 50)
    card(picture, Rect(6, top - 12, 314, top + 68))
    picture.fill(Rect(_x(0), top, _x(5), top + 30), (225, 228, 233))
    picture.fill(Rect(_x(least), top, _x(least + width), top + 30), (40, 180, 80))
    for quarter in range(21):
        x = _x(quarter / 4)
        picture.fill(Rect(x, top + 30, x + 1, top + (35 if quarter % 4 else 42)), INK)
    for second in range(6):
        picture.text((_x(second), top + 54), f"{second}{draw.t(' s')}", 13)

    def show(board: Canvas, seconds: float) -> None:
        board.fill(Rect(_x(0) - 1, top + 11, _x(seconds) + 1, top + 19), INK)

    button = hold_button(draw, picture, anywhere(draw, Rect(60, 160, 260, 205)))
    return Hold(picture, button, 1, least, least + width, show)


TASK = captcha(
    puzzle,
    _("Hold the button, and let go while the bar is in the green zone."),
    rating="medium",
    is_guessable=True,
    has_button=False,
    split="test",
)
