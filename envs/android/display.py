"""Browser pages that draw phones. A page keeps nothing of a phone, so all phones share a few of them."""

import contextlib
import os
import threading
from collections.abc import Iterator
from typing import Any

from gui_gym.apps.system import WALLPAPER_HUES
from gui_gym.core.action import Point
from gui_gym.core.backend import Match, Query
from gui_gym.core.errors import BackendError
from gui_gym.core.letterbox import Size
from gui_gym.core.spaces import Frame
from gui_gym.envs.android.painter import SKIN, Picture
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.shared.apps.views import source
from gui_gym.envs.shared.browser.connection import Connection
from gui_gym.envs.shared.browser.elements import find_elements
from gui_gym.envs.shared.browser.screenshots import decode_screenshot
from gui_gym.envs.shared.browser.tab import Viewport, gym_call
from gui_gym.envs.shared.browser.window import Window, WindowOptions

# The screen in density-independent pixels, at density 1.
WIDTH, HEIGHT = 412, 915
DEADLINE = 15.0

_MAX_DISPLAYS = min((os.cpu_count() or 1) + 1, 8)
_DRAWINGS_PER_COLLECTION = 200


class Display:
    def __init__(self, connection: Connection, size: Size) -> None:
        self.size = size
        self.window = Window(connection, WindowOptions(Viewport(*size)), DEADLINE)
        self.picture: Picture | None = None
        self._styles: set[str] = set()
        self._drawings = 0

    def show(self, phone: Phone, picture: Picture, size: Size) -> None:
        if picture is self.picture:
            return
        tab, system, focus = self.window.tab, phone.system, phone.session.focus
        if not self._drawings:
            tab.evaluate(source(SKIN / "page.js"))
            tab.evaluate(gym_call("addStyle", source(SKIN / "base.css") + source(SKIN / "system.css")))
        if size != self.size:
            self.size = size
            tab.resize(Viewport(*size))
        page = {
            "parts": picture.parts,
            "styles": [style for style in picture.styles.values() if style not in self._styles],
            "classes": picture.classes,
            "lang": phone.world.t.tag,
            "hue": WALLPAPER_HUES[system.wallpaper],
            "fontScale": system.font_scale,
            "zoom": system.density * size[0] / WIDTH,
            "scrolls": [scroller.position for scroller in picture.canvas.scrollers],
            "reveal": bool(focus and focus.reveal),
        }
        for index, (x, y) in tab.evaluate(gym_call("draw", page)):
            scroller = picture.canvas.scrollers[index]
            scroller.layer.scrolls[scroller.name] = x, y
        if focus:
            focus.reveal = False
        self._styles.update(picture.styles.values())
        self.picture, self._drawings = picture, self._drawings + 1

    def probe(self, point: Point) -> dict[str, Any]:
        """What lies under a pixel: see page.js."""
        found: dict[str, Any] = self.window.tab.evaluate(gym_call("probe", *point))
        return found

    def find(self, query: Query | None, as_seen: bool = False) -> list[Match]:
        return find_elements(self.window.tab, Viewport(*self.size), query, as_seen)

    def capture(self) -> Frame:
        tab = self.window.tab
        reply = tab.finish(tab.start_screenshot())
        if self._drawings % _DRAWINGS_PER_COLLECTION == 0:
            tab.post("HeapProfiler.collectGarbage")
        return decode_screenshot(reply)


class _Pool:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.free: list[Display] = []
        self.seats = threading.Semaphore(_MAX_DISPLAYS)
        self.lock = threading.Lock()

    def take(self, shown: Picture | None, size: Size) -> Display | None:
        """Best of all is the one that still shows this phone."""
        with self.lock:
            self.free.sort(key=lambda display: (display.picture is shown, display.size == size))
            return self.free.pop() if self.free else None

    def give_back(self, display: Display, is_sound: bool) -> None:
        with self.lock:
            self.free.append(display)
            # What ended one renderer may have ended the others, and the browser reports them one by one.
            while self.free and not is_sound:
                self.free.pop().window.close()


_pools: list[_Pool] = []  # the one for the process's current browser


@contextlib.contextmanager
def borrowed(connection: Connection, shown: Picture | None, size: Size) -> Iterator[Display]:
    """A display for one step. One that has died while it was free is replaced, and nothing is lost."""
    if not _pools or (pool := _pools[0]).connection is not connection:
        _pools[:] = [pool := _Pool(connection)]
    with pool.seats:
        while display := pool.take(shown, size):
            display.window.channel.allow(DEADLINE)
            if display.window.is_healthy():
                break
            display.window.close()
        display = display or Display(connection, size)
        display.window.channel.allow(DEADLINE)
        is_sound = True
        try:
            yield display
        except (BackendError, KeyboardInterrupt):
            is_sound = False
            raise
        finally:
            pool.give_back(display, is_sound)
