"""UI-TARS. Nothing in a reply says what its numbers are, so each version is a dialect."""

import contextlib
import re
from dataclasses import replace
from itertools import islice
from typing import Any

from gui_gym.core.action import MAX_BATCH, Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call, Spot
from gui_gym.dialects.dialect import ALL, Dialect, History, Resize, Syntax
from gui_gym.dialects.prompts import TASK_APART
from gui_gym.dialects.python_calls import calls_in, code_until, loosely_quoted, written
from gui_gym.dialects.scanning import without_thought
from gui_gym.dialects.verbs import (
    FAIL,
    Verb,
    at,
    between,
    finishing,
    holding,
    plain,
    pressing,
    revealing,
    saying,
)

_ACTION = re.compile(r"(?:(?<![A-Za-z_])Action:|\A)\s*(?=\w+\()")
_MOST_ACTIONS = 20
_BETWEEN_CALLS = re.compile(r"(?:(?<=\))[ \t]*\n\s*\n|(?<='\))[ \t]*\n)(?=\w+\()")
_TEXT_CALL = re.compile(r"\w+\(content=")
_POINT_END = re.compile(r"(</point>|</bbox>|<\|box_end\|>|\d\))'*(?=\s*[,)])")
_BARE_POINT = re.compile(r"(?<=_box=')\(\d+, ?\d+\)(?=')")
_NOTCHES, _WAIT_SECONDS = 5, 5


def _read(text: str) -> list[Call]:
    """The first "Action:" that only calls follow is the last that is not inside one of them."""
    text = without_thought(text).removesuffix("[EOS]").rstrip()
    starts = [found.end() for found in islice(_ACTION.finditer(text), _MOST_ACTIONS + 1)]
    if len(starts) > _MOST_ACTIONS:
        raise ParseError(f"The reply says Action: more than {_MOST_ACTIONS} times.")
    for start in starts:
        with contextlib.suppress(ParseError):
            return _strictly(text[start:])
    if not starts or (text.rfind("Action:") >= starts[-1] and not text.endswith(("'", ")"))):
        return []
    if len(codes := _BETWEEN_CALLS.split(text[starts[-1] :], MAX_BATCH)) > MAX_BATCH:
        raise ParseError(f"A reply holds at most {MAX_BATCH} actions.")
    return [call for code in codes for call in _loosely(code)]


def _strictly(code: str) -> list[Call]:
    return calls_in(code_until(code, 0, "")[0])


def _loosely(code: str) -> list[Call]:
    """These models leave a text's quotes unescaped, a point's quote open, and the last bracket out."""
    code += ")" * code.endswith(("'", '"'))
    return loosely_quoted(code if _TEXT_CALL.match(code) else _POINT_END.sub(r"\1'", code))


def _with_box_tokens(reply: str) -> str:
    """The model writes them, and a server takes them out."""
    return _BARE_POINT.sub(r"<|box_start|>\g<0><|box_end|>", reply)


def _syntax(spot: str) -> Syntax:
    def spell(value: Any) -> str:
        return repr(spot.format(*value) if isinstance(value, Spot) else str(value))

    def write(calls: list[Call], thought: str) -> str:
        return (
            f"Thought: {thought}\n" * bool(thought)
            + "Action: "
            + "\n\n".join(written(c, spell) for c in calls)
        )

    point = spot.format("x", "y")
    form = f"Thought: your reasoning.\nAction: name(parameter='value'), where a point is '{point}'"
    return Syntax(_read, write, form)


def _dialect(name: str, spot: str, keys: tuple[str, str, str], **fields: Any) -> Dialect:
    point, start = (f"{key}|start_box|point|start_point" for key in keys[:2])
    end = f"{keys[2]}|end_box|end_point"
    is_first = name == "1.0"
    scroll = revealing("scroll", point, lambda view: (_NOTCHES, _NOTCHES))
    swipe = between("scroll", ActionType.SWIPE, start, end)

    def read_scroll(given: Arguments) -> list[Action]:
        given.asked.add("direction")  # with an end, it only repeats what the points say
        return (swipe if given.has(*end.split("|")) else scroll).read(given)

    shared = [
        at("click left_single", ActionType.CLICK, point),
        between("drag select", ActionType.DRAG, start, end),
        saying("type", ActionType.TYPE, "content"),
        plain("wait", Action(ActionType.WAIT, duration=_WAIT_SECONDS)),
        plain("call_user", FAIL) if is_first else plain("call_user", FAIL).unlisted(),
        plain("error_env", FAIL).unlisted(),
        saying("finished", ActionType.DONE, "content", optional=True)
        if is_first
        else finishing("finished", "content"),
    ]
    hotkey = pressing("hotkey", ActionType.KEY, "key|hotkey", join=" ")
    navigation = [
        saying("open_app", ActionType.OPEN, "app_name"),
        plain("press_home", Action(ActionType.HOME)),
        plain("press_back", Action(ActionType.BACK)),
    ]
    computer = [
        *shared,
        at("left_double", ActionType.DOUBLE_CLICK, point),
        at("right_single", ActionType.RIGHT_CLICK, point),
        hotkey,
        replace(scroll, read=read_scroll),
        at("hover", ActionType.MOVE, point).unlisted(),
        pressing("press keydown", ActionType.KEY_DOWN, "key|press", join=" ").unlisted(),
        pressing("release keyup", ActionType.KEY_UP, "key|press", join=" ").unlisted(),
    ]
    phone: list[Verb] = [
        *shared,
        holding("long_press", point, "time") if is_first else at("long_press", ActionType.LONG_PRESS, point),
        replace(swipe if is_first else scroll, read=read_scroll),
        *navigation,
    ]
    words = Words(point, start, end, "content")
    on_phone = Dialect(
        f"ui-tars-{name}",
        _syntax(spot),
        phone,
        history=History(screenshots=4, replies=ALL, replayed=_with_box_tokens if spot == _BOX else str),
        added=[hotkey, *words("ask_user" if is_first else "swipe ask_user")],
        template=TASK_APART,
        **fields,
    )
    added = [*navigation, *words("triple_click long_press swipe select_option switch_device ask_user")]
    return replace(on_phone, verbs=computer, added=added, on_phone=on_phone)


_BOX, _BOX_KEYS = "<|box_start|>({},{})<|box_end|>", ("start_box", "start_box", "end_box")
DIALECTS = [
    _dialect(
        "1.0",
        _BOX,
        _BOX_KEYS,
        scale=1000,
        sampling={"max_tokens": 1000, "temperature": 0.0, "top_p": 0.9, "frequency_penalty": 1.0},
    ),
    _dialect(
        "1.5",
        _BOX,
        _BOX_KEYS,
        scale="pixels",
        resize=Resize(28, 78_400, 12_845_056),
        sampling={"max_tokens": 400, "temperature": 0.0},
    ),
    _dialect(
        "doubao",
        "<point>{} {}</point>",
        ("point", "start_point", "end_point"),
        scale=1000,
        sampling={"max_tokens": 3000, "temperature": 0.0},
    ),
]
