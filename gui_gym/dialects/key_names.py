"""Keys as each family of tools spells them."""

import re
from collections.abc import Iterable
from typing import Any

from gui_gym.core.errors import ActionError, ParseError
from gui_gym.core.keys import parse_chord

STYLES = ("pyautogui", "xdotool", "openai", "android")

# The keys that some style spells unlike the DOM, in the order of `STYLES`.
_SPELLINGS = {
    "Enter": "enter Return ENTER enter",
    "Tab": "tab Tab TAB tab",
    " ": "space space SPACE space",
    "Backspace": "backspace BackSpace BACKSPACE del",
    "Delete": "delete Delete DELETE forward_del",
    "Escape": "esc Escape ESC escape",
    **{
        f"Arrow{way}": f"{way.lower()} {way} ARROW{way.upper()} dpad_{way.lower()}"
        for way in ("Up", "Down", "Left", "Right")
    },
    "Home": "home Home HOME move_home",
    "End": "end End END move_end",
    "PageUp": "pageup Page_Up PAGEUP page_up",
    "PageDown": "pagedown Page_Down PAGEDOWN page_down",
    "Control": "ctrl ctrl CTRL ctrl_left",
    "Shift": "shift shift SHIFT shift_left",
    "Alt": "alt alt ALT alt_left",
    "Meta": "win super META meta_left",
    "CapsLock": "capslock Caps_Lock CAPSLOCK caps_lock",
    "PrintScreen": "printscreen Print PRINTSCREEN sysrq",
    "ContextMenu": "apps Menu CONTEXTMENU menu",
    "BrowserBack": "browserback BrowserBack BROWSERBACK back",
    "GoHome": "keycode_home KEYCODE_HOME KEYCODE_HOME home",
    "AudioVolumeUp": "volumeup AudioVolumeUp VOLUMEUP volume_up",
    "AudioVolumeDown": "volumedown AudioVolumeDown VOLUMEDOWN volume_down",
    "AppSwitch": "appswitch AppSwitch APPSWITCH app_switch",
    **{
        sign: f"{sign} {name} {sign} {name}{'s' * (sign == '=')}"
        for sign, name in zip("+-=,./", ("plus", "minus", "equal", "comma", "period", "slash"), strict=True)
    },
}
# What is left of a list that a model wrote inside a string, around a key's name.
_DEBRIS = re.compile(r"""^(?:keys=)?\[?['"]?(?=[\w+])|(?<=[\w+])['"]?\]?$""")
_LIST_AS_TEXT = re.compile(r"""\[['"]\w+['"](?:, ?['"]\w+['"])+\]""")


def spelled(keys: Iterable[str], style: str = "pyautogui") -> list[str]:
    usual = str.upper if style == "openai" else str.strip if style == "xdotool" else str.lower
    return [_SPELLINGS[key].split()[STYLES.index(style)] if key in _SPELLINGS else usual(key) for key in keys]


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
    """As the `text` of an action."""
    return "+".join(spelled(keys))


def _without_debris(name: str) -> str:
    return name if re.fullmatch(r".*\+.|.", name, re.DOTALL) else _DEBRIS.sub("", name.strip())
