"""The constructors behind `gui_gym.actions`."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.errors import UsageError

__all__ = [
    "ActionType",
    "answer",
    "api",
    "ask_user",
    "back",
    "cli",
    "click",
    "done",
    "double_click",
    "drag",
    "fail",
    "forward",
    "home",
    "key",
    "key_down",
    "key_up",
    "long_press",
    "middle_click",
    "mouse_down",
    "mouse_up",
    "move",
    "open",
    "pinch",
    "recents",
    "right_click",
    "scroll",
    "select",
    "stack",
    "swipe",
    "switch_device",
    "triple_click",
    "type",
    "unreadable",
    "wait",
    "zoom",
]


def wait(seconds: float = 0) -> ActionDict:
    """Let time pass: one second by default."""
    return Action(ActionType.WAIT, duration=seconds).to_dict()


def click(x: float, y: float) -> ActionDict:
    """Click, or tap."""
    return Action(ActionType.CLICK, (x, y)).to_dict()


def double_click(x: float, y: float) -> ActionDict:
    """Click twice."""
    return Action(ActionType.DOUBLE_CLICK, (x, y)).to_dict()


def triple_click(x: float, y: float) -> ActionDict:
    """Click three times, which selects a line."""
    return Action(ActionType.TRIPLE_CLICK, (x, y)).to_dict()


def right_click(x: float, y: float) -> ActionDict:
    """Click the right button."""
    return Action(ActionType.RIGHT_CLICK, (x, y)).to_dict()


def middle_click(x: float, y: float) -> ActionDict:
    """Click the middle button."""
    return Action(ActionType.MIDDLE_CLICK, (x, y)).to_dict()


def long_press(x: float, y: float, seconds: float = 0) -> ActionDict:
    """Press and hold: one second by default."""
    return Action(ActionType.LONG_PRESS, (x, y), duration=seconds).to_dict()


def move(x: float, y: float) -> ActionDict:
    """Move the pointer."""
    return Action(ActionType.MOVE, (x, y)).to_dict()


def mouse_down(x: float, y: float) -> ActionDict:
    """Press the left button and keep it down."""
    return Action(ActionType.MOUSE_DOWN, (x, y)).to_dict()


def mouse_up(x: float, y: float) -> ActionDict:
    """Move to the point and release the left button."""
    return Action(ActionType.MOUSE_UP, (x, y)).to_dict()


def drag(x: float, y: float, x2: float, y2: float, seconds: float = 0) -> ActionDict:
    """Press at the first point, move to the second, and release."""
    return Action(ActionType.DRAG, (x, y), (x2, y2), duration=seconds).to_dict()


def swipe(x: float, y: float, x2: float, y2: float, seconds: float = 0) -> ActionDict:
    """Move a finger from the first point to the second. Upwards shows what is below."""
    return Action(ActionType.SWIPE, (x, y), (x2, y2), duration=seconds).to_dict()


def pinch(x: float, y: float, zoom: float) -> ActionDict:
    """Pinch around a point. Each unit of `zoom` doubles the size; a negative one halves it."""
    return Action(ActionType.PINCH, (x, y), scroll=(0, zoom)).to_dict()


def scroll(x: float, y: float, dx: float = 0, dy: float = 0) -> ActionDict:
    """Turn the wheel by notches of 100 px. Positive shows what is to the right, or below."""
    return Action(ActionType.SCROLL, (x, y), scroll=(dx, dy)).to_dict()


def type(text: str) -> ActionDict:
    """Type into what has the focus. A newline is Enter."""
    return Action(ActionType.TYPE, text=text).to_dict()


def key(chord: str) -> ActionDict:
    """Press and release a key or a chord, such as "enter" or "ctrl+a"."""
    return Action(ActionType.KEY, text=chord).to_dict()


def key_down(chord: str) -> ActionDict:
    """Press keys and keep them down."""
    return Action(ActionType.KEY_DOWN, text=chord).to_dict()


def key_up(chord: str) -> ActionDict:
    """Release keys."""
    return Action(ActionType.KEY_UP, text=chord).to_dict()


def back() -> ActionDict:
    """Go back."""
    return Action(ActionType.BACK).to_dict()


def forward() -> ActionDict:
    """Go forward."""
    return Action(ActionType.FORWARD).to_dict()


def home() -> ActionDict:
    """Go to the home screen, or to the page where the episode began."""
    return Action(ActionType.HOME).to_dict()


def recents() -> ActionDict:
    """Show recent apps."""
    return Action(ActionType.RECENTS).to_dict()


def open(name_or_url: str) -> ActionDict:
    """Open an app by name, or an allowed URL."""
    return Action(ActionType.OPEN, text=name_or_url).to_dict()


def select(x: float, y: float, option: str) -> ActionDict:
    """Choose an option of the list at the point, or of the list or file chooser that is open."""
    return Action(ActionType.SELECT, (x, y), text=option).to_dict()


def zoom(x: float, y: float, x2: float, y2: float) -> ActionDict:
    """Make the next screenshot an enlarged crop. Points still refer to the whole screen."""
    return Action(ActionType.ZOOM, (x, y), (x2, y2)).to_dict()


def switch_device(name: str) -> ActionDict:
    """Turn to another device."""
    return Action(ActionType.SWITCH_DEVICE, text=name).to_dict()


def cli(command: str) -> ActionDict:
    """Run a shell command."""
    return Action(ActionType.CLI, text=command).to_dict()


def api(name: str, /, **arguments: Any) -> ActionDict:
    """Call one of `env.unwrapped.tools()`."""
    return Action(ActionType.API, text=_json_call(name, arguments)).to_dict()


def ask_user(question: str) -> ActionDict:
    """Ask the user. The reply is the next `output`."""
    return Action(ActionType.ASK_USER, text=question).to_dict()


def answer(text: str) -> ActionDict:
    """Give an answer and go on. Only the last one counts."""
    return Action(ActionType.ANSWER, text=text).to_dict()


def done(answer: str = "") -> ActionDict:
    """End the episode and claim success."""
    return Action(ActionType.DONE, text=answer).to_dict()


def fail(reason: str = "") -> ActionDict:
    """End the episode and say that the task cannot be done."""
    return Action(ActionType.FAIL, text=reason).to_dict()


def unreadable(reason: str) -> ActionDict:
    """Stand for a policy's reply that is no action: it costs a step, with `reason` as `action_error`."""
    return Action(ActionType.WAIT, refusal=reason).to_dict()


def stack(actions: Iterable[ActionDict]) -> ActionDict:
    """Batch one action per env for a vector env."""
    read = [Action.read(action) for action in actions]
    if not read or any(action.refusal for action in read):
        raise UsageError("stack needs one action for each env, and cannot hold an unreadable one.")
    rows = [action.to_dict() for action in read]
    arrays = {name: np.stack([row[name] for row in rows]) for name in rows[0] if name != "text"}
    return {**arrays, "text": tuple(action.text for action in read)}


def _json_call(name: str, arguments: dict[str, Any]) -> str:
    return json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False, default=str)
