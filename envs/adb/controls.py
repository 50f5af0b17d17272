"""Touches and keys, through `input`."""

from abc import ABC, abstractmethod

from gui_gym.core.action import Action, ActionType, Point, to_pixel
from gui_gym.core.errors import ActionError
from gui_gym.core.keys import ANDROID_PREFIX, KEYS, MODIFIERS, UNSHIFTED, parse_chord
from gui_gym.core.letterbox import Size
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.screen import DeviceScreen

_SWIPE_SECONDS, _PRESS_SECONDS = 0.3, 1.0
_HOLD_SECONDS, _DRAG_SECONDS = 1.0, 0.5  # a drag's time includes the hold that picks the thing up
_SCROLL_SECONDS = 0.8  # slow, since `input` lifts the finger while it moves
_NOTCH = 100 / 915  # of the long side, as on the simulated phone
_MARGIN, _SHORTEST = 0.1, 0.03  # nearer the edge is the system's gesture, and shorter is a press

BUTTONS = {ActionType.BACK: "BrowserBack", ActionType.HOME: "GoHome", ActionType.RECENTS: "AppSwitch"}
_LOCKING_KEYS = ("Power", "Standby", "KEYCODE_SOFT_SLEEP", "KEYCODE_LOCK")


class Gestures(ABC):
    """Each as the arguments of `input`, whatever carries them to the phone."""

    @property
    @abstractmethod
    def size(self) -> Size: ...

    @abstractmethod
    def send(self, *commands: list[str]) -> None: ...

    def perform(self, action: Action) -> None:
        """A touch, a key or a button."""
        match action.type:
            case ActionType.CLICK | ActionType.DOUBLE_CLICK:
                self.tap(action.point, 1 if action.type is ActionType.CLICK else 2)
            case ActionType.LONG_PRESS:
                self.hold(action.point, action.duration)
            case ActionType.SWIPE:
                self.swipe(action.point, action.end, action.duration)
            case ActionType.DRAG:
                self.drag(action.point, action.end, action.duration)
            case ActionType.SCROLL:
                self.scroll(action.point, action.scroll)
            case ActionType.KEY:
                self.press(parse_chord(action.text))
            case kind:
                self.press([BUTTONS[kind]])

    def tap(self, point: Point, times: int = 1) -> None:
        self.send(*[["tap", *self._pixel(point)]] * times)

    def hold(self, point: Point, seconds: float) -> None:
        self.swipe(point, point, seconds or _PRESS_SECONDS)

    def swipe(self, point: Point, end: Point, seconds: float) -> None:
        self._stroke("swipe", point, end, seconds or _SWIPE_SECONDS)

    def drag(self, point: Point, end: Point, seconds: float) -> None:
        self._stroke("draganddrop", point, end, _HOLD_SECONDS + max(seconds, _DRAG_SECONDS))

    def scroll(self, point: Point, notches: Point) -> None:
        """One swipe the other way. It starts as near the point as leaves it room."""
        size = self.size
        (x, x2), (y, y2) = (_span(point[i], -notches[i] * _NOTCH * max(size) / size[i]) for i in (0, 1))
        if any(notches):
            self.swipe((x, y), (x2, y2), _SCROLL_SECONDS)

    def press(self, chord: list[str]) -> None:
        """Keys go by their full names: `input` takes a bare "5" as CALL, and an unknown name as 0."""
        if chord[-1] in UNSHIFTED and chord[-1] not in KEYS:
            chord = list(dict.fromkeys([*chord[:-1], "Shift", UNSHIFTED[chord[-1]]]))
        names = [_key_code(key) for key in sorted(chord, key=lambda key: key not in MODIFIERS)]
        self.send(["keyevent" if len(names) == 1 else "keycombination", *names])

    def _stroke(self, kind: str, point: Point, end: Point, seconds: float) -> None:
        self.send([kind, *self._pixel(point), *self._pixel(end), str(max(round(seconds * 1000), 1))])

    def _pixel(self, point: Point) -> list[str]:
        return list(map(str, to_pixel(point, self.size)))


class Controls(Gestures):
    def __init__(self, link: Link, screen: DeviceScreen) -> None:
        self._link, self._screen = link, screen

    @property
    def size(self) -> Size:
        return self._screen.display.size

    def send(self, *commands: list[str]) -> None:
        display = ["-d", str(self._screen.number)] if self._screen.number else []
        reply = self._link.run(*(["input", *display, *command] for command in commands))
        if "INJECT_EVENTS" in reply.said:
            raise self._link.fault(
                'it refuses input. Turn on "USB debugging (Security Settings)" and reboot.'
            )
        if "Unknown command" in reply.said and commands[0][0] in ("keycombination", "draganddrop"):
            raise ActionError(f"This phone's Android is too old for `input {commands[0][0]}`.")
        if reply.status or any(sign in reply.said for sign in ("Exception", "Error", "Unknown")):
            raise self._link.fault(f"`input {commands[0][0]}` failed: {reply.brief}")


def _key_code(key: str) -> str:
    name = ANDROID_PREFIX + KEYS[key].android if key in KEYS and KEYS[key].android else key
    if key in _LOCKING_KEYS or not name.startswith(ANDROID_PREFIX):
        raise ActionError(f"The key {key} cannot be pressed on this phone.")
    return name


def _span(at: float, travel: float) -> tuple[float, float]:
    if not travel:
        return at, at
    length = min(max(abs(travel), _SHORTEST), 1 - 2 * _MARGIN)
    low = min(max(at if travel > 0 else at - length, _MARGIN), 1 - _MARGIN - length)
    return (low, low + length) if travel > 0 else (low + length, low)
