"""What only a user's display is asked, since we did not start it and may not be alone on it."""

import contextlib
import socket
import struct
from collections.abc import Mapping
from typing import NamedTuple

from Xlib import X, Xatom
from Xlib.ext import xfixes, xtest
from Xlib.protocol import request

from gui_gym.core.backend import Box
from gui_gym.core.letterbox import Size
from gui_gym.envs.desktop.display import xkb
from gui_gym.envs.desktop.wire import Fields, XFault
from gui_gym.envs.desktop.x11 import MAX_NESTING, TO_WINDOW_MANAGER, Input, XConnection

_CLAIM = "_GUI_GYM_ENV"
_BORROWED = "_GUI_GYM_BORROWED_KEYS"
_PING = "_NET_WM_PING"
_SHOWING_DESKTOP = "_NET_SHOWING_DESKTOP"
_SENT_MESSAGE = X.ClientMessage | 0x80
_BUTTONS = range(1, 8)  # the last four are the wheel's
_RED_GREEN_BLUE = (0xFF0000, 0xFF00, 0xFF)


class Locks(NamedTuple):
    """The modifiers that are locked, such as Caps Lock, and which of the keyboard's layouts is in use."""

    modifiers: int
    layout: int


class DisplayConnection(XConnection):
    def _set_up(self, screen: int) -> None:
        self._pings, self._answered = 0, (0, 0)
        super()._set_up(screen)
        self._check_colors()
        self.keycodes = range(self.setup["min_keycode"], self.setup["max_keycode"] + 1)
        self._xkb, _ = self._extension("XKEYBOARD")
        if self._xkb:
            self.ask(xkb.UseExtension, opcode=self._xkb, major=1, minor=0)
        self._xfixes, _ = self._extension("XFIXES")
        if self._xfixes:
            self.ask(xfixes.QueryVersion, opcode=self._xfixes, major_version=4, minor_version=0)
        # Programs answer a ping to whoever listens as a window manager does.
        self.tell(
            request.ChangeWindowAttributes, window=self.root, attrs={"event_mask": X.SubstructureNotifyMask}
        )
        # A mouse for the left hand has its buttons swapped, and so has ours.
        meanings = self.ask(request.GetPointerMapping)["map"]
        self._buttons = {meaning: button for button, meaning in enumerate(meanings, 1)}

    def claim(self) -> bool:
        """Whether no other env has it. The server ends the claim with the connection, even after kill -9."""
        selection = self.atom(_CLAIM)
        self.tell(xtest.GrabControl, opcode=self._xtest, impervious=False)  # two claims must take turns
        self.tell(request.GrabServer)
        if is_free := not self.ask(request.GetSelectionOwner, selection=selection)["owner"]:
            self.tell(request.SetSelectionOwner, window=self.root, selection=selection, time=X.CurrentTime)
        self.tell(request.UngrabServer)
        self.tell(xtest.GrabControl, opcode=self._xtest, impervious=True)
        self.sync()
        return is_free

    def give_up_claim(self) -> None:
        """At once. The server notices a closed connection only some time later."""
        self.tell(request.SetSelectionOwner, window=X.NONE, selection=self.atom(_CLAIM), time=X.CurrentTime)
        self.sync()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # a forked process may have a copy
        super().close()

    def send_input(self, kind: Input, detail: int = 0, x: int = 0, y: int = 0, delay_ms: int = 0) -> None:
        if kind in (Input.BUTTON_PRESS, Input.BUTTON_RELEASE):
            detail = self._buttons.get(detail, detail)
        super().send_input(kind, detail, x, y, delay_ms)

    def release_all(self) -> None:
        """What XTEST holds. The server drops the release of anything else, so a person's keys stay down."""
        down = int.from_bytes(bytes(self.ask(request.QueryKeymap)["map"]), "little")
        for keycode in self.keycodes:
            if down >> keycode & 1:
                self.send_input(Input.KEY_RELEASE, keycode)
        for button in _BUTTONS:
            self.send_input(Input.BUTTON_RELEASE, button)
        self.sync()

    def locks(self) -> Locks:
        state = self.ask(xkb.GetState, opcode=self._xkb, device=xkb.CORE_KEYBOARD) if self._xkb else {}
        return Locks(state.get("locked_modifiers", 0), state.get("locked_group", 0))

    def set_locks(self, locks: Locks) -> None:
        if self._xkb:
            wanted = {"locked_modifiers": locks.modifiers, "locked_group": locks.layout}
            affected = {"device": xkb.CORE_KEYBOARD, "affected": 0xFF, "affects_group": True}
            self.tell(xkb.LatchLockState, opcode=self._xkb, **affected, **wanted)

    def borrowed_keys(self) -> dict[int, int]:
        """Their keysyms by keycode. The display keeps the list, so that it outlasts an env that is killed."""
        numbers = self.numbers(self.root, _BORROWED)
        return dict(zip(numbers[::2], numbers[1::2], strict=False))

    def note_borrowed_keys(self, keysyms: Mapping[int, int]) -> None:
        place = {"window": self.root, "property": self.atom(_BORROWED)}
        if numbers := [number for pair in keysyms.items() for number in pair]:
            self.tell(
                request.ChangeProperty,
                mode=X.PropModeReplace,
                type=Xatom.CARDINAL,
                data=(32, numbers),
                **place,
            )
        else:
            self.tell(request.DeleteProperty, **place)

    def size(self) -> Size:
        geometry = self.ask(request.GetGeometry, drawable=self.root)
        return geometry["width"], geometry["height"]

    def image(self, size: Size) -> bytes:
        """Empty if the screen has become smaller."""
        area = {"drawable": self.root, "x": 0, "y": 0, "width": size[0], "height": size[1]}
        return bytes(
            self.ask(request.GetImage, format=X.ZPixmap, plane_mask=0xFFFFFFFF, **area).get("data", b"")
        )

    def cursor(self) -> Fields:
        return self.ask(xfixes.GetCursorImage, opcode=self._xfixes) if self._xfixes else {}

    def pointer_place(self) -> tuple[int, int]:
        pointer = self.ask(request.QueryPointer, window=self.root)
        return pointer["root_x"], pointer["root_y"]

    def front_window(self) -> int:
        """The program's window that keys go to. With no window manager, that is the one under the pointer."""
        window: int = self.ask(request.GetInputFocus)["focus"]
        if window in (X.PointerRoot, self.root):
            window = self.root
            for _ in range(MAX_NESTING):
                window = self.pointed_child(window) or window
        for _ in range(MAX_NESTING):
            if self.property(window, "WM_STATE") or (parent := self.family(window)[0]) in (self.root, 0):
                break
            window = parent
        return window

    def box_of(self, window: int) -> Box | None:
        """With its frame. None if it is not shown."""
        if self.ask(request.GetWindowAttributes, window=window).get("map_state") != X.IsViewable:
            return None
        if not (at := self.ask(request.GetGeometry, drawable=self.frame_of(window))):
            return None
        return at["x"], at["y"], at["x"] + at["width"], at["y"] + at["height"]

    def takes_pings(self, window: int) -> bool:
        return self.atom(_PING) in self.numbers(window, "WM_PROTOCOLS")

    def ping(self, window: int) -> None:
        """The program answers when it gets to it, which is after all the input that was sent before."""
        self._pings += 1
        self.send_message(
            window, X.NoEventMask, window, "WM_PROTOCOLS", self.atom(_PING), self._pings, window
        )

    def is_ping_answered(self) -> bool:
        self.sync()
        return self._answered == (self.atom(_PING), self._pings)

    def can_show_desktop(self) -> bool:
        return self.atom(_SHOWING_DESKTOP) in self.numbers(self.root, "_NET_SUPPORTED")

    def toggle_desktop(self) -> None:
        is_showing = any(self.numbers(self.root, _SHOWING_DESKTOP))
        self.send_message(self.root, TO_WINDOW_MANAGER, self.root, _SHOWING_DESKTOP, not is_showing)

    def _note_event(self, event: bytes) -> None:
        super()._note_event(event)
        if event[0] == _SENT_MESSAGE and (values := struct.unpack_from("=II", event, 12))[1] == self._pings:
            self._answered = values

    def _check_colors(self) -> None:
        screen, depth = self.screen, self.screen.root_depth
        visuals = (visual for allowed in screen.allowed_depths for visual in allowed.visuals)
        visual = next(each for each in visuals if each.visual_id == screen.root_visual)
        bits = next(each.bits_per_pixel for each in self.setup["pixmap_formats"] if each.depth == depth)
        masks = visual.red_mask, visual.green_mask, visual.blue_mask
        if (bits, masks, self.setup["image_byte_order"]) != (32, _RED_GREEN_BLUE, X.LSBFirst):
            raise XFault(
                f"Its pixels have a depth of {depth} bits, and the env reads only 24-bit RGB in 32. "
                "Start Xvfb with `-screen 0 1280x720x24`, or Xvnc with `-depth 24`."
            )
