"""Find a string of characters that winds through a grid."""

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Trace
from gui_gym.envs.shared.drawing.geometry import Disc
from gui_gym.tasks.captcha.art import CHARACTERS, backdrop, dark, tiles
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.lattice import Lattice

_GRID = Lattice(8, 6)


def puzzle(draw: Draw) -> Trace:
    rng, route = draw.rng, _GRID.walk(draw, draw.count(4, 7))
    letters = rng.choices(rng.sample(CHARACTERS, 6), k=_GRID.size)
    word, ways = [letters[cell] for cell in route], [[cell] for cell in range(_GRID.size)]
    ways = [way for way in ways if letters[way[0]] == word[0]]
    for letter in word[1:]:
        ways = [[*way, n] for way in ways for n in _GRID.around(way[-1]) if letters[n] == letter]
    draw.require(ways == [route])
    picture = backdrop(draw)
    cells = tiles(picture, _GRID.columns, _GRID.rows, BOARD)
    for cell, letter in zip(cells, letters, strict=True):
        picture.text(cell.center, letter, 22, dark(draw))
    others = [Disc(cell.center, 12) for index, cell in enumerate(cells) if index not in route]
    draw.say(word="".join(word))
    return Trace(
        picture,
        [cells[cell].center for cell in route],
        [Disc(cells[cell].center, draw.scale(19, 15)) for cell in route],
        lambda point: not any(point in other for other in others),
        _GRID.size * 2 ** (len(route) - 1),
    )


TASK = captcha(
    puzzle,
    _("Draw a line through {word}. Each character is beside, above or below the one before."),
    rating="medium",
    steps=24,
)
