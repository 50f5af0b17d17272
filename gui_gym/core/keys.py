"""Key chords in any tool's spelling, read into the DOM's key names."""

import re
import string

from gui_gym.core.errors import ActionError

MAX_CHORD = 8
MODIFIERS = ("Alt", "Control", "Meta", "Shift")

# Spellings are lower case with no underscores: pyautogui's, X keysyms, Playwright's and Android's.
_SPELLINGS = {
    "Enter": "return kpenter numpadenter",
    "Tab": "",
    " ": "space spacebar",
    "Backspace": "",
    "Delete": "del forwarddel",
    "Escape": "esc",
    "ArrowUp": "up dpadup",
    "ArrowDown": "down dpaddown",
    "ArrowLeft": "left dpadleft",
    "ArrowRight": "right dpadright",
    "Home": "movehome",
    "End": "moveend",
    "PageUp": "pgup prior",
    "PageDown": "pgdn next",
    "Insert": "ins",
    "Control": "ctrl ctrlleft ctrlright controll controlr controlleft controlright controlormeta",
    "Shift": "shiftleft shiftright shiftl shiftr",
    "Alt": "altleft altright altl altr option",
    "Meta": "win winleft winright cmd command super superl superr metal metaleft metaright",
    "CapsLock": "",
    "PrintScreen": "prtsc print sysrq",
    "ContextMenu": "apps menu",
    "BrowserBack": "back",
    "AudioVolumeUp": "volumeup",
    "AudioVolumeDown": "volumedown",
    "Power": "",
    "AppSwitch": "",
    "+": "plus",
    "-": "minus",
    "=": "equal equals",
    ",": "comma",
    ".": "period",
    "/": "slash",
    "\\": "backslash",
    ";": "semicolon",
    "'": "quote apostrophe",
    "`": "backquote grave",
    "[": "bracketleft leftbracket",
    "]": "bracketright rightbracket",
    **{f"F{number}": "" for number in range(1, 13)},
    **{letter: f"key{letter}" for letter in string.ascii_lowercase},
    **{digit: f"digit{digit}" for digit in string.digits},
}
_KEYS = {name: key for key, others in _SPELLINGS.items() for name in (key.lower(), *others.split())}
_ANDROID_MEANINGS = {"del": "Backspace", "home": "GoHome"}
_WHITESPACE_KEYS = {" ": " ", "\n": "Enter", "\t": "Tab"}


def parse_chord(chord: str) -> list[str]:
    """Read "Ctrl+A" as ["Control", "a"]. Raises `ActionError` for an unknown key."""
    if chord in _WHITESPACE_KEYS:
        return [_WHITESPACE_KEYS[chord]]
    names = [name.strip() for name in chord.split("+")]
    if names[-2:] == ["", ""]:
        names[-2:] = ["+"]
    if len(names) > MAX_CHORD:
        raise ActionError(f"A chord has at most {MAX_CHORD} keys.")
    return [_key(name) for name in names]


def _key(name: str) -> str:
    lowered = name.lower()
    if len(name) == 1 and name.isprintable():
        return lowered[0]
    plain = re.sub(r"[_ ]", "", lowered.removeprefix("keycode_"))
    if lowered.startswith("keycode_") and plain in _ANDROID_MEANINGS:
        return _ANDROID_MEANINGS[plain]
    if plain not in _KEYS:
        raise ActionError(f'Unknown key {name[:40]!r}. Name keys like "enter" or "ctrl+a"; TYPE types text.')
    return _KEYS[plain]
