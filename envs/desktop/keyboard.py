"""Keys and text, through XTEST."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from gui_gym.core.errors import ActionError, CutShort
from gui_gym.core.keys import KEYS, keysym_numbers
from gui_gym.envs.desktop.pace import Pace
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
    def __init__(self, connection: Callable[[], XConnection], settler: Pace) -> None:
        self._x, self._settler = connection, settler
        self._held: set[int] = set()
        self._spares: dict[int, int] = {}  # keycodes, by the keysyms that they have now
        self._spare_keys: Sequence[int] = _SPARE_KEYS
        self.read_layout()

    def read_layout(self) -> None:
        self._layout = layout_of(self._x().keysyms(_TYPING_KEYS))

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
        typed = 0
        with self._unlocked():
            for number, line in enumerate(filter(None, re.findall(r"[^\n\t]{0,200}[\n\t]?", text))):
                is_careful = number < _CAREFUL_LINES or typed + len(line) == len(text)
                typed += (count := self._type_line(line, is_careful))
                if count < len(line):
                    break
        if typed < len(text):
            raise CutShort(text, typed)

    @contextlib.contextmanager
    def _unlocked(self) -> Iterator[None]:
        toggled = ["CapsLock"] if self._x().is_caps_locked() else []
        self.press(toggled)
        yield
        self.press(toggled)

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
        for key in keys:
            if (place := self._place(_keysym(key))) is None:
                raise ActionError(f"The keyboard has no key {key!r}, and no spare one is free.")
            keycode, is_shifted = place
            keycodes += [self._layout[_keysym("Shift")][0], keycode] if is_shifted else [keycode]
        return list(dict.fromkeys(keycodes))

    def _place(self, keysym: int) -> tuple[int, bool] | None:
        if keysym in self._spares:
            return self._spares[keysym], False
        return self._layout.get(keysym)

    def _make_room(self, coming: Sequence[str]) -> None:
        """A program looks a key up only when it gets to it, so it must be done with the old meanings."""
        with self._settler.acting(is_timed=False):
            self._settler.until_idle()
        self._assign_spares(coming)

    def _assign_spares(self, coming: Sequence[str]) -> None:
        """A key that is held keeps its meaning."""
        self._spares = {keysym: keycode for keysym, keycode in self._spares.items() if keycode in self._held}
        missing = dict.fromkeys(keysym for keysym in map(_keysym, coming) if self._place(keysym) is None)
        free = (keycode for keycode in self._spare_keys if keycode not in self._held)
        assigned = dict(zip(free, missing, strict=False))
        self._spares |= {keysym: keycode for keycode, keysym in assigned.items()}
        self._assign(assigned)
        self._settler.until_idle()

    def _assign(self, keysyms: Mapping[int, int]) -> None:
        self._x().assign_keys(keysyms)


def layout_of(rows: Mapping[int, Sequence[int]]) -> dict[int, tuple[int, bool]]:
    """Each keysym's key, and whether it needs Shift."""
    # The first key wins: "<" is also on a later one, where Shift makes it ">".
    return {
        keysym: (keycode, bool(level))
        for keycode, keysyms in reversed(list(rows.items()))
        for level, keysym in reversed(list(enumerate(keysyms[:2])))
        if keysym not in _PAD_DIGITS
    }


def _keysym(key: str) -> int:
    if len(key := _TYPED_KEYS.get(key, key)) == 1:
        return ord(key) if ord(key) < 0x100 else _UNICODE_KEYSYMS + ord(key)
    # Not any keysym: some tell the X server itself to end.
    if key not in KEYS or not KEYS[key].keysym:
        raise ActionError(f"The desktop's keyboard has no key {key}.")
    return keysym_numbers()[KEYS[key].keysym]
