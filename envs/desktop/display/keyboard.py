"""Typing on a keyboard that is somebody else's: any layout, and nothing left changed."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from Xlib import X

from gui_gym.core.errors import ActionError
from gui_gym.envs.desktop.display.connection import DisplayConnection, Locks
from gui_gym.envs.desktop.display.settle import DisplaySettler
from gui_gym.envs.desktop.keyboard import Keyboard, layout_of
from gui_gym.envs.desktop.x11 import Input

_NUM_LOCK = X.Mod2Mask


class BorrowedKeyboard(Keyboard):
    """Its spare keys are those with no meaning, since a desktop may have taken the media keys for itself."""

    def __init__(self, x: DisplayConnection, settler: DisplaySettler) -> None:
        self._display, self._watcher = x, settler
        self._is_typing = False
        super().__init__(lambda: x, settler)

    def read_layout(self) -> None:
        """Anew for each action, since a person or a program may change it."""
        x = self._display
        # Each keyboard has a layout of its own, and the server tells that of the last one to send anything.
        x.send_input(Input.KEY_RELEASE, x.keycodes.start)
        rows = x.keysyms(x.keycodes[1:])  # some toolkits take the first keycode for none
        borrowed = _still_borrowed(x, rows)
        self._spares = {keysym: key for keysym, key in self._spares.items() if key in borrowed}
        self._spare_keys = [key for key, row in rows.items() if key in borrowed or not any(row)]
        self._layout = layout_of({key: row for key, row in rows.items() if key not in self._spare_keys})

    def hold(self, keys: Sequence[str]) -> None:
        with self._in_first_layout(keys):
            super().hold(keys)

    def press(self, keys: Sequence[str]) -> None:
        with self._in_first_layout(keys):
            super().press(keys)

    def give_back(self) -> None:
        """Call it once the program has read its keys. One that is held keeps its meaning."""
        if self._spares:
            self._spares = {keysym: key for keysym, key in self._spares.items() if key in self._held}
            give_back_keys(self._display, kept=self._held)

    @contextlib.contextmanager
    def _unlocked(self) -> Iterator[None]:
        locks = self._display.locks()
        with self._with_locks(locks, Locks(locks.modifiers & _NUM_LOCK, 0)):
            self._is_typing = True  # which spares each character a round trip
            try:
                yield
            finally:
                self._is_typing = False

    @contextlib.contextmanager
    def _in_first_layout(self, keys: Sequence[str]) -> Iterator[None]:
        """Other chords are the same in each layout, and may be the very ones that switch it."""
        if self._is_typing or not any(len(key) == 1 and not key.isspace() for key in keys):
            yield
            return
        locks = self._display.locks()
        with self._with_locks(locks, locks._replace(layout=0)):
            yield

    @contextlib.contextmanager
    def _with_locks(self, usual: Locks, wanted: Locks) -> Iterator[None]:
        if wanted == usual:
            yield
            return
        self._display.set_locks(wanted)
        try:
            yield
        finally:
            self._display.set_locks(usual)

    def _make_room(self, coming: Sequence[str]) -> None:
        if not set(self._spare_keys) - self._held:
            raise ActionError(
                "The display's keyboard lacks a character, and has no unused key to give it to."
            )
        if not self._spares or self._watcher.has_read_its_keys():
            self._assign_spares(coming)

    def _assign(self, keysyms: Mapping[int, int]) -> None:
        self._display.note_borrowed_keys({**self._display.borrowed_keys(), **keysyms})
        super()._assign(keysyms)


def give_back_keys(x: DisplayConnection, kept: frozenset[int] | set[int] = frozenset()) -> None:
    borrowed = _still_borrowed(x, x.keysyms(x.keycodes))
    x.assign_keys({key: X.NoSymbol for key in borrowed if key not in kept})
    x.note_borrowed_keys({key: keysym for key, keysym in borrowed.items() if key in kept})
    x.sync()


def _still_borrowed(x: DisplayConnection, rows: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """A new layout may have given a key another meaning since."""
    return {
        key: keysym for key, keysym in x.borrowed_keys().items() if key in rows and rows[key][0] == keysym
    }
