"""UI-Venus 2, with a dialect for each of its five domains, and 1.5."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gui_gym.core.action import MAX_BATCH, Action, ActionType
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import PIXELS_PER_NOTCH, Arguments, Call, View
from gui_gym.dialects.dialect import ALL, COMPUTERS, PHONES, QWEN3_RESIZE, Dialect, History, Syntax
from gui_gym.dialects.prompts import IMAGE_FIRST, RESULT, STEPS, TASK, TEMPLATE, turns_template
from gui_gym.dialects.python_calls import calls_in, code_until, loosely_quoted, written
from gui_gym.dialects.scanning import after_thought, scan
from gui_gym.dialects.tool_calls import in_words
from gui_gym.dialects.verbs import (
    ENTER,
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
    selecting,
    submitting,
    wheel,
)

_UNTAGGED = r"(?:\A|(?<=>))\s*(?=[A-Z]\w*\()"
_INDENT = re.compile(r"\n[ \t]+(?=[A-Z]\w*\()")
_OPENING, _CLOSING = r"(?i:<action\b[^<>\n]{0,80}>)\s*", re.compile("</action>", re.IGNORECASE)
_BETWEEN_CALLS = re.compile(r"(?<=\))\s{0,20}[,;]?\s{0,20}(?=[A-Z]\w{0,40}\()")
_UNQUOTED = re.compile(r"""(\w+)\((content|app|url|direction)=([^'"]+)\)""")
_NUMBER = r"-?\d{1,9}(?:\.\d{0,9})?"
_PAIR = rf"{_NUMBER}\s*,\s*{_NUMBER}"
_POINTS = re.compile(rf"\[\s*{_PAIR}(?:\s*(?:\]\s*,\s*\[|,)\s*{_PAIR})?\s*\]")
_NOWHERE = [-1, -1]


def _read_block(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    try:
        code, end = code_until(text, mark.end(), "</action>")
        if end is None and code.rstrip().endswith(","):
            raise ParseError("The list of calls is cut off.")
        calls = calls_in(_INDENT.sub("\n", code))
    except ParseError:
        if not (closing := _CLOSING.search(text, mark.end())):
            raise
        codes = _BETWEEN_CALLS.split(text[mark.end() : closing.start()].strip(), MAX_BATCH)
        calls, end = [call for code in codes for call in _loosely(code)], closing.end()
    return [Call("block", positional=calls)], end or len(text)


def _loosely(code: str) -> list[Call]:
    """Its makers take a text whose quotes are missing, or are not escaped."""
    bare = _UNQUOTED.fullmatch(code)
    return [Call(bare[1], {bare[2]: bare[3].strip()})] if bare else loosely_quoted(code)


def _read(text: str) -> list[Call]:
    blocks = scan(text, _OPENING, _read_block) or scan(text, _UNTAGGED, _read_block)
    if len(blocks) > 1:
        raise ParseError("The reply has more than one <action>.")
    return blocks[0].positional if blocks else []


def _read_sequence(text: str) -> list[Call]:
    if len(calls := _read(text)) > 1:
        raise ParseError("Several actions go in one Sequence(actions=[...]).")
    if not calls or calls[0].name != "Sequence":
        return calls
    listed = calls[0].arguments.get("actions", next(iter(calls[0].positional), None))
    if not (isinstance(listed, list) and 2 <= len(listed) <= MAX_BATCH and isinstance(listed[0], Call)):
        raise ParseError(f"A Sequence holds 2 to {MAX_BATCH} actions.")
    if any(call.name == "Sequence" for call in listed) or {"Finished", "CallUser"} & {
        c.name for c in listed[:-1]
    }:
        raise ParseError("A Sequence holds no other, and only its last action may end the task.")
    return listed


def _syntax(
    form: str = "Name(parameter=value)", join: Callable[[list[str]], str] = ",".join, concludes: bool = False
) -> Syntax:
    def write(calls: list[Call], thought: str) -> str:
        reply = f"<think>{thought}</think><action>{join(list(map(written, calls)))}</action>"
        return reply + f"<conclusion>{in_words(calls)}</conclusion>" * concludes

    conclusion = "<conclusion>What you did, in one sentence.</conclusion>" * concludes
    return Syntax(_read, write, f"<think>Your reasoning.</think><action>{form}</action>{conclusion}")


def _two_thirds(view: View) -> tuple[float, float]:
    return view.size[0] * 2 / 3 / PIXELS_PER_NOTCH, view.size[1] * 2 / 3 / PIXELS_PER_NOTCH


def _select(given: Arguments) -> list[Action]:
    option = given.element("index", "option")
    return [Action(ActionType.SELECT, given.view.cursor or option.center, text=option.name)]


def _read_old_scroll(given: Arguments) -> list[Action]:
    given.asked.add("direction")  # it only repeats what the points say
    return _OLD_SCROLL.read(given)


def _read_point(text: str) -> list[Call]:
    scan(text, "(?!)", _read_block)  # refuses a thought that is cut off
    said = after_thought(text)
    if not (bracketed := _POINTS.search(said)) and sum(map(said.count, "[(")) > sum(map(said.count, "])")):
        raise ParseError("The point is cut off.")
    if len(numbers := re.findall(_NUMBER, bracketed[0] if bracketed else said)) not in (2, 4):
        return []
    return [Call("[-1,-1]" if numbers[:2] == ["-1", "-1"] else "[x,y]", {"point": numbers})]


def _write_point(calls: list[Call], thought: str) -> str:
    points = ("[{},{}]".format(*call.arguments.get("point", _NOWHERE)) for call in calls)
    return f"<think>{thought}</think>" * bool(thought) + " ".join(points)


def _phone(point: str) -> list[Verb]:
    buttons = {"PressBack": ActionType.BACK, "PressHome": ActionType.HOME, "PressRecent": ActionType.RECENTS}
    return [
        at("Click", ActionType.CLICK, point),
        at("DoubleClick", ActionType.DOUBLE_CLICK, point),
        at("LongPress", ActionType.LONG_PRESS, point),
        *(plain(name, Action(kind)) for name, kind in buttons.items()),
        *(_DRAG, _TYPE, _ENTER, _WAIT, _FINISHED),
    ]


def _web(point: str) -> list[Verb]:
    return [
        at("Click", ActionType.CLICK, point),
        at("DoubleClick", ActionType.DOUBLE_CLICK, point),
        at("Hover", ActionType.MOVE, point),
        holding("LongPress", point, "duration", default=20),
        revealing("Scroll", point, _two_thirds, "down"),
        saying("Launch", ActionType.OPEN, "url|app"),
        plain("PressBack", Action(ActionType.BACK)),
        plain("PressHome", Action(ActionType.KEY, text="home"), "the Home key"),
        Verb("SelectOption", "index", (ActionType.SELECT,), _select, note="from 0, in the list that is open"),
        plain("GetUrl", None),
        replace(plain("TakeNote", None), parameters="content"),
        *(_DRAG, _ENTER, _HOTKEY, _WAIT, _FINISHED),
    ]


def _venus(name: str, verbs: list[Verb], scale: int, history: History, **fields: Any) -> Dialect:
    fields = {"syntax": _syntax(), "is_one_call": True, **fields}
    return Dialect(
        f"ui-venus-{name}", verbs=verbs, scale=scale, history=history, resize=QWEN3_RESIZE, **fields
    )


def _words(point: str, names: str) -> list[Verb]:
    return Words(point, "start", "end", "content", lambda name: name.title().replace("_", ""))(names)


def _greedy(max_tokens: int, thinks: bool, **others: float) -> dict[str, Any]:
    thinking = {"enable_thinking": thinks}
    return {"max_tokens": max_tokens, "temperature": 0.0, **others, "chat_template_kwargs": thinking}


def _with_task_in_system(turn: str, steps: str = "") -> str:
    return turns_template([steps + turn], [turn], f"{TEMPLATE}\n\n{TASK}")


_POINT, _BOX = "point|box|bbox", "box|bbox|point"
_DRAG = between("Drag", ActionType.DRAG, "start", "end")
_TYPE = saying("Type", ActionType.TYPE, "content")
_ENTER = plain("PressEnter", ENTER, "the Enter key")
_HOTKEY = pressing("Hotkey", ActionType.KEY)
_WAIT = plain("Wait", Action(ActionType.WAIT))
_FINISHED = finishing("Finished", "content")
_ASK = saying("CallUser", ActionType.ASK_USER, "content")
_LAST_ANSWER = finishing("CallUser", "content")
_LAUNCH = saying("LaunchApp", ActionType.OPEN, "app")
_REPLAYED, _LISTED = History(screenshots=2, replies=ALL), History(summaries=ALL)

_MOBILE = [
    *_phone(_POINT),
    between("Swipe", ActionType.SWIPE, "start", "end"),
    _LAUNCH,
    saying("Answer", ActionType.ANSWER, "content"),
    plain("GetScreenshot", None),
    _ASK,
]
_BUTTONS = ("Click", "DoubleClick", "TripleClick", "RightClick", "MiddleClick", "MouseDown", "MouseUp")
_COMPUTER = [
    *(
        at(name, ActionType[re.sub("(?<=.)(?=[A-Z])", "_", name).upper()], _BOX, optional=True)
        for name in _BUTTONS
    ),
    at("Hover", ActionType.MOVE, _BOX),
    between("Drag", ActionType.DRAG, "start", "end", optional=True),
    wheel("Swipe", "amount", "axis"),
    pressing("KeyDown", ActionType.KEY_DOWN),
    pressing("KeyUp", ActionType.KEY_UP),
    saying("CallUser", ActionType.FAIL, "content", optional=True),
    saying("Finished", ActionType.DONE, "content", optional=True),
    *(_HOTKEY, _TYPE, _WAIT),
]
_SEQUENCE = _syntax(
    "Name(parameter=value), or Sequence(actions=[several of them])",
    lambda calls: calls[0] if len(calls) == 1 else f"Sequence(actions=[{', '.join(calls)}])",
)
_CAPTCHA = [
    at("Click", ActionType.CLICK, _BOX),
    holding("LongPress", _BOX, "duration", default=5),
    _TYPE,
    _DRAG,
    plain("Wait Finished", None),
]
_GROUNDING = [at("[x,y]", ActionType.CLICK, "point"), plain("[-1,-1]", FAIL)]
_OLD_SCROLL = between("Scroll", ActionType.SWIPE, "start", "end")
_OLD_PHONE = [
    *_phone(_BOX),
    replace(_OLD_SCROLL, read=_read_old_scroll),
    saying("Launch", ActionType.OPEN, "app|url"),
]
_NAVIGATION = [
    _LAUNCH,
    plain("PressBack", Action(ActionType.BACK)),
    plain("PressHome", Action(ActionType.HOME)),
]
_LABELLED = _with_task_in_system(
    "{% if result %}{speaker}: {result}\n{% endif %}{% if image %}"
    "{% if current %}The screen now{% else %}An earlier screen{% endif %}:\n{% endif %}{image}"
)
_OLD = {
    "syntax": _syntax(concludes=True),
    "sampling": {"max_tokens": 2048, "temperature": 0.0, "repetition_penalty": 1.05},
}
DIALECTS = [
    _venus(
        "mobile",
        _MOBILE,
        1000,
        _REPLAYED,
        ends_with_summary=True,
        sampling={
            "max_tokens": 16384,
            "temperature": 0.6,
            "repetition_penalty": 1.05,
            "frequency_penalty": 0.3,
        },
        platforms=PHONES,
        added=[_HOTKEY],
        template=_LABELLED,
    ),
    _venus(
        "web",
        [*_web(_POINT), _TYPE, _ASK],
        1000,
        History(screenshots=2, replies=2, summaries=ALL),
        sampling=_greedy(4096, thinks=False),
        platforms=("web",),
        added=[selecting("SelectLabel", _POINT, "content"), *_words(_POINT, "triple_click")],
        template=_with_task_in_system(RESULT + "{image}", STEPS),
    ),
    _venus(
        "computer",
        _COMPUTER,
        999,
        _REPLAYED,
        syntax=replace(_SEQUENCE, read=_read_sequence),
        is_one_call=False,
        sampling={"max_tokens": 4096, "temperature": 0.0, "top_p": 0.7},
        platforms=COMPUTERS,
        added=[*_NAVIGATION, *_words(_BOX, "long_press swipe_to select_option switch_device ask_user")],
        template=_LABELLED,
    ),
    _venus(
        "captcha",
        _CAPTCHA,
        999,
        _LISTED,
        syntax=_syntax("the whole solution, as calls with commas between them"),
        is_one_call=False,
        sampling=_greedy(40960, thinks=True, top_p=0.95, top_k=20),
        platforms=("captcha",),
        added=[_HOTKEY, *_words(_BOX, "give_up")],
    ),
    _venus(
        "grounding",
        _GROUNDING,
        1000,
        History(),
        syntax=Syntax(_read_point, _write_point, "[x,y]", lambda verb: verb.name),
        sampling=_greedy(1024, thinks=False),
        platforms=("grounding",),
        template=IMAGE_FIRST,
    ),
    _venus(
        "1.5-mobile",
        [*_OLD_PHONE, _LAST_ANSWER],
        1000,
        _LISTED,
        platforms=PHONES,
        added=[_HOTKEY, *_words(_BOX, "ask_user")],
        **_OLD,
    ),
    _venus(
        "1.5-web",
        [*_web(_BOX), submitting("Type", "content"), _LAST_ANSWER],
        1000,
        _LISTED,
        platforms=("web",),
        added=[selecting("SelectLabel", _BOX, "content"), *_words(_BOX, "triple_click ask_user")],
        **_OLD,
    ),
]
