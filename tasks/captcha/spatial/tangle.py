"""Follow one of several crossing lines."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Clicks
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.envs.shared.drawing.geometry import Disc
from gui_gym.tasks.captcha.art import CHARACTERS, backdrop, dark, token
from gui_gym.tasks.captcha.authoring import captcha


def puzzle(draw: Draw) -> Clicks:
    rng, picture, count, legs = draw.rng, backdrop(draw), draw.count(8, 10), draw.count(2, 4)
    ys = [round(cell.center[1]) for cell in BOARD.cells(1, count)]
    # Lines bend only where all of them are apart, so each crossing is of two straight lines.
    columns = [[(40 + 244 * n // legs, y) for y in rng.sample(ys, count)] for n in range(legs + 1)]
    # They start and end level, so that none runs under another's letter or circle.
    columns = [[(15, y) for _, y in columns[0]], *columns, [(305, y) for _, y in columns[-1]]]
    lines, letters = list(zip(*columns, strict=True)), rng.sample(CHARACTERS, count)
    color = dark(draw)
    picture.lines(lines, color, 2)
    for line, letter in zip(lines, letters, strict=True):
        for bend in line[1:-1]:
            picture.disc(bend, 3, color)
        token(picture, line[0], letter, 11)
        picture.disc(line[-1], 8, WHITE, INK)
    draw.say(letter=letters[0])
    return Clicks(picture, [Disc(lines[0][-1], draw.scale(13, 10))], count)


TASK = captcha(
    puzzle,
    _("Follow the line from {letter}, and click the circle where it ends."),
    rating="hard",
    is_guessable=True,
    has_button=False,
)
