"""Make a task of a rule engine."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from gui_gym.apps import _
from gui_gym.core.action import Action, ActionDict, Point
from gui_gym.core.errors import TaskError
from gui_gym.core.screen import Screen
from gui_gym.core.task import DIFFICULTIES, Checkpoint, Evidence, TaskSpec
from gui_gym.core.translations import Translated
from gui_gym.envs.captcha.draw import Draw
from gui_gym.envs.captcha.puzzles import BOARD, Puzzle
from gui_gym.envs.captcha.stage import CaptchaStage


def captcha(
    engine: Callable[[Draw], Puzzle],
    english: str,
    chinese: str = "",
    rating: str = "",
    *,
    has_button: bool = True,
    is_guessable: bool = False,
    steps: int = 12,
    split: str = "train",
) -> TaskSpec:
    """A task whose id comes from the engine's file.

    Args:
        engine: It draws a puzzle. `Draw.say` fills the blanks of the instruction.
        english: The instruction, marked with `_`.
        chinese: Its Chinese, if that is not in a catalogue.
        rating: "easy", "medium" or "hard".
        has_button: Whether the puzzle ends with a press on Verify, which the instruction then asks for.
        is_guessable: Whether a guess or a fixed answer can pass near 5% of the time. See `CaptchaStage`.
        steps: The budget of steps.
        split: "train" or "test".
    """
    family, name = engine.__module__.split(".")[-2:]
    if rating not in DIFFICULTIES:
        raise TaskError(f"The CAPTCHA {family}/{name} needs a rating among {DIFFICULTIES}, not {rating!r}.")
    frame = _("{text} Then press Verify.") if has_button else "{text}"
    instruction: Mapping[str, str] = Translated(english, frame)
    if chinese:
        instruction = {"en": instruction["en"], "zh": Translated(chinese, frame)["zh"]}
    return TaskSpec(
        f"captcha/{family}/{name.replace('_', '-')}",
        instruction,
        stage=CaptchaStage(engine, is_guessable),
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

    def on_screen(point: Point) -> Point:
        left, top, right, bottom = screen.find(role="img").box  # a second puzzle's may be elsewhere
        x, y = round(point[0]) / BOARD.width, round(point[1]) / BOARD.height
        return left + x * (right - left), top + y * (bottom - top)

    for move in solution:
        yield replace(move, point=on_screen(move.point), end=on_screen(move.end)).to_dict()
