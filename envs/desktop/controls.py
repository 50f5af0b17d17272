"""Pointer and key actions, as input."""

import time

from gui_gym.core.action import Action, ActionType, to_pixel
from gui_gym.core.keys import parse_chord
from gui_gym.core.letterbox import Size
from gui_gym.envs.desktop.keyboard import Keyboard
from gui_gym.envs.desktop.pointer import LEFT, MIDDLE, RIGHT, Pointer

_PIXELS_PER_NOTCH = 100
_CLICKS = {
    ActionType.CLICK: (LEFT, 1),
    ActionType.DOUBLE_CLICK: (LEFT, 2),
    ActionType.TRIPLE_CLICK: (LEFT, 3),
    ActionType.RIGHT_CLICK: (RIGHT, 1),
    ActionType.MIDDLE_CLICK: (MIDDLE, 1),
}
_SHORTCUTS = {ActionType.BACK: "alt+left", ActionType.FORWARD: "alt+right", ActionType.HOME: "meta+d"}
_OTHERS = "LONG_PRESS MOVE MOUSE_DOWN MOUSE_UP DRAG SWIPE PINCH SCROLL TYPE KEY KEY_DOWN KEY_UP"
ACTION_TYPES = frozenset({*_CLICKS, *_SHORTCUTS, *(ActionType[name] for name in _OTHERS.split())})


def perform(action: Action, pointer: Pointer, keyboard: Keyboard, size: Size) -> None:
    point, end = to_pixel(action.point, size), to_pixel(action.end, size)
    match action.type:
        case kind if kind in _CLICKS:
            pointer.click(point, *_CLICKS[kind])
        case kind if kind in _SHORTCUTS:
            keyboard.press(parse_chord(_SHORTCUTS[kind]))
        case ActionType.LONG_PRESS:
            pointer.press(point)
            time.sleep(action.duration or 1)
            pointer.release(point)
        case ActionType.MOVE:
            pointer.move(point)
        case ActionType.MOUSE_DOWN:
            pointer.press(point)
        case ActionType.MOUSE_UP:
            pointer.release(point)
        case ActionType.DRAG:
            pointer.press(point)
            pointer.release(end, action.duration)
        case ActionType.SWIPE:
            dx, dy = ((near - far) / _PIXELS_PER_NOTCH for near, far in zip(point, end, strict=True))
            pointer.scroll(point, *((dx, 0) if abs(dx) > abs(dy) else (0, dy)))
        case ActionType.SCROLL:
            pointer.scroll(point, *action.scroll)
        case ActionType.PINCH:
            with keyboard.holding(["Control"]):
                pointer.scroll(point, 0, -action.scroll[1])
        case ActionType.TYPE:
            keyboard.type(action.text)
        case ActionType.KEY:
            keyboard.press(parse_chord(action.text))
        case ActionType.KEY_DOWN:
            keyboard.hold(parse_chord(action.text))
        case ActionType.KEY_UP:
            keyboard.release(parse_chord(action.text))
