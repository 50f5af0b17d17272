"""Keys as each family of tools spells them."""

import re
from collections.abc import Iterable
from typing import Any

from gui_gym.core.errors import ActionError, ParseError
from gui_gym.core.keys import ANDROID_PREFIX, KEYS, Key, parse_chord

STYLES = ("pyautogui", "xdotool", "openai", "android")

# Where a style has a shorter name than its column of `KEYS`, or has no column.
_SHORTER = {
    "xdotool": {"Control": "ctrl", "Shift": "shift", "Alt": "alt", "Meta": "super", "GoHome": "KEYCODE_HOME"},
    "openai": {
        **{" ": "SPACE", "Escape": "ESC", "Control": "CTRL", "GoHome": "KEYCODE_HOME"},
        **{"AudioVolumeUp": "VOLUMEUP", "AudioVolumeDown": "VOLUMEDOWN"},
    },
}
# What is left of a list that a model wrote inside a string, around a key's name.
_DEBRIS = re.compile(r"""^(?:keys=)?\[?['"]?(?=[\w+])|(?<=[\w+])['"]?\]?$""")
_LIST_AS_TEXT = re.compile(r"""\[['"]\w+['"](?:, ?['"]\w+['"])+\]""")


def spelled(keys: Iterable[str], style: str = "pyautogui") -> list[str]:
    return [_SHORTER.get(style, {}).get(key) or _spelling(KEYS.get(key, Key(key)), style) for key in keys]


def keys_of(value: Any) -> list[str]:
    """The DOM's names for a chord, or a list of keys and chords, in any spelling."""
    names = list(value) if isinstance(value, list | tuple) else [value]
    if isinstance(value, str) and _LIST_AS_TEXT.fullmatch(value):
        names = value.split(",")
    if not names or not all(type(name) in (str, int) for name in names):
        raise ParseError("Keys are a name, or a list of names.")
    try:
        return [key for name in map(str, names) for key in parse_chord(_without_debris(name))]
    except ActionError as error:
        raise ParseError(str(error)) from None


def chord(keys: Iterable[str]) -> str:
    """The keys as the `text` of an action."""
    return "+".join(spelled(keys))


def _spelling(key: Key, style: str) -> str:
    match style:
        case "xdotool":
            return key.keysym or key.name
        case "openai":
            return key.name.upper() if key.name.isascii() else key.name  # "ß" would become two letters
        case "android":
            return (key.android or key.name.removeprefix(ANDROID_PREFIX)).lower()
    return key.pyautogui or key.name.lower()


def _without_debris(name: str) -> str:
    return name if re.fullmatch(r".*\+.|.", name, re.DOTALL) else _DEBRIS.sub("", name.strip())
