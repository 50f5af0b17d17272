"""AutoGLM-Phone, as Open-AutoGLM runs it."""

import re
from dataclasses import replace
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call, Spot
from gui_gym.dialects.dialect import ALL, PHONES, Dialect, History, Syntax
from gui_gym.dialects.prompts import IMAGE_FIRST
from gui_gym.dialects.python_calls import calls_in, code_until, loosely_quoted, written
from gui_gym.dialects.scanning import scan, to_json
from gui_gym.dialects.verbs import Verb, at, between, finishing, holding, plain, saying, waiting

_OPENER = r"(?<![A-Za-z_])(?=do\(action=|finish\((?:message=|\)))"
_QUESTION = "Several fit. Which one do you mean?"  # what a bare Interact stands for


def _read_call(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    try:
        code, end = code_until(text, mark.end(), ")")
        (call,) = calls_in(code)
    except ParseError:
        code = text[mark.end() :].rstrip().removesuffix("</answer>").rstrip()
        if not code.endswith(")"):
            raise
        (call, *_), end = loosely_quoted(code), len(text)
    name = call.name if call.name == "finish" else str(call.arguments.pop("action", ""))
    return [replace(call, name=name)], end or len(text)


def _spelled(value: Any) -> str:
    if isinstance(value, Spot):
        return "[{},{}]".format(*value)
    return to_json(value) if isinstance(value, str) else repr(value)


def _write(calls: list[Call], thought: str) -> str:
    codes = (
        written(c if c.name == "finish" else Call("do", {"action": _spaced(c.name), **c.arguments}), _spelled)
        for c in calls
    )
    return f"<think>{thought}</think><answer>{' '.join(codes)}</answer>"


def _usage(verb: Verb) -> str:
    parameters = [f'action="{_spaced(verb.name)}"', *verb.parameters.split()]
    return Syntax.usage(verb) if verb.name == "finish" else f"do({', '.join(parameters)})"


def _spaced(name: str) -> str:
    return name.replace("_", " ") if name.istitle() else name


def _replayed(reply: str) -> str:
    """The model leaves the tags out, and its agent puts them in."""
    if "<answer>" in reply or not (call := re.search(_OPENER, reply)):
        return reply
    return f"<think>{reply[: call.start()].strip()}</think><answer>{reply[call.start() :]}</answer>"


def _read_type(given: Arguments) -> list[Action]:
    text = given.text("text")
    if not given.flag("clear", True):
        return [Action(ActionType.TYPE, text=text)]
    replacing = Action(ActionType.TYPE, text=text) if text else Action(ActionType.KEY, text="backspace")
    return [Action(ActionType.KEY, text="ctrl+a"), replacing]


def _read_wait(given: Arguments) -> list[Action]:
    number = re.search(r"\d{1,9}(?:\.\d+)?", given.text("duration", default=""))
    return _WAIT.read(replace(given, values={"duration": number[0] if number else ""}))


_WAIT = waiting("Wait", "duration")
_VERBS = [
    at("Tap", ActionType.CLICK, "element"),
    at("Double_Tap", ActionType.DOUBLE_CLICK, "element"),
    holding("Long_Press", "element", "duration", default=3),
    between("Swipe", ActionType.SWIPE, "start", "end"),
    Verb(
        "Type Type_Name",
        "text clear?",
        (ActionType.TYPE,),
        _read_type,
        lambda action, _: [{"text": action.text, "clear": False}],
        "it replaces the field's text, unless clear is False",
    ),
    saying("Launch", ActionType.OPEN, "app"),
    plain("Back", Action(ActionType.BACK)),
    plain("Home", Action(ActionType.HOME)),
    replace(_WAIT, read=_read_wait),
    replace(
        saying("Interact Take_over", ActionType.ASK_USER, "message"),
        read=lambda given: [Action(ActionType.ASK_USER, text=given.text("message", default=_QUESTION))],
    ),
    plain("Note Call_API", None),
    finishing("finish", "message"),
]
DIALECTS = [
    Dialect(
        "open-autoglm",
        Syntax(
            lambda text: scan(text, _OPENER, _read_call, has_prose=False),
            _write,
            "<think>Your reasoning.</think><answer>one action, where a point is [x,y]</answer>",
            _usage,
        ),
        _VERBS,
        1000,
        History(replies=ALL, replayed=_replayed),
        is_one_call=True,
        sampling={"max_tokens": 3000, "temperature": 0.0, "top_p": 0.85, "frequency_penalty": 0.2},
        platforms=PHONES,
        added=Words("element", "start", "end", spelled=str.title)("drag key"),
        template=IMAGE_FIRST,
    )
]
