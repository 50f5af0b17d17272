"""Keys and text, through XTEST."""

import contextlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from gui_gym.core.errors import ActionError
from gui_gym.envs.desktop.settle import Settler
from gui_gym.envs.desktop.x11 import Input, XConnection

_TYPING_KEYS = range(9, 136)
# Media keys, which are given whatever characters the layout lacks. The clipboard is never touched.
_SPARE_KEYS = range(136, 203)
_UNICODE_KEYSYMS = 0x1000000
_KEYSYMS = {
    **{"Backspace": 0xFF08, "Tab": 0xFF09, "Enter": 0xFF0D, "Escape": 0xFF1B, "Delete": 0xFFFF},
    **{"Home": 0xFF50, "ArrowLeft": 0xFF51, "ArrowUp": 0xFF52, "ArrowRight": 0xFF53, "ArrowDown": 0xFF54},
    **{"PageUp": 0xFF55, "PageDown": 0xFF56, "End": 0xFF57, "PrintScreen": 0xFF61, "Insert": 0xFF63},
    **{"Shift": 0xFFE1, "Control": 0xFFE3, "CapsLock": 0xFFE5, "Alt": 0xFFE9, "Meta": 0xFFEB},
    **{"ContextMenu": 0xFF67, "\t": 0xFF09, "\n": 0xFF0D},
    **{f"F{number}": 0xFFBD + number for number in range(1, 13)},
}


class Keyboard:
    def __init__(self, connection: Callable[[], XConnection], settler: Settler) -> None:
        self._x, self._settler = connection, settler
        self._held: set[int] = set()
        self._spares: list[int] = []
        rows = connection().keysyms(_TYPING_KEYS)
        # The first key wins: "<" is also on a later one, where Shift makes it ">".
        self._layout = {
            keysym: (keycode, bool(level))
            for keycode, keysyms in reversed(rows.items())
            for level, keysym in reversed(list(enumerate(keysyms)))
        }

    def hold(self, keys: Sequence[str]) -> None:
        for keycode in self._keycodes(keys):
            self._x().send_input(Input.KEY_PRESS, keycode)
            self._held.add(keycode)

    def release(self, keys: Sequence[str]) -> None:
        for keycode in reversed(self._keycodes(keys)):
            self._x().send_input(Input.KEY_RELEASE, keycode)
            self._held.discard(keycode)

    def press(self, keys: Sequence[str]) -> None:
        with self.holding(keys):
            pass

    @contextlib.contextmanager
    def holding(self, keys: Sequence[str]) -> Iterator[None]:
        """What KEY_DOWN holds stays down."""
        x, keycodes = self._x(), [keycode for keycode in self._keycodes(keys) if keycode not in self._held]
        for keycode in keycodes:
            x.send_input(Input.KEY_PRESS, keycode)
        yield
        for keycode in reversed(keycodes):
            x.send_input(Input.KEY_RELEASE, keycode)

    def type(self, text: str) -> None:
        text = re.sub("\r\n?", "\n", text)
        if control := next((c for c in text if unicodedata.category(c) == "Cc" and c not in _KEYSYMS), None):
            raise ActionError(f"TYPE takes text, and {control!r} is a control character. Use KEY for keys.")
        toggled = ["CapsLock"] if self._x().is_caps_locked() else []
        self.press(toggled)
        for line in filter(None, re.findall(r"[^\n\t]{0,200}[\n\t]?", text)):
            for start, character in enumerate(line):
                if self._place(_keysym(character)) is None:
                    self._make_room(line[start:])
                if character == "\n" and start:  # a file chooser drops an Enter that comes too soon
                    self._settler.until_settled()
                self.press([character])
            self._settler.until_idle()  # Enter may move the focus to a window that is not there yet
        self.press(toggled)

    def _keycodes(self, keys: Sequence[str]) -> list[int]:
        if unknown := [key for key in keys if len(key) > 1 and key not in _KEYSYMS]:
            raise ActionError(f"The desktop's keyboard has no key {unknown[0]}.")
        if any(self._place(_keysym(key)) is None for key in keys):
            self._make_room(keys)
        keycodes = []
        for keycode, is_shifted in filter(None, (self._place(_keysym(key)) for key in keys)):
            keycodes += [self._layout[_KEYSYMS["Shift"]][0], keycode] if is_shifted else [keycode]
        return list(dict.fromkeys(keycodes))

    def _place(self, keysym: int) -> tuple[int, bool] | None:
        if keysym in self._spares:
            return _SPARE_KEYS[self._spares.index(keysym)], False
        return self._layout.get(keysym)

    def _make_room(self, coming: Sequence[str]) -> None:
        """A program looks a key up only when it gets to it, so it must be done with the old meanings."""
        self._settler.until_idle()
        missing = dict.fromkeys(keysym for keysym in map(_keysym, coming) if keysym not in self._layout)
        self._spares = list(missing)[: len(_SPARE_KEYS)]
        self._x().assign_keys(_SPARE_KEYS.start, self._spares)
        self._settler.until_idle()


def _keysym(key: str) -> int:
    return _KEYSYMS.get(key) or (ord(key) if ord(key) < 0x100 else _UNICODE_KEYSYMS + ord(key))
