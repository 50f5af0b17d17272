"""Our phone's actions as MobileGym's. It runs in the driver's process."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

# The name of one of its action types, and that action's data. PRESS is ours: a key for the focused field.
SimulatorAction = tuple[str, dict[str, Any]]

SIZE = (1080, 2400)
_NAMES = "wait click double_click long_press drag swipe scroll type key back home recents open"
ACTION_TYPES = _NAMES.split()
SELECT_ALL = ["Control", "a"]

_TAPS = {"click": "CLICK", "double_click": "DOUBLE_TAP"}
_BUTTONS = {"back": "BACK", "home": "HOME", "recents": "RECENT"}
_BUTTON_KEYS = {
    **{"Enter": "ENTER", "BrowserBack": "BACK", "Escape": "BACK"},
    **{"GoHome": "HOME", "AppSwitch": "RECENT"},
}
_ARROWS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
_EDITING_KEYS = ("Backspace", "Delete", "Home", "End", "Tab", *_ARROWS)
_CLIPBOARD_KEYS = {"Copy": "c", "Cut": "x", "Paste": "v"}
_MAX_PIECES = 20  # each takes about a second

_NOTCH = SIZE[1] * 100 / 915  # how far content moves, as on our own phone
_FLING = 1.65  # content goes on after a swipe, this many times as far as the finger in all
_SCROLL_MILLISECONDS = 150  # on a busy machine, some lists take a slower swipe for a long press
_MARGIN = 0.1  # nearer the edge is the system's gesture


class ActionError(Exception):
    """The bridge knows it by its name."""


def gesture(action: Mapping[str, Any]) -> SimulatorAction:
    """For any action but type, key and open."""
    kind, point, end = action["type"], list(action["point"]), list(action["end"])
    timing = {"duration": round(action["duration"] * 1000)} if action["duration"] else {}
    if kind in _TAPS:
        return _TAPS[kind], {"point": point}
    if kind in _BUTTONS:
        return _BUTTONS[kind], {}
    if kind == "long_press":
        return "LONG_PRESS", {"point": point, **timing}
    if kind == "scroll":
        return _scroll(point, action["scroll"])
    if kind == "wait":
        return "WAIT", {"value": action["duration"]}
    return kind.upper(), {"point1": point, "point2": end, **timing}


def typing(text: str, field: str, replaces: bool) -> list[SimulatorAction]:
    """`field` is "line", "lines", or "" if none has the focus. A new line is Enter, except in "lines"."""
    pieces = re.split(r"(\t)" if field == "lines" else r"([\t\n])", re.sub(r"\r\n?", "\n", text))
    keys: dict[str, SimulatorAction] = {"\n": ("ENTER", {}), "\t": ("PRESS", {"value": "Tab"})}
    moves: list[SimulatorAction] = []
    for index, piece in enumerate(pieces):
        clears = replaces and index == 0 and (bool(piece) or not text)
        if index % 2:
            moves.append(keys[piece])
        elif piece or clears:
            moves.append(("TYPE", {"value": piece, "clear": clears}))
    if len(moves) > _MAX_PIECES:
        raise ActionError(f"One text may have at most {_MAX_PIECES} parts, counting each Enter and Tab.")
    return moves or [("NOOP", {})]


def key(chord: Sequence[str], field: str, replaces: bool) -> SimulatorAction:
    """`replaces` says that the last action selected the whole field."""
    *held, name = chord = plain_chord(chord)
    if not held and name in _BUTTON_KEYS:
        return _BUTTON_KEYS[name], {}
    if not held and name == "Home" and not field:
        return "HOME", {}
    if len(name) == 1 and (not held or (held == ["Shift"] and name.isalpha())):
        return "TYPE", {"value": name.upper() if held else name, "clear": replaces}
    if name not in _EDITING_KEYS and not (held == ["Control"] and name in ("a", "c", "x", "v")):
        raise ActionError(f"This phone has no {'+'.join(chord)} key.")
    if not field:
        raise ActionError("No text field has the focus. Tap one first.")
    if replaces and name in ("Backspace", "Delete"):
        return "TYPE", {"value": "", "clear": True}
    return "PRESS", {"value": "+".join(chord)}


def plain_chord(chord: Sequence[str]) -> list[str]:
    if chord and chord[-1] in _CLIPBOARD_KEYS:
        return ["Control", _CLIPBOARD_KEYS[chord[-1]]]
    return ["Control" if name == "Meta" else name for name in chord]


def opening(name: str, apps: Mapping[str, str]) -> SimulatorAction:
    """`apps` maps each name that MobileGym knows to an app's id. It would pass over any other in silence."""
    known = {each.casefold(): app for label, app in apps.items() for each in (label, app)}
    if (app := known.get(name.strip().casefold())) is None:
        raise ActionError(f"There is no app {name!r:.80}.")
    return "AWAKE", {"value": app}


def _scroll(point: Sequence[float], notches: Sequence[float]) -> SimulatorAction:
    """One swipe the other way. It starts as near the point as leaves it room."""
    if not any(notches):
        return "NOOP", {}
    start, end = [], []
    for at, turn, length in zip(point, notches, SIZE, strict=True):
        low, high = length * _MARGIN, length * (1 - _MARGIN)
        travel = min(max(-turn * _NOTCH / _FLING, low - high), high - low)
        first = min(max(at, low - min(travel, 0)), high - max(travel, 0))
        start.append(round(first))
        end.append(round(first + travel))
    return "SWIPE", {"point1": start, "point2": end, "duration": _SCROLL_MILLISECONDS}
