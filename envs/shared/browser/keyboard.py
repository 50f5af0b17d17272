"""A US keyboard that also types any Unicode."""

from typing import Any

from gui_gym.core.errors import ActionError
from gui_gym.core.keys import KEYS, PAD_CHARACTERS, SHIFTED, UNSHIFTED
from gui_gym.envs.shared.browser.tab import Tab

_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_CODES = {name: (key.code, int(key.virtual_key)) for name, key in KEYS.items() if key.code}
# Named, so that Control and Meta both edit on every system.
_COMMANDS = {"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo", "y": "redo"}
_COMMAND_KEYS = ("Copy", "Cut", "Paste", "Undo", "Redo")
# What Meta does on a Mac, and elsewhere would not.
_MAC_MOVES = {
    **{"ArrowLeft": "moveToBeginningOfLine", "ArrowRight": "moveToEndOfLine"},
    **{"ArrowUp": "moveToBeginningOfDocument", "ArrowDown": "moveToEndOfDocument"},
}


class Keyboard:
    """Methods send their events and return the ticket of the last, which is handled after all others."""

    def __init__(self) -> None:
        self.held: list[str] = []

    @property
    def modifiers(self) -> int:
        return sum(_MODIFIER_BITS.get(key, 0) for key in self.held)

    def down(self, tab: Tab, keys: list[str]) -> int:
        _require(keys)
        for key in keys:
            if key not in self.held:
                self.held.append(key)
            ticket = self._send(tab, key, pressed=True)
        return ticket

    def up(self, tab: Tab, keys: list[str]) -> int:
        _require(keys)
        for key in reversed(keys):
            self.held = [other for other in self.held if other != key]
            ticket = self._send(tab, key, pressed=False)
        return ticket

    def press(self, tab: Tab, keys: list[str]) -> int:
        """Press a chord. Modifiers that KEY_DOWN is holding stay down."""
        released = [key for key in keys[:-1] if key not in self.held] + keys[-1:]
        self.down(tab, keys)
        return self.up(tab, released)

    def type(self, tab: Tab, text: str) -> int:
        """Type a text that has no line break or tab in it."""
        for character in text:
            self._send(tab, character, pressed=True)
            ticket = self._send(tab, character, pressed=False)
        return ticket

    def _send(self, tab: Tab, key: str, pressed: bool) -> int:
        key = SHIFTED.get(key, key) if "Shift" in self.held else key
        code, number = _CODES.get(UNSHIFTED.get(key, key), ("", 0))
        modifiers = self.modifiers | (_MODIFIER_BITS["Shift"] if key in UNSHIFTED else 0)
        is_on_pad, key = key in PAD_CHARACTERS, PAD_CHARACTERS.get(key, key)
        event: dict[str, Any] = {"type": "keyUp"}
        if pressed:
            is_shortcut = bool(modifiers & ~_MODIFIER_BITS["Shift"])
            text = "" if is_shortcut else "\r" if key == "Enter" else key if len(key) == 1 else ""
            event = {"type": "keyDown", "text": text} if text else {"type": "rawKeyDown"}
            if key in _COMMANDS and {"Control", "Meta"} & {*self.held} and "Alt" not in self.held:
                event["commands"] = [_COMMANDS[key]]
            elif key in _COMMAND_KEYS:
                event["commands"] = [key.lower()]
            elif key in _MAC_MOVES and "Meta" in self.held:
                event["commands"] = [_MAC_MOVES[key] + "AndModifySelection" * ("Shift" in self.held)]
        identity = {"key": key, "code": code, "windowsVirtualKeyCode": number, "isKeypad": is_on_pad}
        return tab.start("Input.dispatchKeyEvent", modifiers=modifiers, **identity, **event)


def _require(keys: list[str]) -> None:
    if missing := [key for key in keys if len(key) > 1 and key not in _CODES]:
        raise ActionError(f"A browser has no {missing[0]} key.")
