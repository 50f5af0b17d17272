"""The `<tool_call>` syntax of the models that descend from Qwen."""

import re
from collections.abc import Callable
from typing import Any

from gui_gym.core.action import ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import Call
from gui_gym.dialects.scanning import json_at, json_object, scan, to_json
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE
from gui_gym.dialects.verbs import at

FIVE_CLICKS = [
    at(names, ActionType[kind], optional=True)
    for names, kind in (
        *(("left_click click", "CLICK"), ("right_click", "RIGHT_CLICK"), ("middle_click", "MIDDLE_CLICK")),
        *(("double_click", "DOUBLE_CLICK"), ("triple_click", "TRIPLE_CLICK")),
    )
]
OWN_TOOLS = ("computer_use", "mobile_use")

_OPENER = r"""<tool_call>\s*["']?|^[ \t]*(?=\{\s*"(?:name|action)")"""
_NEXT_OBJECT = re.compile(r"[\s,]*\{")
_MORE_WORDS = re.compile(r"\s*</tool_call>[ \t`,]*\w")


def read_tool_calls(
    text: str, to_call: Callable[[str, dict[str, Any]], Call], first_only: bool = False
) -> list[Call]:
    """`to_call` takes a tool's name, which may be empty, and its arguments."""

    def read(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
        value, end = json_at(text, mark.end())
        before = text[text.rfind("\n", 0, mark.start()) + 1 : mark.start()].strip()
        if before and not before.endswith(">") and _MORE_WORDS.match(text, end):
            return [], end  # a sentence mentions it
        if (more := _NEXT_OBJECT.match(text, end)) and "\n" not in more[0]:
            raise ParseError("Each call needs a <tool_call> of its own.")
        return [to_call(*name_and_arguments(value))], end

    return scan(text, _OPENER, read, first_only=first_only)


def name_and_arguments(value: Any) -> tuple[str, dict[str, Any]]:
    call = json_object(value, "The call")
    arguments = call.get("arguments", {} if "name" in call and "action" not in call else call)
    return str(call.get("name") or ""), json_object(arguments, "The call's arguments")


def action_call(tool: str, arguments: dict[str, Any]) -> Call:
    if tool in SUBTASK_COMPLETE.names.split():
        return Call(tool, arguments)
    if tool not in (*OWN_TOOLS, ""):
        raise ParseError(f"There is no tool {tool[:40]!r}.")
    if not isinstance(arguments.get("action"), str):
        raise ParseError('The call has no "action".')
    return Call(arguments["action"], arguments)


def tagged(tool: str, arguments: dict[str, Any]) -> str:
    return f"<tool_call>\n{to_json({'name': tool, 'arguments': arguments})}\n</tool_call>"


def in_words(calls: list[Call]) -> str:
    """For the line of prose that some models write before their call. It quotes nothing that they type."""
    return ", then ".join(call.name.replace("_", " ") for call in calls).capitalize() + "."
