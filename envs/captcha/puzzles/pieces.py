"""Drag pieces to their places."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gui_gym.core.action import Action, Point
from gui_gym.envs.captcha.look import Look
from gui_gym.envs.captcha.puzzles.base import BOARD, DRAGGING, Puzzle, drag
from gui_gym.envs.shared.drawing.canvas import Canvas
from gui_gym.envs.shared.drawing.geometry import Disc, Region, moved


@dataclass(eq=False)
class Piece:
    """Its center belongs in `goal`. A piece with none must stay out of every other piece's goal."""

    center: Point
    radius: float
    show: Callable[[Canvas, Point], None]
    goal: Region | None
    drop: Point | None = None  # where the solution puts it, if not in the middle of its goal


@dataclass
class Pieces(Puzzle):
    """`choices` counts the ways to place them. The last piece is on top."""

    picture: Canvas
    pieces: Sequence[Piece]
    choices: int
    stack: list[Piece] = field(init=False)
    grip: Point | None = field(default=None, init=False)

    extra_actions = DRAGGING

    def __post_init__(self) -> None:
        self.stack = list(self.pieces)

    def entered(self) -> tuple[Point, ...]:
        return tuple(piece.center for piece in self.pieces)

    def is_right(self) -> bool:
        goals = [piece.goal for piece in self.pieces if piece.goal]
        return all(
            piece.center in piece.goal if piece.goal else not any(piece.center in goal for goal in goals)
            for piece in self.pieces
        )

    def answer(self) -> list[Action]:
        return [drag(piece.center, piece.drop or piece.goal.center) for piece in self.pieces if piece.goal]

    def chance(self) -> float:
        return 1 / self.choices

    def press(self, point: Point) -> None:
        if under := [piece for piece in self.stack if point in Disc(piece.center, piece.radius)]:
            self.stack.sort(key=lambda piece: piece is under[-1])
            self.grip = moved(under[-1].center, -point[0], -point[1])

    def move(self, point: Point) -> None:
        if self.grip:
            self.stack[-1].center = BOARD.nearest(moved(point, *self.grip))

    def release(self, start: Point, point: Point) -> None:
        self.grip = None

    def paint(self, board: Canvas, look: Look) -> None:
        for piece in self.stack:
            piece.show(board, piece.center)
