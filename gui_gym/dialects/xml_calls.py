"""The XML form of `<tool_call>`, which Qwen3.5 and the models that descend from it write."""

import re
from collections.abc import Callable
from typing import Any

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Arguments, Call
from gui_gym.dialects.scanning import json_at, scan, to_json
from gui_gym.dialects.tool_calls import name_and_arguments
from gui_gym.dialects.verbs import Verb

_OPENER = r"<tool_call>\s*|(?=<function=)"
_FUNCTION = re.compile(r"<function=([^>\n]{0,80})>\s*")
_ENDS = ("</function>", "</tool_call>")
_PARAMETER = re.compile(
    rf"<parameter=(\w{{1,40}})>(.*?)</parameter>\s*(?=<parameter=|{'|'.join(_ENDS)})", re.DOTALL
)
_ESCAPE = re.compile(r"""\\([ntr\\'"]|u[0-9a-fA-F]{4})""")


def read_xml_calls(text: str, to_call: Callable[[str, dict[str, Any]], Call]) -> list[Call]:
    """`to_call` takes a tool's name and its arguments."""

    def read(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
        if text.startswith("{", mark.end()):  # a server that parses tool calls gives them back as JSON
            value, end = json_at(text, mark.end())
            return [to_call(*name_and_arguments(value))], end
        if not (function := _FUNCTION.match(text, mark.end())):
            raise ParseError("The call is cut off, or has no <function=…>.")
        values: dict[str, Any] = {}
        position = function.end()
        while parameter := _PARAMETER.match(text, position):
            name, value, position = parameter[1], parameter[2].strip(), parameter.end()
            if name in values:
                raise ParseError(f"The call has {name} twice.")
            is_json = name != "text" and value.startswith(("[", "{"))
            values[name] = _json_or_text(name, value) if is_json else value
        if not text.startswith(_ENDS, position):
            raise ParseError("The call is cut off before </function>.")
        return [to_call(function[1].strip(), values)], position

    return scan(text, _OPENER, read)


def in_xml(tool: str, arguments: dict[str, Any]) -> str:
    parameters = (
        f"<parameter={name}>\n{value if isinstance(value, str) else to_json(value)}\n</parameter>\n"
        for name, value in arguments.items()
    )
    return f"<tool_call>\n<function={tool}>\n{''.join(parameters)}</function>\n</tool_call>"


def _json_or_text(name: str, text: str) -> Any:
    try:
        value, end = json_at(text.replace("'", '"') if '"' not in text else text, 0)
    except ParseError:
        return text
    if end < len(text):
        raise ParseError(f"{name} holds more than one value.")
    return value


def _read_type(given: Arguments) -> list[Action]:
    def decoded(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)

    return [Action(ActionType.TYPE, text=_ESCAPE.sub(decoded, given.text("text")))]


def _escaped(text: str) -> str:
    """Also the spaces at its ends, which would be stripped."""
    plain = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t").replace("\r", "\\r")
    return re.sub(r"\A\s|\s\Z", lambda space: f"\\u{ord(space[0]):04x}", plain)


TYPE_WITH_ESCAPES = Verb(
    "type",
    "text",
    (ActionType.TYPE,),
    _read_type,
    lambda action, _: [{"text": _escaped(action.text)}],
    "write it as \\n",
)
