"""Keys and text, through XTEST."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence

from gui_gym.core.errors import ActionError, CutShort
from gui_gym.core.keys import KEYS, keysym_numbers
from gui_gym.envs.desktop.settle import Settler
from gui_gym.envs.desktop.x11 import Input, XConnection

_TYPING_KEYS = range(9, 136)
# Media keys, which are given whatever characters the layout lacks. The clipboard is never touched.
_SPARE_KEYS = range(136, 203)
_UNICODE_KEYSYMS = 0x1000000
_CAREFUL_LINES = 3  # and the last: a text of many lines is not for a file chooser
_TYPED_KEYS = {"\t": "Tab", "\n": "Enter"}
# The layout gives these only with Num Lock, so they get spare keys.
_PAD_DIGITS = {*range(0xFFB0, 0xFFBA), 0xFFAE}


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
            if keysym not in _PAD_DIGITS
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
        if control := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", text):
            raise ActionError(
                f"TYPE takes text, and {control[0]!r} is a control character. Use KEY for keys."
            )
        toggled = ["CapsLock"] if self._x().is_caps_locked() else []
        self.press(toggled)
        typed = 0
        for number, line in enumerate(filter(None, re.findall(r"[^\n\t]{0,200}[\n\t]?", text))):
            count = self._type_line(
                line, is_careful=number < _CAREFUL_LINES or typed + len(line) == len(text)
            )
            typed += count
            if count < len(line):
                break
        self.press(toggled)
        if typed < len(text):
            raise CutShort(text, typed)

    def _type_line(self, line: str, is_careful: bool) -> int:
        """Returns how many characters were typed in time."""
        for count, character in enumerate(line):
            if self._place(_keysym(character)) is None:
                self._make_room(line[count:])
            if (
                character == "\n" and count and is_careful
            ):  # a file chooser drops an Enter that comes too soon
                self._settler.until_settled()
            if self._settler.is_overdue():
                return count
            self.press([character])
        self._settler.until_idle()  # Enter may move the focus to a window that is not there yet
        return len(line)

    def _keycodes(self, keys: Sequence[str]) -> list[int]:
        if None in [self._place(_keysym(key)) for key in keys]:
            self._make_room(keys)
        keycodes = []
        for keycode, is_shifted in filter(None, (self._place(_keysym(key)) for key in keys)):
            keycodes += [self._layout[_keysym("Shift")][0], keycode] if is_shifted else [keycode]
        return list(dict.fromkeys(keycodes))

    def _place(self, keysym: int) -> tuple[int, bool] | None:
        if keysym in self._spares:
            return _SPARE_KEYS[self._spares.index(keysym)], False
        return self._layout.get(keysym)

    def _make_room(self, coming: Sequence[str]) -> None:
        """A program looks a key up only when it gets to it, so it must be done with the old meanings."""
        with self._settler.acting(is_timed=False):
            self._settler.until_idle()
        missing = dict.fromkeys(keysym for keysym in map(_keysym, coming) if keysym not in self._layout)
        self._spares = list(missing)[: len(_SPARE_KEYS)]
        self._x().assign_keys(_SPARE_KEYS.start, self._spares)
        self._settler.until_idle()


def _keysym(key: str) -> int:
    if len(key := _TYPED_KEYS.get(key, key)) == 1:
        return ord(key) if ord(key) < 0x100 else _UNICODE_KEYSYMS + ord(key)
    # Not any keysym: some tell the X server itself to end.
    if key not in KEYS or not KEYS[key].keysym:
        raise ActionError(f"The desktop's keyboard has no key {key}.")
    return keysym_numbers()[KEYS[key].keysym]
