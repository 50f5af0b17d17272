"""What a model would have replied at each turn of a recorded episode, in any dialect."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import FormatError, ParseError
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import clip_text
from gui_gym.core.trajectory import Step, Trajectory
from gui_gym.dialects.calls import View, cursor_after
from gui_gym.dialects.dialect import Dialect
from gui_gym.dialects.reading import read_reply
from gui_gym.dialects.scanning import thought_of
from gui_gym.dialects.writing import is_same, write_reply


@dataclass(frozen=True)
class ExampleReply:
    """A reply to `frame` and `output`, at the episode's `step`. One that was refused is no example."""

    step: int
    frame: str
    output: str
    text: str
    is_example: bool


def replies_of(episode: Trajectory, dialect: Dialect, size: Size) -> list[ExampleReply]:
    """An episode's steps as replies in a dialect.

    A model's own reply is kept if it is in the dialect. Raises `FormatError` for what that cannot say.
    """
    replies: list[ExampleReply] = []
    frame, output, view = episode.first_frame, episode.first_output, dialect.view(size)
    answer, answers_apart = "", any(ActionType.ANSWER in verb.types for verb in dialect.verbs)
    for first, said, decided in _decisions(episode):
        is_own = not answer and _says(dialect, said, decided, view)
        for offset, steps in enumerate([decided] if is_own else [[step] for step in decided]):
            actions = [Action.read(step.action) for step in steps]
            is_example = not any(step.action_error for step in steps)
            if not (is_own or answers_apart):  # its answer would end the episode, so it waits for DONE
                if actions[0].type is ActionType.ANSWER:
                    answer = actions[0].text if is_example else answer
                    continue
                if actions[0].type is ActionType.DONE and not actions[0].text.strip():
                    actions = [replace(actions[0], text=answer)]
            thought = "" if offset else thought_of(said)
            texts = [said] if is_own else _written(dialect, actions[0], view, thought, is_example)
            for text in texts:
                replies.append(ExampleReply(first + offset, frame, output, text, is_example))
                output = ""
            frame, output = (
                steps[-1].frame,
                clip_text("\n".join(step.output for step in steps if step.output)),
            )
            view = replace(view, cursor=cursor_after(actions, view.cursor))
    return replies


def _decisions(episode: Trajectory) -> Iterator[tuple[int, str, list[Step]]]:
    said = {0: "", **{decision.step: decision.reply for decision in episode.decisions}}
    firsts = sorted(said)
    for first, end in zip(firsts, [*firsts[1:], None], strict=True):
        if steps := episode.steps[first:end]:
            yield first, said[first], steps


def _says(dialect: Dialect, text: str, steps: Sequence[Step], view: View) -> bool:
    try:
        return is_same([Action.read(step.action) for step in steps], read_reply(dialect, text, view), view)
    except ParseError:
        return "refusal" in steps[0].action


def _written(dialect: Dialect, action: Action, view: View, thought: str, is_example: bool) -> list[str]:
    """The model's own words come before those that we added, though they may take two replies."""
    own = replace(dialect, added=())
    ways = [(own, [action]), (dialect, [action])]
    if action.type is ActionType.DONE and action.text:  # the screen is the same for both
        ways.insert(1, (own, [replace(action, type=ActionType.ANSWER), Action(ActionType.DONE)]))
    for form, (first, *others) in ways:
        for reasoning in dict.fromkeys((thought, "")):
            with contextlib.suppress(FormatError):
                opening = write_reply(form, [first], view, reasoning)
                return [opening, *(write_reply(form, [part], view, "") for part in others)]
    if is_example:
        raise FormatError(action.type.name)
    return [""]
