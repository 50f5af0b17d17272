"""PyAutoGUI scripts, as OSWorld asks for them."""

import ast
import re
from dataclasses import replace

from gui_gym.core.action import MAX_BATCH, Action, ActionType, Point
from gui_gym.core.errors import ParseError
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import CENTER, Arguments, Call, View, scroll
from gui_gym.dialects.dialect import COMPUTERS, Dialect, History, Syntax
from gui_gym.dialects.key_names import chord, keys_of
from gui_gym.dialects.python_calls import call_of, code_until, statements, written
from gui_gym.dialects.scanning import after_thought, scan
from gui_gym.dialects.verbs import DONE, FAIL, Read, Values, Verb, plain, pressing, put, strict, tidy

_WORDS = ("WAIT", "DONE", "FAIL")
_FENCE = r"```(?i:(?:python3?|py)\b|(?-i:[a-z]+)(?=\n))?"
_BARE_CODE = re.compile(
    r"(?:WAIT|DONE|FAIL)\s*\Z|import \w+\s*(?:[;,\n]|\Z)|(?:with )?(?:pyautogui|time)\.\w+\("
)
_PACING = ("duration", "interval", "tween", "logScreenshot", "_pause")
_MODULES = ("pyautogui", "time")
_LEFT, _RIGHT, _MIDDLE = ("left", "primary"), ("right", "secondary"), ("middle",)
_CLICKS = {
    **{
        (button, n): kind
        for button in _LEFT
        for n, kind in enumerate(("CLICK", "DOUBLE_CLICK", "TRIPLE_CLICK"), 1)
    },
    **{(button, 1): "RIGHT_CLICK" for button in _RIGHT},
    ("middle", 1): "MIDDLE_CLICK",
}


def _calls(body: list[ast.stmt]) -> list[Call]:
    calls = []
    for statement in body:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.Expr(value=ast.Name(id=word)) if word in _WORDS:
                calls.append(Call(word))
            case ast.With(items=[item]) if (held := call_of(item.context_expr, _MODULES)).name == "hold":
                calls += [replace(held, name="keyDown"), *_calls(statement.body), replace(held, name="keyUp")]
            case _:
                calls.append(
                    call_of(statement.value if isinstance(statement, ast.Expr) else statement, _MODULES)
                )
    return calls


def _read_block(text: str, mark: re.Match[str]) -> tuple[list[Call], int]:
    code, end = code_until(text, mark.end(), "```")
    if end is None:
        raise ParseError("The code is cut off before its closing ```.")
    return _calls(statements(code)), end


def _read(text: str) -> list[Call]:
    bare = text.strip() if _BARE_CODE.match(text.strip()) else after_thought(text)
    if not _BARE_CODE.match(text.strip()) and (calls := scan(text, _FENCE, _read_block, has_prose=False)):
        return calls
    return _calls(statements(code_until(bare, 0, "")[0])) if _BARE_CODE.match(bare) else []


def _write(calls: list[Call], thought: str) -> str:
    def line(call: Call) -> str:
        if call.name in _WORDS:
            return call.name
        if call.name in ("hotkey", "keyDown", "keyUp"):
            groups = (
                [call.arguments["keys"]]
                if call.name == "hotkey"
                else [[key] for key in call.arguments["keys"]]
            )
            return "\n".join(f"pyautogui.{written(Call(call.name, positional=keys))}" for keys in groups)
        return f"pyautogui.{written(call, positional=len(call.arguments))}"

    return f"{thought}\n" * bool(thought) + "\n".join(["```python", *map(line, calls), "```"])


def _place(given: Arguments, default: Point | None = None) -> Point:
    """An omitted x or y is the cursor's, and x may be a pair."""
    if isinstance(given.values.get("x"), list | tuple):
        return given.point("x")
    if given.has("x") and given.has("y"):
        return given.point("x y")
    x, y = given.view.cursor or default or given.cursor()
    width, height = given.view.extent
    return given.view.read(given.number("x", default=x * width), given.number("y", default=y * height))


def _shifted(given: Arguments) -> Point:
    """As on a real screen, the pointer stops at the edge."""
    offsets = given.number("xOffset", default=0), given.number("yOffset", default=0)
    x, y = (at + by / side for at, by, side in zip(given.cursor(), offsets, given.view.extent, strict=True))
    return min(max(x, 0), 1), min(max(y, 0), 1)


def _left_only(given: Arguments) -> None:
    given.choice("button", dict.fromkeys(_LEFT), "left")


def _clicking(button: str = "left", clicks: int = 1) -> Read:
    def read(given: Arguments) -> list[Action]:
        chosen = given.choice("button", {name: name for name in (*_LEFT, *_RIGHT, *_MIDDLE)}, button)
        count = clicks * given.count("clicks", MAX_BATCH)
        kinds = [_CLICKS[chosen, count]] if (chosen, count) in _CLICKS else [_CLICKS[chosen, 1]] * count
        return [Action(ActionType[kind], _place(given)) for kind in kinds]

    return read


def _verb(names: str, parameters: str, kind: ActionType, read: Read, note: str = "") -> Verb:
    def write_point(action: Action, view: View) -> list[Values]:
        return [put("x y", action.end if kind is ActionType.DRAG else action.point, view)]

    verb = strict(Verb(names, parameters, (kind,), read, note=note), *_PACING)
    return replace(verb, write=write_point) if parameters.startswith("x y") else verb


def _button(name: str, kind: ActionType) -> Verb:
    def read(given: Arguments) -> list[Action]:
        _left_only(given)
        return [Action(kind, _place(given))]

    return _verb(name, "x y button", kind, read)


def _dragging(names: str, parameters: str, is_relative: bool) -> Verb:
    def read(given: Arguments) -> list[Action]:
        _left_only(given)
        end = _shifted(given) if is_relative else _place(given)
        return [Action(ActionType.DRAG, given.cursor(), end, duration=given.seconds("duration"))]

    return _verb(names, f"{parameters} duration tween button", ActionType.DRAG, read, "from the pointer")


def _wheel(names: str, across: int, down: int) -> Verb:
    def read(given: Arguments) -> list[Action]:
        return [scroll(_place(given, CENTER), across * given.number("clicks"), down * given.number("clicks"))]

    def write(action: Action, view: View) -> list[Values]:
        return [{"clicks": tidy(action.scroll[0] or -action.scroll[1]), **put("x y", action.point, view)}]

    note = f"by wheel notches: positive is {'right' if across else 'up'}"
    return replace(_verb(names, "clicks x y", ActionType.SCROLL, read, note), write=write)


def _pressed(keys: object) -> list[Action]:
    """One after another. A capital is typed with Shift."""
    names = list(keys) if isinstance(keys, list | tuple) else [keys]
    shifted = [
        ["shift", name] if isinstance(name, str) and re.fullmatch("[A-Z]", name) else name for name in names
    ]
    return [Action(ActionType.KEY, text=chord(keys_of(name))) for name in shifted[: MAX_BATCH + 1]]


def _read_write(given: Arguments) -> list[Action]:
    message = given.get("message")
    return (
        _pressed(message)
        if isinstance(message, list)
        else [Action(ActionType.TYPE, text=given.text("message"))]
    )


def _holding_keys(name: str, kind: ActionType) -> Verb:
    verb = pressing(name, kind, "keys|key")
    order = -1 if kind is ActionType.KEY_UP else 1  # each is written as a call of its own
    return replace(
        verb,
        write=lambda a, view: [{"keys": v["keys"][::order]} for v in verb.write(a, view)],
        note="one key",
    )


_VERBS = [
    _verb("click", "x y clicks interval button", ActionType.CLICK, _clicking()),
    _verb("leftClick", "x y", ActionType.CLICK, _clicking()).unlisted(),
    _verb("rightClick", "x y", ActionType.RIGHT_CLICK, _clicking("right")),
    _verb("middleClick", "x y", ActionType.MIDDLE_CLICK, _clicking("middle")),
    _verb("doubleClick", "x y interval button", ActionType.DOUBLE_CLICK, _clicking(clicks=2)),
    _verb("tripleClick", "x y interval button", ActionType.TRIPLE_CLICK, _clicking(clicks=3)),
    _button("mouseDown", ActionType.MOUSE_DOWN),
    _button("mouseUp", ActionType.MOUSE_UP),
    _verb("moveTo", "x y duration", ActionType.MOVE, lambda given: [Action(ActionType.MOVE, _place(given))]),
    _verb(
        "moveRel move",
        "xOffset yOffset duration",
        ActionType.MOVE,
        lambda given: [Action(ActionType.MOVE, _shifted(given))],
    ).unlisted(),
    _dragging("dragTo", "x y", False),
    _dragging("dragRel drag", "xOffset yOffset", True).unlisted(),
    _wheel("scroll vscroll", 0, -1),
    _wheel("hscroll", 1, 0),
    replace(
        _verb("write typewrite", "message interval", ActionType.TYPE, _read_write),
        write=lambda action, _: [{"message": action.text}],
    ),
    _verb(
        "press",
        "keys presses interval",
        ActionType.KEY,
        lambda given: _pressed(given.get("keys")) * given.count("presses", MAX_BATCH),
        "but one after another",
    ),
    replace(pressing("hotkey", ActionType.KEY), parameters="*keys", note="as in hotkey('ctrl', 'a')"),
    _holding_keys("keyDown", ActionType.KEY_DOWN),
    _holding_keys("keyUp", ActionType.KEY_UP),
    plain("WAIT", Action(ActionType.WAIT)),
    replace(
        _verb(
            "sleep",
            "seconds",
            ActionType.WAIT,
            lambda given: [Action(ActionType.WAIT, duration=given.seconds("seconds"))],
        ),
        write=lambda action, _: [{"seconds": tidy(action.duration)}],
    ),
    plain("DONE", DONE),
    plain("FAIL", FAIL),
]
_UNTAUGHT = ("clicks", "interval", "button", "duration", "tween", "presses")


def _usage(verb: Verb) -> str:
    first, *others = verb.parameters.split() or [""]
    taught = [first, *(name for name in others if name not in _UNTAUGHT)]
    return verb.name if verb.name in _WORDS else f"pyautogui.{verb.name}({', '.join(taught)})"


_FORM = "Your reasoning.\n```python\nplain calls with literal arguments, or one of the words in capitals\n```"
_ADDED = Words("x y", "x y", "x2 y2", spelled=lambda name: re.sub("_(.)", lambda c: c[1].upper(), name))
DIALECTS = [
    Dialect(
        "pyautogui",
        Syntax(_read, _write, _FORM, _usage),
        _VERBS,
        "pixels",
        History(3, 3),
        sampling={"max_tokens": 1500, "temperature": 1.0, "top_p": 0.9},
        platforms=COMPUTERS,
        added=list(
            map(strict, _ADDED("long_press swipe select_option open back home switch_device ask_user answer"))
        ),
    )
]
