"""The Qwen models with their two tools, and UI-Voyager, which has a part of the one for phones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gui_gym.core.action import Action, ActionType
from gui_gym.core.keys import parse_chord
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call, View
from gui_gym.dialects.dialect import (
    ALL,
    OSWORLD_RESIZE,
    PHONES,
    QWEN3_RESIZE,
    Dialect,
    History,
    Resize,
    Syntax,
)
from gui_gym.dialects.key_names import chord, keys_of, spelled
from gui_gym.dialects.prompts import IMAGE_FIRST, IN_TOOL_RESPONSES
from gui_gym.dialects.tool_calls import FIVE_CLICKS, action_call, in_words, read_tool_calls, tagged
from gui_gym.dialects.verbs import (
    ENTER,
    Values,
    Verb,
    answering,
    at,
    between,
    choosing,
    holding,
    plain,
    pressing,
    saying,
    submitting,
    terminating,
    waiting,
    wheel,
    with_keys_held,
)
from gui_gym.dialects.xml_calls import TYPE_WITH_ESCAPES, in_xml, read_xml_calls

_BUTTONS = {"Back": Action(ActionType.BACK), "Home": Action(ActionType.HOME), "Enter": ENTER}
_KEY_CODES = {"3": "home", "4": "back", "61": "tab", "66": "enter", "67": "del", "187": "app_switch"}


def _call(tool: str, arguments: dict[str, object]) -> Call:
    """Both tools have a `key`, and the phone's takes an adb name as `text`."""
    call = action_call(tool, arguments)
    is_adb_key = call.name == "key" and "keys" not in arguments and tool != "computer_use"
    return replace(call, name="keyevent") if is_adb_key else call


def _syntax(
    tool: str,
    thought_line: str,
    read: Callable[..., list[Call]] = read_tool_calls,
    spell: Callable[[str, Values], str] = tagged,
) -> Syntax:
    def write(calls: list[Call], thought: str) -> str:
        lines = [f"Thought: {thought}"] * bool(thought) + [f"Action: {in_words(calls)}"]
        named = [{"action": call.name.replace("keyevent", "key"), **call.arguments} for call in calls]
        return "\n".join([*lines, *(spell(tool, arguments) for arguments in named)])

    example = spell(tool, {"action": "the action's name", "a parameter": "its value"})
    return Syntax(
        lambda text: read(text, _call),
        write,
        f"{thought_line}Action: what you do, in one sentence, with any fact to remember.\n{example}",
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


def _computer_verbs(typing: Verb, modified: Callable[[Verb], Verb] = lambda verb: verb) -> list[Verb]:
    drag = between("left_click_drag", ActionType.DRAG, "", "coordinate")
    from_start = between("left_click_drag", ActionType.DRAG, "start_coordinate", "coordinate", optional=True)
    return [
        *map(modified, FIVE_CLICKS),
        at("mouse_move", ActionType.MOVE),
        replace(drag, read=from_start.read),
        typing,
        pressing("key", ActionType.KEY, "keys|text"),
        modified(wheel("scroll", "pixels")),
        modified(wheel("hscroll", "pixels", horizontal=True)),
        waiting("wait", "time"),
        *_ENDINGS,
    ]


def _phone_verbs(typing: Verb) -> list[Verb]:
    keys = "an adb name such as del or volume_up, or several as in ctrl+a"
    buttons = choosing("system_button", "button", {**_BUTTONS, "Menu": Action(ActionType.RECENTS)})
    return [
        *_TAPS,
        holding("long_press", "coordinate", "time"),
        typing,
        saying("open", ActionType.OPEN),
        replace(buttons, note=f"press a button; {buttons.note}, which shows recent apps"),
        Verb("keyevent", "text", (ActionType.KEY,), _read_key, _write_key, keys),
        waiting("wait", "time"),
        *_ENDINGS,
    ]


_ENDINGS = [terminating("terminate", "failure"), answering("answer")]
_TAPS = [at("click", ActionType.CLICK), between("swipe", ActionType.SWIPE, "coordinate", "coordinate2")]
_TYPE = saying("type", ActionType.TYPE)
_THOUGHT = "Thought: your reasoning, in brief.\n"
_WORDS = Words()

_QWEN3_PHONE = Dialect(
    "qwen3-vl",
    _syntax("mobile_use", _THOUGHT),
    _phone_verbs(_TYPE),
    999,
    History(summaries=ALL),
    QWEN3_RESIZE,
    sampling={"max_tokens": 32768, "temperature": 0.0},
    added=_WORDS("drag ask_user"),
)
_QWEN3 = Dialect(
    "qwen3-vl",
    _syntax("computer_use", ""),
    _computer_verbs(_TYPE),
    999,
    History(screenshots=4, replies=4, summaries=ALL),
    OSWORLD_RESIZE,
    sampling={"max_tokens": 32768, "temperature": 0.0, "top_p": 0.9},
    on_phone=_QWEN3_PHONE,
    added=_WORDS("long_press swipe select_option open back home switch_device ask_user"),
    template=IMAGE_FIRST,
)
_IN_PIXELS = partial(replace, name="qwen2.5-vl", scale="pixels", resize=Resize(28, 4 * 28**2, 16384 * 28**2))
_QWEN2_5 = _IN_PIXELS(
    _QWEN3,
    sampling={"max_tokens": 1500, "temperature": 0.5, "top_p": 0.9},
    on_phone=_IN_PIXELS(_QWEN3_PHONE, sampling={"max_tokens": 2048}),
)
_QWEN3_5 = replace(
    _QWEN3,
    name="qwen3.5",
    syntax=_syntax("computer_use", "", read_xml_calls, in_xml),
    verbs=_computer_verbs(TYPE_WITH_ESCAPES, lambda verb: with_keys_held(verb, "text")),
    history=History(screenshots=19, replies=100, summaries=ALL, dropped_together=10),
    template=IN_TOOL_RESPONSES,
    on_phone=replace(
        _QWEN3_PHONE,
        name="qwen3.5",
        syntax=_syntax("mobile_use", _THOUGHT, read_xml_calls, in_xml),
        verbs=_phone_verbs(TYPE_WITH_ESCAPES),
    ),
)
_VOYAGER = Dialect(
    "ui-voyager",
    _syntax("mobile_use", _THOUGHT, partial(read_tool_calls, first_only=True)),
    [
        *_TAPS,
        at("long_press", ActionType.LONG_PRESS),
        submitting("type input_text"),
        choosing("system_button", "button", _BUTTONS, {"Menu": Action(ActionType.WAIT)}),
        plain("wait", Action(ActionType.WAIT)),
        *_ENDINGS,
    ],
    999,
    History(summaries=30),
    QWEN3_RESIZE,
    sampling={"max_tokens": 16384, "temperature": 0.7, "top_p": 0.8},
    platforms=PHONES,
    added=[
        saying("open open_app", ActionType.OPEN),
        pressing("keyevent key", ActionType.KEY, "text|keys", join="+"),
        *_WORDS("drag ask_user"),
    ],
)
DIALECTS = [_QWEN2_5, _QWEN3, _QWEN3_5, _VOYAGER]
