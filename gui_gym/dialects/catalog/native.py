"""Our own dialect: the constructors of `gui_gym.actions`, a call a line. It can say every action."""

import re
from dataclasses import replace
from typing import Any

from gui_gym.core.action import FIELDS, MAX_BATCH, Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Arguments, Call, View, scroll
from gui_gym.dialects.dialect import ALL, Dialect, History, Syntax
from gui_gym.dialects.python_calls import calls_in, code_until, written
from gui_gym.dialects.scanning import json_object, scan, to_json
from gui_gym.dialects.verbs import Values, Verb, at, between, plain, pressing, put, saying, strict, tidy

_CALL = r"(?:actions\.)?(?=[a-z_]+\()"
_OPENER = rf"(?:^|(?<=[a-z]>))[ \t]*(?:Action:[ \t]*)?`{{0,3}}{_CALL}"
_NEXT = re.compile(rf"[ \t]*[;,][ \t]*{_CALL}")
_TEXTS = {"TYPE": "text", "OPEN": "name_or_url", "SWITCH_DEVICE": "name", "CLI": "command"}
_TEXTS |= {"ASK_USER": "question", "ANSWER": "text", "DONE": "answer", "FAIL": "reason"}


def _read_call(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    calls: list[Call] = []
    while True:
        code, end = code_until(text, mark.end(), ")")
        if end is None:
            raise ParseError("The call is cut off before its closing bracket.")
        calls += calls_in(code)
        if len(calls) > MAX_BATCH or not (following := _NEXT.match(text, end)):
            return calls, end
        mark = following


def _spelled(value: Any) -> str:
    return to_json(value) if isinstance(value, str) else repr(value)


def _write(calls: list[Call], thought: str) -> str:
    lines = []
    for call in calls:
        given = {
            key: value
            for key, value in call.arguments.items()
            if value != "" or key not in ("answer", "reason")
        }
        lines.append(written(Call(call.name, given), _spelled, len(given)))
    return "\n".join([f"<think>{thought}</think>"] * bool(thought) + lines)


def _timed(verb: Verb) -> Verb:
    def read(given: Arguments) -> list[Action]:
        return [replace(action, duration=given.seconds("seconds")) for action in verb.read(given)]

    def write(action: Action, view: View) -> list[Values]:
        seconds = {"seconds": tidy(action.duration)} if action.duration else {}
        return [{**values, **seconds} for values in verb.write(action, view)]

    return replace(verb, parameters=f"{verb.parameters} seconds?", read=read, write=write)


def _read_api(given: Arguments) -> list[Action]:
    keywords = {key: value for key, value in given.values.items() if key not in ("function", "arguments")}
    arguments = {**json_object(given.get("arguments", default={}), "api's arguments"), **keywords}
    return [api_call(given.text("function"), arguments)]


def api_call(name: str, arguments: Values) -> Action:
    try:
        return Action(ActionType.API, text=to_json({"name": name, "arguments": arguments}))
    except (TypeError, ValueError, RecursionError):
        raise ParseError(f"The arguments of {name[:40]} are not all JSON values.") from None


def _write_api(action: Action, view: View) -> list[Values]:
    call = json_object(action.text, "An API call")
    return [{"function": call.get("name"), "arguments": call.get("arguments", {})}]


API = Verb("api", "function arguments?", (ActionType.API,), _read_api, _write_api, "arguments is an object")
_KINDS = [kind for kind in ActionType if FIELDS[kind] == ("point",)]
VERBS = [
    *(at(kind.name.lower(), kind, "x y") for kind in _KINDS),
    _timed(at("long_press", ActionType.LONG_PRESS, "x y")),
    _timed(between("drag", ActionType.DRAG, "x y", "x2 y2")),
    _timed(between("swipe", ActionType.SWIPE, "x y", "x2 y2")),
    Verb(
        "scroll",
        "x y dx? dy?",
        (ActionType.SCROLL,),
        lambda given: [
            scroll(given.point("x y"), given.number("dx", default=0), given.number("dy", default=0))
        ],
        lambda a, view: [{**put("x y", a.point, view), "dx": tidy(a.scroll[0]), "dy": tidy(a.scroll[1])}],
        "by notches of 100 px, where positive shows what is right or below",
    ),
    Verb(
        "pinch",
        "x y zoom",
        (ActionType.PINCH,),
        lambda given: [replace(scroll(given.point("x y"), 0, given.number("zoom")), type=ActionType.PINCH)],
        lambda action, view: [{**put("x y", action.point, view), "zoom": tidy(action.scroll[1])}],
        "each unit of zoom doubles the size",
    ),
    Verb(
        "select",
        "x y option",
        (ActionType.SELECT,),
        lambda given: [Action(ActionType.SELECT, given.point("x y"), text=given.text("option"))],
        lambda action, view: [{**put("x y", action.point, view), "option": action.text}],
    ),
    between("zoom", ActionType.ZOOM, "x y", "x2 y2"),
    *(pressing(name, ActionType[name.upper()], "chord", join="+") for name in ("key", "key_down", "key_up")),
    *(plain(kind.name.lower(), Action(kind)) for kind in ActionType if not FIELDS[kind]),
    _timed(plain("wait", Action(ActionType.WAIT))),
    API,
    *(
        saying(name.lower(), ActionType[name], key, optional=name in ("DONE", "FAIL"))
        for name, key in _TEXTS.items()
    ),
]
SYNTAX = Syntax(
    lambda text: scan(text, _OPENER, _read_call),
    _write,
    "<think>Your reasoning, if you need any.</think>\nname(arguments), each action on a line of its own",
)
_STRICT = [verb if verb is API else strict(verb) for verb in VERBS]
NATIVE = Dialect("native", SYNTAX, _STRICT, 1, History(screenshots=0, replies=10, summaries=ALL))
DIALECTS = [NATIVE]
