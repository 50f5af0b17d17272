"""An episode as a judge may know it: nothing of its verifier is here."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from gui_gym.core.action import FIELDS, Action, ActionType
from gui_gym.core.spaces import Frame
from gui_gym.core.trajectory import Run, Trajectory
from gui_gym.dialects.scanning import thought_of, to_json

ENDINGS = (ActionType.ANSWER, ActionType.DONE, ActionType.FAIL)

_MAX_QUOTE, _RED = 2000, (255, 0, 0)


def quoted(text: str) -> str:
    """The text as one JSON string, so that it cannot pass for our own words. A long one loses its middle."""
    half = _MAX_QUOTE // 2
    return to_json(text if len(text) <= _MAX_QUOTE else f"{text[:half]} … {text[-half:]}")


@dataclass(frozen=True)
class CaseStep:
    """An action, and what followed it."""

    action: Action
    frame: str
    output: str = ""
    is_refused: bool = False
    thought: str = ""


@dataclass(frozen=True)
class Picture:
    """A frame, with the place of the action that was chosen on it."""

    frame: str
    marked: Action | None = None

    def drawn(self, frame: Frame, max_pixels: int) -> Image.Image:
        image = Image.fromarray(frame)
        if (scale := (max_pixels / (image.width * image.height)) ** 0.5) < 1:
            image = image.resize((max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
        if action := self.marked:
            pen, radius = ImageDraw.Draw(image), max(4, max(image.size) // 50)
            start, end = ((x * image.width, y * image.height) for x, y in (action.point, action.end))
            width = max(2, radius // 4)
            # A ring leaves what was clicked in view.
            pen.ellipse([n + sign * radius for sign in (-1, 1) for n in start], outline=_RED, width=width)
            if "end" in FIELDS[action.type]:
                pen.line([start, end], _RED, width)
        return image


@dataclass
class Case:
    """An episode as a judge sees it. Steps count from 1, as in the report. `load` gives a frame by its id.

    `rules` tell the judge how a benchmark's idea of success differs from ours.
    """

    instruction: str
    first_frame: str
    load: Callable[[str], Frame]
    moves: list[CaseStep] = field(default_factory=list)
    is_out_of_steps: bool = False
    env_error: str = ""
    rules: str = ""

    @classmethod
    def of(cls, run: Run, episode: Trajectory) -> "Case":
        thoughts, thought = {d.step: thought_of(d.reply) for d in episode.decisions}, ""
        case = cls(episode.instruction, episode.first_frame, run.frame, env_error=episode.env_error)
        for index, step in enumerate(episode.steps):
            action, thought = Action.read(step.action), thoughts.get(index, thought)
            case.moves.append(CaseStep(action, step.frame, step.output, bool(step.action_error), thought))
        case.is_out_of_steps = episode.outcome == "out_of_steps"
        return case

    @property
    def has_given_up(self) -> bool:
        return any(m.action.type is ActionType.FAIL and not m.is_refused for m in self.moves[-1:])

    @property
    def has_finished(self) -> bool:
        """Whether it ended by DONE, or because the task ends by itself."""
        return not (self.has_given_up or self.is_out_of_steps or self.env_error)

    @property
    def last_words(self) -> str:
        """Its last answer, claim or reason for giving up."""
        said = (m.action for m in reversed(self.moves) if not m.is_refused)
        return next((action.text for action in said if action.type in ENDINGS and action.text.strip()), "")

    def before(self, step: int, action: Action | None = None) -> Picture:
        is_placed = (
            action
            and "point" in FIELDS[action.type]
            and all(0 <= n <= 1 for n in (*action.point, *action.end))
        )
        shown = step - 1
        while is_placed and shown and self.moves[shown - 1].action.type is ActionType.ZOOM:
            shown -= 1  # points refer to the whole screen
        return Picture(
            self.moves[shown - 1].frame if shown else self.first_frame, action if is_placed else None
        )

    def told(self, step: int) -> str:
        """A step in words, without the agent's claims, which only the final look weighs."""
        move = self.moves[step - 1]
        action = move.action.type.name.lower() if move.action.type in ENDINGS else said(move.action)
        result = f" {'Refused' if move.is_refused else 'Output'}: {quoted(move.output)}" * bool(move.output)
        return f"Step {step}: {action}.{result}"


def said(action: Action) -> str:
    if action.refusal or not action.text:
        return action.described()
    return f"{action.type.name.lower()}({quoted(action.text)})"
