"""The mouse and the keyboard, through pynput."""

import os
import queue
import sys
import time
from typing import Any

from gui_gym.core.errors import SetupError
from gui_gym.core.extras import import_extra
from gui_gym.demonstrations.record.events import ButtonEvent, Event, KeyEvent, WheelEvent
from gui_gym.demonstrations.record.x11_keys import KEYSYM_NAMES, character_of, exact_listener

_NAMES = {"space": " ", "cmd": "meta", "esc": "escape"}
_LOCKS = ("caps_lock", "num_lock", "scroll_lock")  # they show in the characters that follow


class Listeners:
    """Hear the mouse and the keyboard.

    Their threads only fill a queue, since a slow listener stalls the whole desktop on some systems.
    """

    def __init__(self) -> None:
        if sys.platform == "linux" and os.environ.get("XDG_SESSION_TYPE") == "wayland":
            raise SetupError("Wayland lets no program watch the input of others. Log in to an X11 session.")
        try:
            pynput = import_extra("pynput", "record")
        except ImportError as error:
            raise SetupError(f"There is no desktop to record: {str(error).splitlines()[0]}") from None
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        keys = pynput.keyboard.Listener
        self._is_x11 = keys.__module__.endswith("_xorg")
        self._listeners = [
            pynput.mouse.Listener(on_click=self._on_click, on_scroll=self._on_scroll),
            (exact_listener(pynput.keyboard) if self._is_x11 else keys)(
                on_press=lambda key: self._on_key(key, True), on_release=lambda key: self._on_key(key, False)
            ),
        ]
        for listener in self._listeners:
            listener.start()

    def check(self) -> None:
        if not all(listener.is_alive() for listener in self._listeners):
            raise SetupError("The mouse or the keyboard cannot be watched. On macOS, allow Input Monitoring.")

    def is_ready(self) -> bool:
        """Whether the listeners run. pynput's own `wait` never returns if a listener dies while it starts."""
        self.check()
        return all(listener._ready for listener in self._listeners)

    def close(self) -> None:
        for listener in self._listeners:
            if listener.is_alive() and listener._ready:
                listener.stop()

    def _on_click(self, x: float, y: float, button: Any, is_down: bool) -> None:
        self.events.put(ButtonEvent(time.monotonic(), button.name, is_down, (x, y)))

    def _on_scroll(self, x: float, y: float, dx: float, dy: float) -> None:
        self.events.put(WheelEvent(time.monotonic(), (dx, -dy), (x, y)))

    def _on_key(self, key: Any, is_down: bool) -> None:
        if name := self._name_of(key):
            self.events.put(KeyEvent(time.monotonic(), name, is_down))

    def _name_of(self, key: Any) -> str:
        if name := getattr(key, "name", None):
            plain = str(name).removesuffix("_l").removesuffix("_r")
            return "" if plain in _LOCKS else _NAMES.get(plain, plain)
        if getattr(key, "is_dead", False):
            return str(key.combining)
        if character := getattr(key, "char", None):
            # With Ctrl down, Windows gives control characters.
            return chr(ord(character) + 64).lower() if character < " " else str(character)
        code = getattr(key, "vk", None) or 0
        return KEYSYM_NAMES.get(code, character_of(code) or "unknown") if self._is_x11 else "unknown"
