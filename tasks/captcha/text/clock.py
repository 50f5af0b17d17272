"""Read a clock's hands."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Typed
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import Rect, toward
from gui_gym.tasks.captcha.art import anywhere, backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Typed:
    hour, minute = draw.rng.randint(1, 12), 5 * draw.rng.randrange(12)
    hour_angle = 30 * hour + minute / 2
    draw.require(20 < (hour_angle - 6 * minute) % 360 < 340)  # so that neither hand hides the other
    picture, center, color = backdrop(draw), anywhere(draw, Rect(115, 114, 205, 126)), dark(draw)
    picture.disc(center, 106, WHITE, color, 4)
    for number in range(1, 13):
        picture.line([toward(center, 30 * number, 94), toward(center, 30 * number, 101)], INK, 2)
        if number % draw.count(1, 3) == 0:
            picture.text(toward(center, 30 * number, 80), number, 17)
    picture.line([center, toward(center, hour_angle, 46)], color, 7)
    picture.line([center, toward(center, 6 * minute, 90)], INK, 3)
    spellings = [f"{hours:02}:{minute:02}" for hours in (hour, (hour + 12) % 24)]
    return Typed(picture, f"{hour}:{minute:02}", 144, [*spellings, f"{hour % 12}:{minute:02}"])


TASK = captcha(
    puzzle,
    _("Type the time that the hands show, as H:MM."),
    rating="medium",
    split="test",
)
