"""Key chords in any tool's spelling, read into the DOM's key names.

The number pad's keys go by their codes, such as NumpadAdd. A key that only X or Android knows keeps its name.
"""

import re
import string
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gui_gym.core.errors import ActionError

MAX_CHORD = 8
MODIFIERS = ("Alt", "Control", "Meta", "Shift")
ANDROID_PREFIX = "KEYCODE_"
# What the number pad types. Num Lock counts as on.
PAD_CHARACTERS = {
    **{"NumpadAdd": "+", "NumpadSubtract": "-", "NumpadMultiply": "*", "NumpadDivide": "/"},
    **{"NumpadDecimal": ".", "NumpadComma": ","},
    **{f"Numpad{digit}": str(digit) for digit in range(10)},
}
# On a US keyboard.
SHIFTED = dict(
    zip(
        "`1234567890-=[]\\;',./" + string.ascii_lowercase,
        '~!@#$%^&*()_+{}|:"<>?' + string.ascii_uppercase,
        strict=True,
    )
)
UNSHIFTED = {shifted: plain for plain, shifted in SHIFTED.items()}

_WHITESPACE_KEYS = {" ": " ", "\n": "Enter", "\r": "Enter", "\t": "Tab"}


class Key(NamedTuple):
    """A row of keys.tsv. A platform lacks the keys that have nothing in its column."""

    name: str
    code: str = ""
    virtual_key: str = ""
    pyautogui: str = ""
    keysym: str = ""
    android: str = ""
    others: str = ""


def _rows(table: str) -> list[list[str]]:
    lines = (Path(__file__).with_name("keyboard") / f"{table}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


def _plain(name: str) -> str:
    return re.sub(r"[_ ]", "", name.lower())


KEYS = {row[0]: Key(*row) for row in _rows("keys")}

_ANDROID = {
    **{_plain(name): ANDROID_PREFIX + name for (name,) in _rows("keycodes")},
    **{_plain(key.android): key.name for key in KEYS.values() if key.android},
}
# Android's come first, so that the others' "del" and "home" replace them.
_NAMES = {
    **{name: key for name, key in _ANDROID.items() if key in KEYS},
    **{
        _plain(name): key.name
        for key in KEYS.values()
        for name in (key.name, key.code, key.pyautogui, key.keysym, *key.others.split())
        if name.strip()
    },
}


def parse_chord(chord: str) -> list[str]:
    """Read "Ctrl+A" as ["Control", "a"]. Raises `ActionError` for an unknown key."""
    if chord in _WHITESPACE_KEYS:
        return [_WHITESPACE_KEYS[chord]]
    # X has a name for what Shift makes of Tab.
    names = [name.strip() for name in re.sub(r"(?i)\biso_?left_?tab\b", "shift+tab", chord).split("+")]
    if names[-2:] == ["", ""]:
        names[-2:] = ["+"]
    if len(names) > MAX_CHORD:
        raise ActionError(f"A chord has at most {MAX_CHORD} keys.")
    return [_key(name) for name in names]


@cache
def keysym_numbers() -> dict[str, int]:
    return {name: int(number, 16) for number, _, names in _rows("keysyms") for name in names.split()}


def _key(name: str) -> str:
    bare = name.lower().removeprefix(ANDROID_PREFIX.lower())
    if len(name) == 1 and name.isprintable():
        return bare[0]
    plain = _plain(bare)
    if bare != name.lower() and (plain in _ANDROID or len(bare) == 1):
        return _ANDROID.get(plain) or _key(bare)
    if key := _NAMES.get(plain) or _keysyms().get(plain) or _ANDROID.get(plain) or _numbered(plain):
        return key
    raise ActionError(f'Unknown key {name[:40]!r}. Name keys like "enter" or "ctrl+a"; TYPE types text.')


@cache
def _keysyms() -> dict[str, str]:
    """The key of each of X's names and numbers. Few chords need them."""
    keys: dict[str, str] = {}
    for number, code_point, listed in _rows("keysyms"):
        names = list(map(_plain, listed.split()))
        character = chr(int(code_point or "0", 16)).lower()[0]
        key = character if character.isprintable() else None
        key = key or next(filter(None, map(_NAMES.get, names)), listed.split()[0])
        keys |= dict.fromkeys([*names, f"0x{number}"], key)
    return keys


def _numbered(plain: str) -> str:
    """X also names a character by its code point, as in U20AC."""
    if not re.fullmatch(r"u[0-9a-f]{4,6}", plain) or (code_point := int(plain[1:], 16)) > sys.maxunicode:
        return ""
    return chr(code_point).lower()[0] if chr(code_point).isprintable() else ""
