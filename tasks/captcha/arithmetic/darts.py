"""Browse to the dartboard with a given score."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Stepper
from gui_gym.envs.shared.drawing.canvas import INK, WHITE, Canvas
from gui_gym.envs.shared.drawing.geometry import toward
from gui_gym.tasks.captcha.art import backdrop, dark
from gui_gym.tasks.captcha.authoring import captcha

_OPTIONS = 12


def puzzle(draw: Draw) -> Stepper:
    rng, center = draw.rng, BOARD.center
    scores, color, picture = rng.sample(range(1, 16), 8), dark(draw), backdrop(draw)
    draws = [rng.choices(range(8), k=draw.count(2, 4)) for _ in range(4 * _OPTIONS)]
    throws = list({sum(scores[sector] for sector in darts): darts for darts in draws}.values())[:_OPTIONS]
    draw.require(len(throws) == _OPTIONS)
    rng.shuffle(throws)
    picture.disc(center, 116, WHITE, color, 3)
    picture.lines(
        [[toward(center, angle, 114), toward(center, angle, -114)] for angle in range(0, 180, 45)], color
    )
    for sector, score in enumerate(scores):
        picture.text(toward(center, 45 * sector + 22.5, 99), score, 18)

    def show(board: Canvas, option: int) -> None:
        for dart, sector in enumerate(throws[option]):
            board.disc(toward(center, 45 * sector + 22.5, 78 - 15 * dart), 6, (220, 30, 35), INK, 1)

    goal = rng.randrange(1, _OPTIONS)
    draw.say(total=sum(scores[sector] for sector in throws[goal]))
    return Stepper(picture, show, _OPTIONS, goal)


TASK = captcha(
    puzzle,
    _("Use the arrows to find the board whose red darts add up to {total}."),
    rating="hard",
    is_guessable=True,
    steps=24,
)
