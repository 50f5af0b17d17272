"""A US keyboard that also types any Unicode."""

import string
from typing import Any

from gui_gym.core.errors import ActionError
from gui_gym.envs.browser.tab import Tab

# Beyond this many characters, the start of a text is inserted at once, as a paste would be.
MAX_KEYSTROKES = 256

_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_NAMED = {
    **{"Backspace": 8, "Tab": 9, "Enter": 13, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34},
    **{"End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40},
    **{"PrintScreen": 44, "Insert": 45, "Delete": 46, "ContextMenu": 93},
    **{f"F{number}": 111 + number for number in range(1, 13)},
}
_PUNCTUATION = {
    **{";": ("Semicolon", 186), "=": ("Equal", 187), ",": ("Comma", 188), "-": ("Minus", 189)},
    **{".": ("Period", 190), "/": ("Slash", 191), "`": ("Backquote", 192), "[": ("BracketLeft", 219)},
    **{"\\": ("Backslash", 220), "]": ("BracketRight", 221), "'": ("Quote", 222), " ": ("Space", 32)},
}
# The DOM's `code` and Windows' virtual key code of each key.
_CODES = {
    **{key: (key, number) for key, number in _NAMED.items()},
    **{
        key: (f"{key}Left", number)
        for key, number in {"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91}.items()
    },
    **{letter: (f"Key{letter.upper()}", ord(letter.upper())) for letter in string.ascii_lowercase},
    **{digit: (f"Digit{digit}", ord(digit)) for digit in string.digits},
    **_PUNCTUATION,
}
_SHIFTED = dict(
    zip(
        "`1234567890-=[]\\;',./" + string.ascii_lowercase,
        '~!@#$%^&*()_+{}|:"<>?' + string.ascii_uppercase,
        strict=True,
    )
)
_UNSHIFTED = {shifted: plain for plain, shifted in _SHIFTED.items()}
# Named, so that Control and Meta both edit on every system.
_COMMANDS = {"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo", "y": "redo"}


class Keyboard:
    """Methods send their events and return the ticket of the last, which is handled after all others."""

    def __init__(self) -> None:
        self.held: list[str] = []

    @property
    def modifiers(self) -> int:
        return sum(_MODIFIER_BITS.get(key, 0) for key in self.held)

    def down(self, tab: Tab, keys: list[str]) -> int:
        if missing := [key for key in keys if len(key) > 1 and key not in _CODES]:
            raise ActionError(f"A browser has no {missing[0]} key.")
        for key in keys:
            if key not in self.held:
                self.held.append(key)
            ticket = self._send(tab, key, pressed=True)
        return ticket

    def up(self, tab: Tab, keys: list[str]) -> int:
        for key in reversed(keys):
            self.held = [other for other in self.held if other != key]
            ticket = self._send(tab, key, pressed=False)
        return ticket

    def press(self, tab: Tab, keys: list[str]) -> int:
        """A chord. Modifiers that KEY_DOWN is holding stay down."""
        released = [key for key in keys[:-1] if key not in self.held] + keys[-1:]
        self.down(tab, keys)
        return self.up(tab, released)

    def type(self, tab: Tab, text: str) -> int:
        """Text with no line break or tab in it."""
        if bulk := text[:-MAX_KEYSTROKES]:
            tab.finish(tab.start("Input.insertText", text=bulk))
        for character in text[-MAX_KEYSTROKES:]:
            self._send(tab, character, pressed=True)
            ticket = self._send(tab, character, pressed=False)
        return ticket

    def _send(self, tab: Tab, key: str, pressed: bool) -> int:
        key = _SHIFTED.get(key, key) if "Shift" in self.held else key
        code, number = _CODES.get(_UNSHIFTED.get(key, key), ("", 0))
        modifiers = self.modifiers | (_MODIFIER_BITS["Shift"] if key in _UNSHIFTED else 0)
        event: dict[str, Any] = {"type": "keyUp"}
        if pressed:
            is_shortcut = bool(modifiers & ~_MODIFIER_BITS["Shift"])
            text = "" if is_shortcut else "\r" if key == "Enter" else key if len(key) == 1 else ""
            event = {"type": "keyDown", "text": text} if text else {"type": "rawKeyDown"}
            if key in _COMMANDS and {"Control", "Meta"} & {*self.held} and "Alt" not in self.held:
                event["commands"] = [_COMMANDS[key]]
        identity = {"key": key, "code": code, "windowsVirtualKeyCode": number}
        return tab.start("Input.dispatchKeyEvent", modifiers=modifiers, **identity, **event)
