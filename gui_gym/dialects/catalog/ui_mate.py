"""UI-Mate, which writes its calls in XML."""

import re
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Arguments, Call
from gui_gym.dialects.dialect import QWEN3_RESIZE, Dialect, History, Syntax
from gui_gym.dialects.key_names import chord, keys_of
from gui_gym.dialects.scanning import after_thought, json_at, scan, to_json
from gui_gym.dialects.tool_calls import FIVE_CLICKS, action_call, in_words, name_and_arguments
from gui_gym.dialects.verbs import Verb, at, between, ending, pressing, waiting, wheel

_OPENER = r"<tool_call>\s*|(?=<function=)"
_FUNCTION = re.compile(r"<function=([^>\n]{0,80})>\s*")
_PARAMETER = re.compile(r"<parameter=(\w{1,40})>(.*?)</parameter>\s*(?=<parameter=|</function>)", re.DOTALL)
_LAST_WORDS = re.compile(r"<action>(.*)</action>(?!.*<)", re.DOTALL)
_ESCAPE = re.compile(r"""\\([ntr\\'"]|u[0-9a-fA-F]{4})""")
_SUCCESSES = ("success", "successful", "yes", "ok")


def _json_or_text(name: str, text: str) -> Any:
    try:
        value, end = json_at(text.replace("'", '"') if '"' not in text else text, 0)
    except ParseError:
        return text
    if end < len(text):
        raise ParseError(f"{name} holds more than one value.")
    return value


def _read_function(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    if text.startswith("{", mark.end()):  # a server that parses tool calls gives them back as JSON
        value, end = json_at(text, mark.end())
        return [action_call(*name_and_arguments(value))], end
    if not (function := _FUNCTION.match(text, mark.end())):
        raise ParseError("The call is cut off, or has no <function=…>.")
    values: dict[str, Any] = {}
    position = function.end()
    while parameter := _PARAMETER.match(text, position):
        name, value, position = parameter[1], parameter[2].strip(), parameter.end()
        if name in values:
            raise ParseError(f"The call has {name} twice.")
        values[name] = value
        if name != "text" and value.startswith(("[", "{")):
            values[name] = _json_or_text(name, value)
    if not text.startswith("</function>", position):
        raise ParseError("The call is cut off before </function>.")
    return [action_call(function[1].strip(), values)], position


def _read(text: str) -> list[Call]:
    if calls := scan(text, _OPENER, _read_function):
        return calls
    said = after_thought(text)
    words = _LAST_WORDS.match(said, max(said.find("<action>"), 0))
    return [Call("call_user", {"text": words[1]})] if words else []


def _write(calls: list[Call], thought: str) -> str:
    lines = [f"<think>{thought}</think>", f"<action>{in_words(calls)}</action>"]
    for call in calls:
        lines += ["<tool_call>", "<function=computer_use>"]
        for name, value in {"action": call.name, **call.arguments}.items():
            lines += [
                f"<parameter={name}>",
                value if isinstance(value, str) else to_json(value),
                "</parameter>",
            ]
        lines += ["</function>", "</tool_call>"]
    return "\n".join(lines)


def _read_type(given: Arguments) -> list[Action]:
    def decoded(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)

    return [Action(ActionType.TYPE, text=_ESCAPE.sub(decoded, given.text("text")))]


def _escaped(text: str) -> str:
    """Also the spaces at its ends, which would be stripped."""
    plain = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t").replace("\r", "\\r")
    return re.sub(r"\A\s|\s\Z", lambda space: f"\\u{ord(space[0]):04x}", plain)


def _read_press(given: Arguments) -> list[Action]:
    keys = given.get("keys")
    return [
        Action(ActionType.KEY, text=chord(keys_of(key)))
        for key in (keys if isinstance(keys, list) else [keys])
    ]


def _read_finished(given: Arguments) -> list[Action]:
    return [Action(ActionType.DONE if given.text("status").lower() in _SUCCESSES else ActionType.FAIL)]


_FORM = _write([Call("the action's name", {"a_parameter": "its value"})], "Your reasoning.")
DIALECTS = [
    Dialect(
        "ui-mate",
        Syntax(_read, _write, _FORM.replace("The action's name.", "What you do, in one sentence.")),
        [
            *FIVE_CLICKS,
            at("mouse_move", ActionType.MOVE),
            between("drag", ActionType.DRAG, "", "coordinate"),
            Verb(
                "type",
                "text",
                (ActionType.TYPE,),
                _read_type,
                lambda action, _: [{"text": _escaped(action.text)}],
            ),
            pressing("hotkey", ActionType.KEY),
            Verb("press", "keys", (ActionType.KEY,), _read_press, note="but one after another"),
            pressing("key_down", ActionType.KEY_DOWN),
            pressing("key_up", ActionType.KEY_UP),
            wheel("scroll sroll", "pixels", "direction"),
            waiting("wait", "time"),
            Verb(
                "finished",
                "status",
                (ActionType.DONE, ActionType.FAIL),
                _read_finished,
                lambda *_: [{"status": "success"}, {"status": "failure"}],
                "status is success or failure",
            ),
            Verb(
                "call_user",
                "text",
                (ActionType.DONE,),
                lambda given: [ending(given.text("text", default=""))],
                lambda action, _: [{"text": action.text}],
            ),
        ],
        999,
        History(screenshots=3, replies=100, keeps_first_screenshot=True, result_tag="tool_response"),
        QWEN3_RESIZE,
    )
]
