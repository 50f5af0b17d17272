"""One episode's hold on a display. It ends with the keyboard and the mouse as they were."""

import contextlib
import logging
import os
import weakref
from collections.abc import Iterator

from gui_gym.core.action import Action, ActionType
from gui_gym.core.backend import Element
from gui_gym.core.errors import ActionError
from gui_gym.core.spaces import Frame
from gui_gym.envs.desktop import controls, elements
from gui_gym.envs.desktop.bus import Bus, Unreachable
from gui_gym.envs.desktop.display.address import Address, authority_file
from gui_gym.envs.desktop.display.camera import Camera
from gui_gym.envs.desktop.display.connection import DisplayConnection, Locks
from gui_gym.envs.desktop.display.keyboard import BorrowedKeyboard, give_back_keys
from gui_gym.envs.desktop.display.settle import DisplaySettler
from gui_gym.envs.desktop.pointer import Pointer
from gui_gym.envs.desktop.wire import Refused, XFault

logger = logging.getLogger("gui_gym")

_MAX_WINDOWS = 100


class DisplaySession:
    """It takes over a connection that has claimed its display."""

    def __init__(self, address: Address, x: DisplayConnection, settle_time: float, timeout: float) -> None:
        self.address, self.x = address, x
        self._settle_time, self._timeout = settle_time, timeout
        self._locks = x.locks()
        self._cameras: list[Camera] = []
        self._warned = ""
        # Also when the env is dropped, or Python exits, with no `close`.
        self.close = weakref.finalize(self, _leave, x, self._locks, self._cameras, os.getpid())

    @classmethod
    def claim(cls, address: Address, settle_time: float, timeout: float) -> "DisplaySession | None":
        """None if another env has the display."""
        connected = address.connect()
        try:
            x = DisplayConnection(connected, cookie := address.cookie(connected), address.screen)
        except Refused as error:
            state = "a cookie that it does not take" if cookie else "no cookie for it"
            raise Refused(f"{error}\n{authority_file()} has {state}. XAUTHORITY names that file.") from None
        with contextlib.ExitStack() as undo:
            undo.callback(x.close)
            if not x.claim():
                return None
            session = cls(address, x, settle_time, timeout)
            undo.pop_all()
        return session

    def begin(self) -> None:
        """Take back what the last episode held, even one of an env that was killed."""
        x = self.x
        _tidy(x, self._locks)
        if not self._cameras or self._cameras[0].size != x.size():
            _close_all(self._cameras)
            self._cameras.append(Camera(self.address, x))
            self._settler = DisplaySettler(x, self._cameras[0], self._settle_time, self._timeout)
        self._keyboard = BorrowedKeyboard(x, self._settler)
        self._pointer = Pointer(lambda: x, self._settler, x.pointer_place())

    def let_go(self) -> None:
        if not self.x.is_broken:
            with contextlib.suppress(XFault):
                self.begin()

    def perform(self, action: Action) -> None:
        camera = self._cameras[0]
        camera.check_size()
        if action.type is ActionType.HOME:  # each window manager has another key for it
            self.x.toggle_desktop()
            return
        with self._letting_go_on_error(), self._settler.acting(is_timed=True):
            self._keyboard.read_layout()
            controls.perform(action, self._pointer, self._keyboard, camera.size)

    def settled_frame(self) -> tuple[Frame, str]:
        with self._letting_go_on_error():
            pixels, note = self._settler.until_settled()
            if self._settler.is_input_handled:
                self._keyboard.give_back()
            self._cameras[0].check_size()
            return self._cameras[0].frame(pixels), note

    def title(self) -> str:
        x = self.x
        [window] = x.numbers(x.root, "_NET_ACTIVE_WINDOW")[:1] or [x.front_window()]
        return "" if x.is_minimized(window) else x.title(window)

    def elements_by_window(self, with_sheets: bool, as_seen: bool) -> Iterator[list[Element]]:
        x, size = self.x, self._cameras[0].size
        windows = x.managed_windows() or x.family(x.root)[1][-_MAX_WINDOWS:]
        described = [(x.title(window), x.box_of(window)) for window in windows]
        shown = [(title, box) for title, box in described if box and title]
        titles, boxes = [title for title, _ in shown], [box for _, box in shown]
        hidden = {title for title, _ in described if title} - set(titles)
        try:
            for found in elements.by_window(
                self._bus, titles, hidden, (0, 0, *size), with_sheets, as_seen, boxes
            ):
                yield [elements.as_fractions(element, size) for element in found]
        except Unreachable as error:
            if str(error) != self._warned:
                self._warned = str(error)
                logger.warning("Display %s has no elements. %s", self.address.name, error)

    def _bus(self, seconds: float) -> Bus:
        if self.address.host:
            raise Unreachable("The accessibility bus is not reached over a network.")
        if not (address := self.x.property(self.x.root, "AT_SPI_BUS").decode(errors="replace")):
            raise Unreachable(
                "It names no accessibility bus: run at-spi-bus-launcher on it, before the programs."
            )
        return Bus.at_address(address, seconds)

    @contextlib.contextmanager
    def _letting_go_on_error(self) -> Iterator[None]:
        try:
            yield
        except ActionError:
            raise
        except BaseException:  # Ctrl+C too
            self.let_go()
            raise


def _tidy(x: DisplayConnection, locks: Locks) -> None:
    x.release_all()
    if x.locks() != locks:
        x.set_locks(locks)
    give_back_keys(x)


def _close_all(cameras: list[Camera]) -> None:
    while cameras:
        cameras.pop().close()


def _leave(x: DisplayConnection, locks: Locks, cameras: list[Camera], owner: int) -> None:
    if owner != os.getpid():
        return
    _close_all(cameras)
    with contextlib.closing(x), contextlib.suppress(XFault):
        if not x.is_broken:
            _tidy(x, locks)
            x.give_up_claim()
