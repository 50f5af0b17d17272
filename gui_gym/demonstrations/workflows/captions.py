"""An action in words, with no coordinates."""

import re
from collections.abc import Sequence

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.backend import Element
from gui_gym.dialects.scanning import to_json

_MAX_NAME, _MAX_TEXT = 80, 300
_SENTENCES = {
    ActionType.WAIT: "Wait",
    ActionType.CLICK: "Click {target}",
    ActionType.DOUBLE_CLICK: "Double-click {target}",
    ActionType.TRIPLE_CLICK: "Triple-click {target}",
    ActionType.RIGHT_CLICK: "Right-click {target}",
    ActionType.MIDDLE_CLICK: "Middle-click {target}",
    ActionType.LONG_PRESS: "Press and hold {target}",
    ActionType.MOVE: "Move the pointer to {target}",
    ActionType.MOUSE_DOWN: "Hold the button down on {target}",
    ActionType.MOUSE_UP: "Let the button go on {target}",
    ActionType.DRAG: "Drag {target} to {end}",
    ActionType.SWIPE: "Swipe {stroke}",
    ActionType.PINCH: "Pinch to zoom {zoom}",
    ActionType.SCROLL: "Scroll {wheel}",
    ActionType.TYPE: "Type {text}",
    ActionType.KEY: "Press {text}",
    ActionType.KEY_DOWN: "Hold down {text}",
    ActionType.KEY_UP: "Let go of {text}",
    ActionType.BACK: "Go back",
    ActionType.FORWARD: "Go forward",
    ActionType.HOME: "Go to the home screen",
    ActionType.RECENTS: "Show the recent apps",
    ActionType.OPEN: "Open {text}",
    ActionType.SELECT: "Choose the option {text}",
    ActionType.ZOOM: "Take a closer look",
    ActionType.SWITCH_DEVICE: "Switch to the device {text}",
    ActionType.CLI: "Run the command {text}",
    ActionType.API: "Call the API with {text}",
    ActionType.ASK_USER: "Ask the user {text}",
}
_NUMBER = r"\d{1,5}(?:\.\d{1,20})?"
_PAIR = rf"[(\[] ?{_NUMBER} ?, ?{_NUMBER} ?[)\]]|\(?x ?[=:] ?{_NUMBER},? (?:and )?y ?[=:] ?{_NUMBER}\)?"
_PLACE = r"(?:the )?(?:coordinates?|position|point|pixel|location)"
# Only after such words, since typed text may hold a pair of numbers too.
_COORDINATES = re.compile(
    rf" (?:(?:at|to|from|near|around) (?:approximately )?(?:{_PLACE} )?|{_PLACE} )(?:{_PAIR})", re.IGNORECASE
)


def is_shown(action: Action) -> bool:
    """Whether a workflow shows this action.

    An answer, or giving up, would hand a later agent what it is to find out.
    """
    return action.type in _SENTENCES


def caption(action: Action, elements: Sequence[Element] = ()) -> str:
    (x, y), (x2, y2) = action.point, action.end
    return (
        _SENTENCES[action.type].format(
            target=_named(action.point, elements),
            end=_named(action.end, elements),
            stroke=_direction(x2 - x, y2 - y),
            wheel=_direction(*action.scroll),
            zoom="in" if action.scroll[1] > 0 else "out",
            text=_quoted(action.text, _MAX_TEXT),
        )
        + "."
    )


def without_coordinates(text: str) -> str:
    """A model's caption without the coordinates in it."""
    return _COORDINATES.sub("", text)


def _named(point: Point, elements: Sequence[Element]) -> str:
    x, y = point
    under = [
        e for e in elements if e.name.strip() and e.box[0] <= x <= e.box[2] and e.box[1] <= y <= e.box[3]
    ]
    if not under:
        row, column = ("top", "", "bottom")[min(int(y * 3), 2)], ("left", "", "right")[min(int(x * 3), 2)]
        return f"something at the {f'{row} {column}'.strip() or 'centre'} of the screen"
    # The smallest is the one on top, unless it is only the label of a control.
    element = min(under, key=lambda e: (not e.interactive, (e.box[2] - e.box[0]) * (e.box[3] - e.box[1])))
    return f"the {element.role} {_quoted(' '.join(element.name.split()), _MAX_NAME)}"


def _direction(dx: float, dy: float) -> str:
    return ("right" if dx > 0 else "left") if abs(dx) > abs(dy) else "down" if dy > 0 else "up"


def _quoted(text: str, most: int) -> str:
    return to_json(text if len(text) <= most else f"{text[:most]}…")
