"""What a key typed on X11. pynput reads the layout once, and knows no Caps Lock, AltGr or second layout."""

import sys
from typing import Any

# Keysyms that pynput has no name for. Shift turns Tab and Alt into the first three.
KEYSYM_NAMES = {0xFE20: "tab", 0xFFE7: "alt", 0xFFE8: "alt", 0xFE03: "alt_gr", 0xFE08: "", 0xFE0A: ""}

_SHIFT, _CAPS_LOCK, _CONTROL, _LEVEL_3, _SECOND_LAYOUT = 1, 1 << 1, 1 << 2, 1 << 7, 1 << 13
_UNICODE_KEYSYMS = 0x1000000


def character_of(keysym: int) -> str:
    code = keysym - _UNICODE_KEYSYMS
    return chr(code) if 0xA0 <= code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else ""


def exact_listener(keyboard: Any) -> Any:
    class Listener(keyboard.Listener):  # type: ignore[misc]
        def _event_to_key(self, display: Any, event: Any) -> Any:
            [self._row], self._state = display.get_keyboard_mapping(event.detail, 1), event.state
            event.state &= ~_SHIFT  # pynput would put the shifted symbol in upper case once more
            self._is_second_look = False
            key = super()._event_to_key(display, event)
            character = getattr(key, "char", None) or character_of(getattr(key, "vk", None) or 0)
            if (
                self._state & _CAPS_LOCK
                and len(swapped := character.swapcase()) == 1
                and swapped != character
            ):
                return keyboard.KeyCode.from_char(swapped)
            return key

        def _keycode_to_keysym(self, display: Any, keycode: int, index: int) -> int:
            """pynput looks a key of the number pad up again, with Num Lock as `index`."""
            state, row = self._state, [*self._row, *[0] * 8]
            shift = index if self._is_second_look else state & _SHIFT
            self._is_second_look = True
            # A row has both levels of each of two layouts, and then their third and fourth.
            layout = 2 * bool(
                state & _SECOND_LAYOUT and not state & _CONTROL
            )  # chords are named in the first
            places = [4 + layout + shift, 4 + layout, 4] * bool(state & _LEVEL_3)
            return next(filter(None, (row[n] for n in (*places, layout + shift, layout, shift, 0))), 0)

    return Listener
