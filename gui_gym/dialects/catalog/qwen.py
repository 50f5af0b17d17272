"""Qwen3-VL with its two tools, and UI-Voyager, which has a part of the one for phones."""

from dataclasses import replace

from gui_gym.core.action import Action, ActionType
from gui_gym.core.keys import parse_chord
from gui_gym.dialects.calls import Arguments, Call, View
from gui_gym.dialects.dialect import ALL, QWEN3_RESIZE, Dialect, History, Syntax
from gui_gym.dialects.key_names import chord, keys_of, spelled
from gui_gym.dialects.tool_calls import FIVE_CLICKS, action_call, in_words, read_tool_calls, tagged
from gui_gym.dialects.verbs import (
    DONE,
    ENTER,
    FAIL,
    Values,
    Verb,
    at,
    between,
    choosing,
    holding,
    plain,
    pressing,
    saying,
    submitting,
    waiting,
    wheel,
)

_BUTTONS = {"Back": Action(ActionType.BACK), "Home": Action(ActionType.HOME), "Enter": ENTER}
_KEY_CODES = {"3": "home", "4": "back", "61": "tab", "66": "enter", "67": "del", "187": "app_switch"}


def _call(tool: str, arguments: dict[str, object]) -> Call:
    """Both tools have a `key`, and the phone's takes an adb name as `text`."""
    call = action_call(tool, arguments)
    is_adb_key = call.name == "key" and "keys" not in arguments and tool != "computer_use"
    return replace(call, name="keyevent") if is_adb_key else call


def _syntax(tool: str, thought_line: str, first_only: bool = False) -> Syntax:
    def write(calls: list[Call], thought: str) -> str:
        lines = [f"Thought: {thought}"] * bool(thought) + [f"Action: {in_words(calls)}"]
        named = [{"action": call.name.replace("keyevent", "key"), **call.arguments} for call in calls]
        return "\n".join([*lines, *(tagged(tool, arguments) for arguments in named)])

    example = tagged(tool, {"action": "the action's name", "a parameter": "its value"})
    return Syntax(
        lambda text: read_tool_calls(text, _call, first_only),
        write,
        f"{thought_line}Action: what you do, in one sentence.\n{example}",
        lambda verb: f"{verb.name.replace('keyevent', 'key')}({', '.join(verb.parameters.split())})",
    )


def _read_key(given: Arguments) -> list[Action]:
    """To adb, a bare number is a key's code."""
    name = given.text("text").lower()
    if name.isdigit():
        name = given.choice("text", _KEY_CODES)
    return [Action(ActionType.KEY, text=chord(keys_of(f"keycode_{name.removeprefix('keycode_')}")))]


def _write_key(action: Action, view: View) -> list[Values]:
    name = "+".join(spelled(parse_chord(action.text), "android"))
    return [{"text": f"keycode_{name}" if name.isdigit() else name}]


_TERMINATE = choosing("terminate", "status", {"success": DONE, "failure": FAIL}, {"fail": FAIL})
_ENDINGS = [waiting("wait", "time"), saying("answer", ActionType.ANSWER), _TERMINATE]
_TAPS = [at("click", ActionType.CLICK), between("swipe", ActionType.SWIPE, "coordinate", "coordinate2")]
_THOUGHT = "Thought: your reasoning, in brief.\n"

_MOBILE = Dialect(
    "qwen3-vl",
    _syntax("mobile_use", _THOUGHT),
    [
        *_TAPS,
        holding("long_press", "coordinate", "time"),
        saying("type", ActionType.TYPE),
        saying("open", ActionType.OPEN),
        choosing("system_button", "button", {**_BUTTONS, "Menu": Action(ActionType.RECENTS)}),
        Verb("keyevent", "text", (ActionType.KEY,), _read_key, _write_key, "an adb name, such as volume_up"),
        *_ENDINGS,
    ],
    999,
    History(summaries=ALL),
    QWEN3_RESIZE,
)
_COMPUTER = Dialect(
    "qwen3-vl",
    _syntax("computer_use", ""),
    [
        *FIVE_CLICKS,
        at("mouse_move", ActionType.MOVE),
        between("left_click_drag", ActionType.DRAG, "", "coordinate"),
        saying("type", ActionType.TYPE),
        pressing("key", ActionType.KEY, "keys|text"),
        wheel("scroll", "pixels"),
        wheel("hscroll", "pixels", horizontal=True),
        *_ENDINGS,
    ],
    999,
    History(screenshots=4, replies=4, summaries=ALL),
    QWEN3_RESIZE,
    on_phone=_MOBILE,
)
_VOYAGER = Dialect(
    "ui-voyager",
    _syntax("mobile_use", _THOUGHT, first_only=True),
    [
        *_TAPS,
        at("long_press", ActionType.LONG_PRESS),
        submitting("type input_text"),
        saying("open open_app", ActionType.OPEN).unlisted(),
        choosing("system_button", "button", _BUTTONS, {"Menu": Action(ActionType.WAIT)}),
        plain("wait", Action(ActionType.WAIT)),
        _TERMINATE,
        saying("answer", ActionType.DONE),
    ],
    999,
    History(summaries=30),
    QWEN3_RESIZE,
)
DIALECTS = [_COMPUTER, _VOYAGER]
