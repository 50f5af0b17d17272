"""Type text. ASCII goes through `input`, and the rest through ADBKeyboard, which the owner installs."""

import base64
import re
import time
from collections.abc import Iterator

from gui_gym.core.errors import ActionError, CutShort
from gui_gym.envs.adb.controls import Controls
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.undo import Undo
from gui_gym.envs.adb.waiting import holds_soon

PACKAGE = "com.android.adbkeyboard"
INSTALL_HINT = "Install ADBKeyboard (github.com/senzhk/ADBKeyBoard) on the device."

_METHOD = f"{PACKAGE}/.AdbIME"
_PIECE = 200  # characters in one call
_KEYS = {"\n": "Enter", "\t": "Tab"}
_BINDING_SECONDS = 2


def pieces_of(text: str) -> Iterator[str]:
    """Each is one call. `input text` turns %s into a space, so that is split between two."""
    for run in filter(None, re.split(r"([\n\t])|(?<=%)(?=s)", text)):
        yield from (run[start : start + _PIECE] for start in range(0, len(run), _PIECE))


class Keyboard:
    """A device has one keyboard for all its displays, so only an episode that `is_alone` may change it."""

    def __init__(self, link: Link, controls: Controls, undo: Undo, is_alone: bool) -> None:
        self._link, self._controls, self._undo, self._is_alone = link, controls, undo, is_alone

    def type(self, text: str) -> None:
        """A device types slowly, so it stops once it has taken the time of one command."""
        text, deadline = re.sub(r"\r\n?", "\n", text), time.monotonic() + self._link.timeout
        if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]", text):
            raise ActionError(f"The control character {control[0]!r} cannot be typed.")
        if not text.isascii():
            self._switch()
        typed = 0
        for piece in pieces_of(text):
            if typed and time.monotonic() > deadline:
                raise CutShort(text, typed)
            typed += len(piece)
            if piece in _KEYS:
                self._controls.press([_KEYS[piece]])
            elif text.isascii():
                self._controls.send(["text", piece])
            else:
                encoded = base64.b64encode(piece.encode()).decode()
                self._link.read(
                    ["am", "broadcast", "-a", "ADB_INPUT_B64", "-p", PACKAGE, "--es", "msg", encoded]
                )

    def _switch(self) -> None:
        """The broadcast succeeds even if nobody listens, so make sure that ADBKeyboard does."""
        link = self._link
        if not self._is_alone:
            raise ActionError("Only ASCII can be typed here: ADBKeyboard needs a lease of the whole device.")
        if (current := self._current()) == _METHOD:
            return
        if _METHOD not in link.read(["ime", "list", "-a", "-s"]).split():
            raise ActionError(f"This phone can type only ASCII. {INSTALL_HINT}")
        if _METHOD not in link.read(["ime", "list", "-s"]).split():
            self._undo.add(["ime", "disable", _METHOD])
        if current != "null":
            self._undo.add(["ime", "set", current])
        reply = link.run(["ime", "enable", _METHOD], ["ime", "set", _METHOD])
        if self._current() != _METHOD:
            raise link.fault(f"ADBKeyboard cannot be selected: {reply.brief}")
        holds_soon(self._is_bound, _BINDING_SECONDS)  # not every version says

    def _current(self) -> str:
        return self._link.read(["settings", "get", "secure", "default_input_method"]).strip()

    def _is_bound(self) -> bool:
        said = self._link.run(["dumpsys", "input_method"]).text
        return f"mCurId={_METHOD}" in said and "mBoundToMethod=true" in said
