"""Browse to the piece that is the sample turned, and not mirrored."""

from collections.abc import Iterable

from gui_gym.apps import _
from gui_gym.core.action import Point
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Stepper
from gui_gym.envs.shared.drawing.canvas import INK, Canvas, Color
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import backdrop, card, dark
from gui_gym.tasks.captcha.authoring import captcha

Blocks = frozenset[tuple[int, int]]
_OPTIONS, _SIDE = 12, 20


def _cornered(blocks: Iterable[tuple[int, int]]) -> Blocks:
    xs, ys = zip(*blocks, strict=True)
    return frozenset((x - min(xs), y - min(ys)) for x, y in zip(xs, ys, strict=True))


def _turns(blocks: Blocks) -> list[Blocks]:
    turns = [blocks]
    for _each in range(3):
        turns.append(_cornered((-y, x) for x, y in turns[-1]))
    return turns


def _grown(draw: Draw) -> Blocks:
    blocks = [(0, 0)]
    while len(blocks) < draw.count(5, 7):
        (x, y), (dx, dy) = draw.rng.choice(blocks), draw.rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        blocks += [(x + dx, y + dy)] if (x + dx, y + dy) not in blocks else []
    return _cornered(blocks)


def _paint(picture: Canvas, center: Point, blocks: Blocks, color: Color) -> None:
    width, height = map(max, zip(*blocks, strict=True))
    for x, y in blocks:
        picture.fill(
            Rect.around(moved(center, (x - width / 2) * _SIDE, (y - height / 2) * _SIDE), _SIDE - 2), color
        )


def puzzle(draw: Draw) -> Stepper:
    sample = _grown(draw)
    same, mirrored = _turns(sample), _cornered((-x, y) for x, y in sample)
    others = [draw.rng.choice(_turns(mirrored)), *(_grown(draw) for _ in range(2 * _OPTIONS))]
    options = [blocks for blocks in others if blocks not in same][: _OPTIONS - 1]
    draw.require(mirrored not in same and len(options) == _OPTIONS - 1)
    draw.rng.shuffle(options)
    options.insert(goal := draw.rng.randrange(1, _OPTIONS), draw.rng.choice(same[1:]))
    picture, color = backdrop(draw), dark(draw)
    _paint(picture, card(picture, Rect(6, 44, 154, 196)).center, sample, INK)
    return Stepper(picture, lambda board, n: _paint(board, (238, 120), options[n], color), _OPTIONS, goal)


TASK = captcha(
    puzzle,
    _("Use the arrows to find the piece on the left, turned but not mirrored."),
    rating="hard",
    is_guessable=True,
    steps=24,
    split="test",
)
