"""Deduce a code from how well some guesses fit it."""

from itertools import permutations

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Typed
from gui_gym.envs.shared.drawing.canvas import INK, WHITE
from gui_gym.tasks.captcha.art import backdrop, card, dark
from gui_gym.tasks.captcha.authoring import captcha

_MOST_GUESSES = 6
_CODES = ["".join(digits) for digits in permutations("0123456789", 3)]


def pegs(guess: str, code: str) -> tuple[int, int]:
    """How many of its digits are in their place, and how many belong in another."""
    placed = sum(one == other for one, other in zip(guess, code, strict=True))
    return placed, len({*guess} & {*code}) - placed


def puzzle(draw: Draw) -> Typed:
    code, *tries = draw.rng.sample(_CODES, 40)
    left, guesses = _CODES, list[str]()
    for guess in tries:
        if len(fitting := [each for each in left if pegs(guess, each) == pegs(guess, code)]) < len(left):
            left, guesses = fitting, [*guesses, guess]
    draw.require(left == [code] and draw.count(3, 5) <= len(guesses) <= draw.count(4, _MOST_GUESSES))
    picture = backdrop(draw)
    for guess, row in zip(guesses, BOARD.grown(-4).cells(1, len(guesses)), strict=True):
        places, (placed, misplaced) = card(picture, row.grown(-2)).cells(7, 1), pegs(guess, code)
        for digit, place in zip(guess, places, strict=False):
            picture.text(place.center, digit, 26, dark(draw))
        for fill, place in zip([INK] * placed + [WHITE] * misplaced, places[4:], strict=False):
            picture.disc(place.center, 9, fill, INK)
    return Typed(picture, code, len(_CODES))


TASK = captcha(
    puzzle,
    _(
        "Type the code of three different digits. A black dot is a right digit in its place, and a "
        "white dot one in the wrong place."
    ),
    rating="hard",
)
