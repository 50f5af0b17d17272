"""AndroidWorld's JSON actions."""

import re
from dataclasses import replace

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call
from gui_gym.dialects.dialect import ALL, PHONES, Dialect, History, Syntax
from gui_gym.dialects.python_calls import dict_at
from gui_gym.dialects.scanning import json_at, json_object, scan, to_json
from gui_gym.dialects.verbs import (
    DIRECTIONS,
    DONE,
    ENTER,
    FAIL,
    Verb,
    answering,
    at,
    choosing,
    plain,
    saying,
    submitting,
)

_OPENER = r"""(?=\{\s*(?:["']|\Z))"""
# A finger that starts on the very edge would be the system's gesture, or on its bars.
_INSET = 0.1
_BY_INDEX = "index, an element's number, may stand in place of x and y"


def _read_object(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    try:
        value, end = json_at(text, mark.end())
    except ParseError:
        value, end = dict_at(text, mark.end())
    action = json_object(value, "The action")
    if not isinstance(action.get("action_type"), str):
        raise ParseError('The action has no "action_type".')
    return [Call(action["action_type"], action)], end


def _write(calls: list[Call], thought: str) -> str:
    actions = (f"Action: {to_json({'action_type': call.name, **call.arguments})}" for call in calls)
    return "\n".join([f"Reason: {thought}", *actions])


def _target(given: Arguments) -> Point:
    if given.has("index") and given.has("x", "y"):
        raise ParseError(f"{given.verb} takes an index, or x and y, and not both.")
    return given.element("index").center if given.has("index") else given.point("x y")


def _tap(name: str, kind: ActionType) -> Verb:
    return replace(
        at(name, kind, "x y"), read=lambda given: [Action(kind, _target(given))], note_with_elements=_BY_INDEX
    )


def _read_input(given: Arguments) -> list[Action]:
    tap = [Action(ActionType.CLICK, _target(given))] if given.has("index", "x", "y") else []
    clears = given.flag("clear_text", False)
    clearing = [Action(ActionType.KEY, text=key) for key in ("ctrl+a", "backspace") if clears]
    return [*tap, *clearing, *_SUBMIT.read(given)]


def _read_scroll(given: Arguments) -> list[Action]:
    left, top, right, bottom = given.element("index").box if given.has("index") else (0, 0, 1, 1)
    (across, down), x, y = given.choice("direction", DIRECTIONS), (left + right) / 2, (top + bottom) / 2
    end = x - across * (right - left) / 2, y - down * (bottom - top) / 2
    return [Action(ActionType.SWIPE, (x, y), (min(max(end[0], 0), 1), min(max(end[1], 0), 1)))]


def _read_swipe(given: Arguments) -> list[Action]:
    """Up and down follow the finger, and left and right go against it."""
    across, down = given.choice("direction", DIRECTIONS)
    x, y = -across * (0.5 - _INSET), down * (0.5 - _INSET)
    return [Action(ActionType.SWIPE, (0.5 - x, 0.5 - y), (0.5 + x, 0.5 + y))]


_SUBMIT = submitting("input_text")
_EACH_WAY = [{"direction": name} for name in DIRECTIONS]
_VERBS = [
    _tap("click", ActionType.CLICK),
    _tap("double_tap", ActionType.DOUBLE_CLICK),
    _tap("long_press", ActionType.LONG_PRESS),
    replace(
        _SUBMIT, parameters="text x? y? clear_text? enter?", read=_read_input, note_with_elements=_BY_INDEX
    ),
    Verb(
        "scroll",
        "direction",
        (ActionType.SWIPE,),
        _read_scroll,
        lambda *_: _EACH_WAY,
        "scroll; direction is the side to bring into view: up, down, left or right",
        is_all_in_note=True,
        note_with_elements="with index, an element's number, it scrolls that element",
    ),
    Verb(
        "swipe",
        "direction",
        (ActionType.SWIPE,),
        _read_swipe,
        lambda *_: _EACH_WAY,
        "across the whole screen",
    ),
    replace(plain("keyboard_enter", ENTER, "press Enter"), is_all_in_note=True),
    plain("navigate_home", Action(ActionType.HOME)),
    plain("navigate_back", Action(ActionType.BACK)),
    saying("open_app", ActionType.OPEN, "app_name"),
    plain("wait", Action(ActionType.WAIT)),
    saying("answer", ActionType.ANSWER, note="then end with status"),
    choosing("status", "goal_status", {"complete": DONE, "infeasible": FAIL}),
    plain("unknown", None),
]
_FORM = _write([Call("the action's name", {"a parameter": "its value"})], "your reasoning.")
_SYNTAX = Syntax(lambda text: scan(text, _OPENER, _read_object), _write, _FORM)
DIALECTS = [
    Dialect(
        "android-world",
        _SYNTAX,
        _VERBS,
        "pixels",
        History(summaries=ALL),
        is_one_call=True,
        sampling={"max_tokens": 1000, "temperature": 0.0},
        platforms=PHONES,
        added=[*Words("x y", "x y", "x2 y2")("drag swipe_to key ask_user"), answering("finish")],
    )
]
