"""Make a task of a rule engine."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gui_gym.core.action import Action, ActionDict, Point
from gui_gym.core.screen import Screen
from gui_gym.core.task import Checkpoint, Evidence, TaskSpec
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Puzzle
from gui_gym.envs.captcha.stage import CaptchaStage


def captcha(
    engine: Callable[[Draw], Puzzle],
    english: str,
    chinese: str,
    rating: str,
    *,
    has_button: bool = True,
    steps: int = 12,
    split: str = "train",
) -> TaskSpec:
    """The id comes from the engine's file. `Draw.say` fills in the instruction."""
    family, name = engine.__module__.split(".")[-2:]
    if has_button:
        english, chinese = f"{english} Then press Verify.", f"{chinese}然后点击“验证”。"
    return TaskSpec(
        f"captcha/{family}/{name.replace('_', '-')}",
        {"en": english, "zh": chinese},
        stage=CaptchaStage(engine),
        checkpoints=[Checkpoint(is_accepted)],
        oracle=follow,
        max_steps=steps,
        tags=[rating],
        split=split,
        provenance="gui-gym",
    )


def is_accepted(evidence: Evidence) -> bool:
    return bool(evidence.state.accepted)


def follow(screen: Screen, solution: list[Action]) -> Iterator[ActionDict]:
    """Carry a solution over from the board's pixels to the screenshot."""
    left, top, right, bottom = screen.find(role="img").box

    def on_screen(point: Point) -> Point:
        x, y = round(point[0]) / BOARD.width, round(point[1]) / BOARD.height
        return left + x * (right - left), top + y * (bottom - top)

    for move in solution:
        yield replace(move, point=on_screen(move.point), end=on_screen(move.end)).to_dict()
