"""The computer-use tools of Anthropic and OpenAI. A reply is their blocks or items as JSON, or text."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gui_gym.core.action import MAX_BATCH, Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.calls import CENTER, PIXELS_PER_NOTCH, Arguments, Call, View, scroll
from gui_gym.dialects.catalog.native import API, VERBS
from gui_gym.dialects.dialect import ALL, Dialect, History, Syntax
from gui_gym.dialects.key_names import chord, keys_of
from gui_gym.dialects.scanning import json_at, json_object, to_json, without_thought
from gui_gym.dialects.tool_calls import FIVE_CLICKS
from gui_gym.dialects.verbs import (
    DIRECTIONS,
    Values,
    Verb,
    at,
    between,
    ending,
    plain,
    pressing,
    put,
    saying,
    strict,
    tidy,
    waiting,
    with_keys_held,
)

_EXTRA_TYPES = "LONG_PRESS SWIPE BACK HOME RECENTS OPEN SELECT SWITCH_DEVICE CLI API ASK_USER DONE FAIL"
# What the computer tools lack. The agents offer these as function tools.
EXTRAS = [
    verb if verb is API else strict(verb, "action", "type")
    for verb in VERBS
    if verb.types[0].name in _EXTRA_TYPES.split()
]

_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_JSON_START = re.compile(r"\{|\[\s*(?:[{\]]|\Z)")
_EXTRA_NAMES = [verb.name for verb in EXTRAS]
_OPENAI_ADDED = [strict(verb, "type") for verb in VERBS if verb.name == "triple_click"]
_MESSAGE = Verb("message", "text", (), lambda given: [ending(given.text("text"))])


def _reader(calls_of: Callable[[Values], list[Call]]) -> Callable[[str], list[Call]]:
    def read(text: str) -> list[Call]:
        text = without_thought(text)
        bare = _FENCE.sub("", text).strip()
        items, words = (_items(bare), []) if _JSON_START.match(bare) else ([], [text])
        calls = [call for item in items for call in calls_of(item)]
        for item in items:
            parts = item["content"] if isinstance(item.get("content"), list) else [item]
            words += [
                part["text"]
                for part in parts
                if isinstance(part, dict)
                and part.get("type") in ("text", "output_text")
                and isinstance(part.get("text"), str)
            ]
            if any(isinstance(part, dict) and part.get("type") == "refusal" for part in parts):
                calls.append(Call("fail"))
        return calls or [Call("message", {"text": said}) for said in ["\n".join(words).strip()] if said]

    return read


def _items(text: str) -> list[Values]:
    """A block or an item, several, or a whole response."""
    items: list[Any] = []
    for _ in range(4 * MAX_BATCH):
        value, end = json_at(text, 0)
        if isinstance(value, dict) and isinstance(inner := value.get("output", value.get("content")), list):
            value = inner
        items, text = [*items, *(value if isinstance(value, list) else [value])], text[end:].lstrip()
        if not text:
            break
    if text or len(items) > 4 * MAX_BATCH:
        raise ParseError(f"A reply holds at most {MAX_BATCH} actions.")
    return [json_object(item, "An item of the reply") for item in items]


def _anthropic_calls(block: Values) -> list[Call]:
    if block.get("type", "tool_use") != "tool_use":
        return []
    arguments = json_object(block.get("input", block), "The call's input")
    return [
        Call(
            str(arguments.get("action") if block.get("name", "computer") == "computer" else block["name"]),
            arguments,
        )
    ]


def _anthropic_write(calls: list[Call], thought: str) -> str:
    blocks: list[Values] = [{"type": "text", "text": thought}] if thought else []
    for number, call in enumerate(calls, 1):
        toolset = {} if call.name in _EXTRA_NAMES else {"toolset_name": "computer"}
        blocks.append(
            {
                "type": "tool_use",
                "id": f"toolu_{number}",
                **toolset,
                "name": call.name,
                "input": call.arguments,
            }
        )
    return to_json(blocks)


def _read_wheel(given: Arguments) -> list[Action]:
    (x, y), notches = given.choice("scroll_direction", DIRECTIONS), given.number("scroll_amount")
    return [scroll(given.point("coordinate", default=given.view.cursor or CENTER), x * notches, y * notches)]


def _write_wheel(action: Action, view: View) -> list[Values]:
    values = {**put("coordinate", action.point, view), "scroll_amount": tidy(max(map(abs, action.scroll)))}
    return [{**values, "scroll_direction": name} for name in DIRECTIONS]


def _read_hold_key(given: Arguments) -> list[Action]:
    keys, wait = (
        chord(keys_of(given.get("text"))),
        Action(ActionType.WAIT, duration=given.seconds("duration")),
    )
    return [Action(ActionType.KEY_DOWN, text=keys), wait, Action(ActionType.KEY_UP, text=keys)]


def _read_zoom(given: Arguments) -> list[Action]:
    if len(region := given.numbers("region")) != 4:
        raise given.wrong("region", region, "four numbers")
    return [Action(ActionType.ZOOM, given.view.read(*region[:2]), given.view.read(*region[2:]))]


def _openai_calls(item: Values) -> list[Call]:
    if item.get("type") == "function_call":
        return [Call(str(item.get("name")), json_object(item.get("arguments", {}), "The call's arguments"))]
    if item.get("type") in ("reasoning", "message", "output_text", "refusal"):
        return []
    if item.get("type") == "computer_call" and item.get("action") and item.get("actions"):
        raise ParseError("The call has both action and actions.")
    listed = item.get("actions") or [item.get("action")] if item.get("type") == "computer_call" else [item]
    actions = [
        json_object(action, "An action") for action in (listed if isinstance(listed, list) else [listed])
    ]
    return [Call(str(action.get("type")), action) for action in actions]


def _openai_write(calls: list[Call], thought: str) -> str:
    items: list[Values] = (
        [{"type": "reasoning", "summary": [{"type": "summary_text", "text": thought}]}] if thought else []
    )
    for call in calls:
        named = {"call_id": f"call_{len(items) + 1}"}
        if call.name in (*_EXTRA_NAMES, *(verb.name for verb in _OPENAI_ADDED)):
            items.append(
                {"type": "function_call", **named, "name": call.name, "arguments": to_json(call.arguments)}
            )
            continue
        if not items or items[-1]["type"] != "computer_call":
            items.append({"type": "computer_call", **named, "actions": []})
        items[-1]["actions"].append({"type": call.name, **call.arguments})
    return to_json(items)


_BUTTONS = {
    "left": "CLICK",
    "right": "RIGHT_CLICK",
    "wheel": "MIDDLE_CLICK",
    "back": "BACK",
    "forward": "FORWARD",
}


def _read_click(given: Arguments) -> list[Action]:
    kind = ActionType[given.choice("button", {**_BUTTONS, "middle": "MIDDLE_CLICK"}, "left")]
    return [
        Action(kind) if kind in (ActionType.BACK, ActionType.FORWARD) else Action(kind, given.point("x y"))
    ]


def _read_path(given: Arguments) -> list[Action]:
    """A path with bends is followed with the button down."""
    if not isinstance(path := given.get("path"), list) or len(path) < 2:
        raise given.wrong("path", path, "a list of two points or more")
    room = MAX_BATCH - 2  # for the keys that may be held
    kept = path if len(path) <= room else [path[round(n * (len(path) - 1) / (room - 1))] for n in range(room)]
    first, *bends, last = (replace(given, values={"path": point}).point("path") for point in kept)
    moves = [Action(ActionType.MOVE, bend) for bend in bends]
    return (
        [Action(ActionType.MOUSE_DOWN, first), *moves, Action(ActionType.MOUSE_UP, last)]
        if moves
        else [Action(ActionType.DRAG, first, last)]
    )


def _read_pixels(given: Arguments) -> list[Action]:
    dx, dy = (given.number(key, default=0) / PIXELS_PER_NOTCH for key in ("scroll_x", "scroll_y"))
    return [scroll(given.point("x y"), dx, dy)]


def _write_pixels(action: Action, view: View) -> list[Values]:
    dx, dy = (round(notches * PIXELS_PER_NOTCH) for notches in action.scroll)
    return [{**put("x y", action.point, view), "scroll_x": dx, "scroll_y": dy}]


_ANTHROPIC_POINTER = [
    *FIVE_CLICKS,
    between("left_click_drag", ActionType.DRAG, "start_coordinate", "coordinate", optional=True),
    Verb(
        "scroll",
        "scroll_direction scroll_amount coordinate?",
        (ActionType.SCROLL,),
        _read_wheel,
        _write_wheel,
        "by wheel notches, toward up, down, left or right",
    ),
]
_ANTHROPIC = [
    *(with_keys_held(verb, "text", "key") for verb in _ANTHROPIC_POINTER),
    at("mouse_move", ActionType.MOVE),
    at("left_mouse_down", ActionType.MOUSE_DOWN, ""),
    at("left_mouse_up", ActionType.MOUSE_UP, ""),
    pressing("key", ActionType.KEY, "text", style="xdotool", join="+"),
    Verb("hold_key", "text duration", (ActionType.KEY_DOWN,), _read_hold_key, note="for so many seconds"),
    waiting("wait", "duration"),
    Verb(
        "zoom",
        "region",
        (ActionType.ZOOM,),
        _read_zoom,
        lambda a, view: [{"region": [*view.write(a.point), *view.write(a.end)]}],
    ),
    plain("cursor_position", None),
]
_OPENAI_POINTER = [
    Verb(
        "click",
        "x y button",
        tuple(ActionType[kind] for kind in _BUTTONS.values()),
        _read_click,
        lambda action, view: [{"button": name, **put("x y", action.point, view)} for name in _BUTTONS],
        f"button is {' or '.join(_BUTTONS)}",
    ),
    at("double_click", ActionType.DOUBLE_CLICK, "x y"),
    at("move", ActionType.MOVE, "x y"),
    Verb(
        "drag",
        "path",
        (ActionType.DRAG,),
        _read_path,
        lambda a, view: [{"path": [put("x y", p, view) for p in (a.point, a.end)]}],
    ),
    Verb(
        "scroll",
        "x y scroll_x scroll_y",
        (ActionType.SCROLL,),
        _read_pixels,
        _write_pixels,
        "by pixels: positive is right or down",
    ),
]
_OPENAI = [
    *(with_keys_held(verb, "keys") for verb in _OPENAI_POINTER),
    pressing("keypress", ActionType.KEY, style="openai"),
    plain("wait", Action(ActionType.WAIT)),
]
_SHARED = [saying("type", ActionType.TYPE), plain("screenshot", None), _MESSAGE]
_EXAMPLE = [Call("the action's name", {"a parameter": "its value"})]
DIALECTS = [
    Dialect(
        name,
        Syntax(_reader(calls_of), write, write(_EXAMPLE, "")),
        [*EXTRAS, *verbs, *_SHARED],
        "pixels",
        History(2, ALL),
        added=added,
    )
    for name, verbs, calls_of, write, added in (
        ("anthropic", _ANTHROPIC, _anthropic_calls, _anthropic_write, []),
        ("openai", _OPENAI, _openai_calls, _openai_write, _OPENAI_ADDED),
    )
]
