"""Sort things into two boxes by kind."""

from functools import partial

from gui_gym.apps import _
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import Piece, Pieces
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Rect, moved
from gui_gym.tasks.captcha.art import backdrop, card, dark, scatter
from gui_gym.tasks.captcha.authoring import captcha
from gui_gym.tasks.captcha.things import KINDS


def puzzle(draw: Draw) -> Pieces:
    rng, picture, count = draw.rng, backdrop(draw), draw.count(5, 8)
    kinds, boxes = rng.sample(list(KINDS), 2), [Rect(6, 128, 156, 236), Rect(164, 128, 314, 236)]
    for kind, box in zip(kinds, boxes, strict=True):
        picture.text((card(picture, box).center[0], box.top + 13), draw.t(kind).capitalize(), 15)
    chosen = rng.sample([(side, name) for side, kind in enumerate(kinds) for name in KINDS[kind]], count)
    centers, pieces = scatter(draw, count, 23, Rect(0, 0, 320, 124)), []
    for place, (center, (side, name)) in enumerate(zip(centers, chosen, strict=True)):
        drop = moved(boxes[side].grown(-4).cells(4, 3)[4 + place].center, 0, -2)
        show = partial(Canvas.icon, name=name, size=36, color=dark(draw))
        pieces.append(Piece(center, 23, show, boxes[side], drop))
    return Pieces(picture, pieces, 2**count)


TASK = captcha(
    puzzle,
    _("Drag each thing into the box for its kind."),
    rating="easy",
    steps=18,
    split="test",
)
