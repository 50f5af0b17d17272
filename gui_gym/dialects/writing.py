"""From actions to a model's text. Whatever is written is read back, so that it cannot mean something else."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import replace

from gui_gym.core.action import FIELDS, Action, ActionType
from gui_gym.core.errors import ActionError, FormatError, ParseError
from gui_gym.core.keys import parse_chord
from gui_gym.dialects.calls import Call, View, cursor_after
from gui_gym.dialects.dialect import Dialect
from gui_gym.dialects.reading import KEY_TYPES, read_call, read_reply
from gui_gym.dialects.verbs import DONE, ENTER

_PACED = (ActionType.DRAG, ActionType.SWIPE)


def write_reply(dialect: Dialect, actions: Sequence[Action], view: View, thought: str) -> str:
    for action in actions:
        try:
            action.check()
            if action.type in KEY_TYPES:
                parse_chord(action.text)
        except ActionError as error:
            raise FormatError(f"{action.type.name} cannot be written: {error}") from None
    problem = FormatError("There are no actions to write.")
    for variant in (actions, _joined(actions), _parted(actions)) if actions else ():
        try:
            text = dialect.syntax.write(_calls(dialect, variant, view), thought)
            if is_same(actions, read_reply(dialect, text, view), view):
                return text
            raise ParseError("It would be read back as something else.")
        except ParseError as error:
            problem = FormatError(f"{dialect.name} cannot say {_described(actions)} in one reply. {error}")
        except FormatError as error:
            problem = error if variant is actions else problem
    raise problem


def _calls(dialect: Dialect, actions: Sequence[Action], view: View) -> list[Call]:
    calls: list[Call] = []
    for action in actions:
        call = _call(dialect, action, view)
        if not call and "point" in FIELDS[action.type]:  # it may act at the cursor
            move = _call(dialect, Action(ActionType.MOVE, action.point), view)
            call = move and _call(dialect, action, replace(view, cursor=action.point))
            calls += [move] if move else []
        if not call:
            raise FormatError(f"{dialect.name} cannot say {_described([action])}.")
        calls.append(call)
        view = replace(view, cursor=cursor_after([action], view.cursor))
    return calls


def _call(dialect: Dialect, action: Action, view: View) -> Call | None:
    for verb in (*dialect.verbs, *dialect.added):
        for arguments in verb.write(action, view) if action.type in verb.types else ():
            call = Call(verb.name, arguments)
            with contextlib.suppress(ParseError):
                if is_same([action], read_call(dialect, call, view), view):
                    return call
    return None


def is_same(wanted: Sequence[Action], read: Sequence[Action], view: View) -> bool:
    """Whether the actions that were read back do what was wanted.

    Rounding, a drag's pace, the reason for giving up, and how the effect is cut into steps may differ.
    """
    wanted, read = _essence(wanted, view), _essence(read, view)
    return len(wanted) == len(read) and all(_matches(*pair, view) for pair in zip(wanted, read, strict=True))


def _essence(actions: Sequence[Action], view: View) -> list[Action]:
    parted = _parted(actions)
    return [
        action
        for action, following in zip(parted, [*parted[1:], DONE], strict=True)
        if not (
            action.type is ActionType.MOVE
            and "point" in FIELDS[following.type]
            and _is_near(action.point, following.point, view)
        )
    ]


def _matches(wanted: Action, read: Action, view: View) -> bool:
    kind = wanted.type
    if kind is not read.type:
        return False
    if kind in KEY_TYPES:
        return parse_chord(wanted.text) == parse_chord(read.text)
    is_any_duration = kind in _PACED or not wanted.duration
    return (
        (kind is ActionType.FAIL or wanted.text == read.text)
        and _is_near(wanted.point, read.point, view)
        and _is_near(wanted.end, read.end, view)
        and math.dist(wanted.scroll, read.scroll) < 0.01
        and (is_any_duration or abs(wanted.duration - (read.duration or 1)) < 0.001)
    )


def _is_near(one: Sequence[float], other: Sequence[float], view: View) -> bool:
    units = view.size if view.extent == (1, 1) else view.extent
    return all(abs(a - b) * unit <= 1.001 for a, b, unit in zip(one, other, units, strict=True))


def _parted(actions: Sequence[Action]) -> list[Action]:
    """Enter apart from the text before it, and an answer apart from DONE."""
    parted = []
    for action in actions:
        if action.type is ActionType.DONE and action.text:
            parted += [Action(ActionType.ANSWER, text=action.text), DONE]
        elif action.type is ActionType.TYPE and action.text.endswith("\n"):
            text = action.text.rstrip("\n")
            parted += [replace(action, text=text)] * bool(text) + [ENTER] * (len(action.text) - len(text))
        else:
            parted.append(action)
    return parted


def _joined(actions: Sequence[Action]) -> list[Action]:
    joined: list[Action] = []
    for action in actions:
        last = joined[-1].type if joined else None
        if last is ActionType.ANSWER and action == DONE:
            joined[-1] = replace(joined[-1], type=ActionType.DONE)
        elif (
            last is ActionType.TYPE
            and action.type is ActionType.KEY
            and parse_chord(action.text) == ["Enter"]
        ):
            joined[-1] = replace(joined[-1], text=joined[-1].text + "\n")
        else:
            joined.append(action)
    return joined


def _described(actions: Sequence[Action]) -> str:
    return "; ".join(action.described()[:100] for action in actions[:5])
