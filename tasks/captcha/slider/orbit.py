"""Send a bead around a loop to a named stop."""

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, SHORT_TRAVEL, Slider
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import toward
from gui_gym.tasks.captcha.art import GRAY, backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import name_of, things


def puzzle(draw: Draw) -> Slider:
    rng, picture, color = draw.rng, backdrop(draw), dark(draw)
    names, start, way = things(draw, draw.count(8, 12)), rng.uniform(0, 360), rng.choice([1, -1])
    stops = [round((n + 1) * SHORT_TRAVEL / (len(names) + 1)) + rng.randint(-2, 2) for n in range(len(names))]

    def place(value: float, radius: float) -> Point:
        return toward(BOARD.center, start + way * 360 * value / SHORT_TRAVEL, radius)

    picture.disc(BOARD.center, 72, None, GRAY, 4)
    for name, stop in zip(names, stops, strict=True):
        picture.disc(place(stop, 70), 7, WHITE, INK)
        picture.icon(place(stop, 100), name, 30, dark(draw))

    def show(board: Canvas, value: float) -> None:
        board.disc(place(value, 70), 9, color, WHITE)

    chosen = rng.randrange(len(names))
    draw.say(thing=name_of(draw, names[chosen]))
    return Slider(picture, show, stops[chosen], draw.scale(5, 3), needs_button=True)


TASK = captcha(
    puzzle,
    _("Drag the slider to bring the bead to the stop beside the {thing}."),
    rating="medium",
    is_guessable=True,
    split="test",
)
