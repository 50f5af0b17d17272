"""MAI-UI, for phones and for grounding."""

import re

from gui_gym.core.action import Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import CENTER, Arguments, Call, View
from gui_gym.dialects.catalog.native import API
from gui_gym.dialects.dialect import ALL, PHONES, QWEN3_RESIZE, Dialect, History, Resize, Syntax
from gui_gym.dialects.prompts import TASK_APART
from gui_gym.dialects.scanning import after_thought, json_at, json_object, scan, to_json
from gui_gym.dialects.subtasks import SUBTASK_COMPLETE
from gui_gym.dialects.tool_calls import action_call, read_tool_calls, tagged
from gui_gym.dialects.verbs import (
    DIRECTIONS,
    ENTER,
    FAIL,
    Values,
    Verb,
    answering,
    at,
    between,
    choosing,
    plain,
    put,
    saying,
    terminating,
)

# Of the screen's width, across and down.
_SWIPE_LENGTHS, _SWIPE_SECONDS = (0.2, 0.4), 0.4
_PAIR = re.compile(r"\[(\d{1,4}), ?(\d{1,4})\]")
_NOWHERE = [-1, -1]


def _call(tool: str, arguments: Values) -> Call:
    if tool in ("mobile_use", "", SUBTASK_COMPLETE.name):
        return action_call(tool, arguments)
    return Call("api", {"function": tool, "arguments": arguments})


def _write(calls: list[Call], thought: str) -> str:
    tools = [
        tagged(*call.arguments.values())
        if call.name == "api"
        else tagged("mobile_use", {"action": call.name, **call.arguments})
        for call in calls
    ]
    return "\n".join([f"<thinking>{thought}</thinking>", *tools])


def _replayed(reply: str) -> str:
    """A chat template would drop a past thought that ends with </think>."""
    thought, tag, rest = reply.partition("</think>")
    if not tag or "</thinking>" in reply:
        return reply
    return f"<thinking>\n{thought.strip().removeprefix('<think>').strip()}\n</thinking>\n{rest.lstrip()}"


def _read_swipe(given: Arguments) -> list[Action]:
    (x, y), (across, down) = (
        given.point("coordinate", default=CENTER),
        given.choice("direction", DIRECTIONS, "up"),
    )
    width, height = given.view.size
    end = x + across * _SWIPE_LENGTHS[0], y + down * _SWIPE_LENGTHS[1] * width / height
    end_x, end_y = (min(max(share, 0), 1) for share in end)
    return [Action(ActionType.SWIPE, (x, y), (end_x, end_y), duration=_SWIPE_SECONDS)]


def _write_swipe(action: Action, view: View) -> list[Values]:
    return [{"direction": name, **put("coordinate", action.point, view)} for name in DIRECTIONS]


def _read_answer(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    value, end = json_at(text, mark.end())
    answer = {"coordinate": value} if isinstance(value, list) else json_object(value, "The answer")
    return [Call("[-1,-1]" if answer.get("coordinate") == _NOWHERE else "coordinate", answer)], end


def _read_grounding(text: str) -> list[Call]:
    """Its makers' evaluation takes a pair of numbers, whatever is around it."""
    pair = _PAIR.search(after_thought(text))
    mended = [Call("coordinate", {"coordinate": pair[0]})] if pair else []
    try:
        return scan(text, r"<answer>\s*", _read_answer) or mended
    except ParseError:
        if not mended or "<answer>" not in text:
            raise
    return mended


def _write_answer(calls: list[Call], thought: str) -> str:
    if len(calls) > 1:
        raise ParseError("An answer is one point.")
    reasoning = f"<grounding_think>{thought}</grounding_think>" if thought else ""
    return f"{reasoning}<answer>{to_json(calls[0].arguments or {'coordinate': _NOWHERE})}</answer>"


_BUTTONS = {"back": ActionType.BACK, "home": ActionType.HOME, "menu": ActionType.RECENTS}
_EXAMPLE = tagged("mobile_use", {"action": "the action's name", "a parameter": "its value"})
_NAVIGATION = Dialect(
    "mai-ui",
    Syntax(
        lambda text: read_tool_calls(text, _call),
        _write,
        f"<thinking>Your reasoning.</thinking>\n{_EXAMPLE}",
        lambda verb: "a function's name, in place of mobile_use" if verb is API else Syntax.usage(verb),
    ),
    [
        *(
            at(kind.name.lower(), kind)
            for kind in (ActionType.CLICK, ActionType.LONG_PRESS, ActionType.DOUBLE_CLICK)
        ),
        Verb(
            "swipe",
            "direction coordinate?",
            (ActionType.SWIPE,),
            _read_swipe,
            _write_swipe,
            "direction is the finger's: up, down, left or right",
        ),
        between("drag", ActionType.DRAG, "start_coordinate", "end_coordinate"),
        *(saying(name.lower(), ActionType[name]) for name in ("TYPE", "OPEN", "ASK_USER")),
        choosing(
            "system_button",
            "button",
            {**{name: Action(kind) for name, kind in _BUTTONS.items()}, "enter": ENTER},
        ),
        plain("wait", Action(ActionType.WAIT)),
        terminating("terminate", "fail"),
        answering("answer"),
        API,
    ],
    999,
    History(screenshots=2, replies=ALL, replayed=_replayed),
    QWEN3_RESIZE,
    is_one_call=True,
    sampling={"max_tokens": 2048, "temperature": 0.0, "top_p": 1.0, "top_k": -1, "repetition_penalty": 1.0},
    platforms=PHONES,
    added=Words(start="start_coordinate", end="end_coordinate")("swipe_to key"),
    template=TASK_APART,
)
_GROUNDING = Dialect(
    "mai-ui-grounding",
    Syntax(
        _read_grounding,
        _write_answer,
        '<grounding_think>Your reasoning.</grounding_think><answer>{"coordinate": [x, y]}</answer>',
        lambda verb: verb.name,
    ),
    [at("coordinate", ActionType.CLICK)],
    1000,  # as in its evaluation, though its agent divides by 999
    resize=Resize(32, 32**2, 6400 * 32**2),
    is_one_call=True,
    sampling={"max_tokens": 256, "temperature": 0.0},
    platforms=("grounding",),
    added=[plain("[-1,-1]", FAIL, "give it as the coordinate if what is asked for is not on the screen")],
)
DIALECTS = [_NAVIGATION, _GROUNDING]
