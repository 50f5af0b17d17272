"""Playwright's own process. It starts on request, and the envs of one thread share it.

Playwright's objects work only in the thread that started it, which it marks as running its event loop.
"""

import asyncio
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Any

from gui_gym.core.errors import UsageError

if TYPE_CHECKING:
    from playwright.sync_api import Playwright

_here = threading.local()
_lock = threading.RLock()


class PlaywrightDriver:
    def __init__(self) -> None:
        from playwright.sync_api import sync_playwright  # it takes longer to import than the env to start

        self._manager: Any = sync_playwright()
        self.playwright: Playwright = self._manager.start()
        self.loop = asyncio.get_running_loop()
        self._owner = os.getpid(), threading.current_thread()
        self._users: set[object] = set()

    @classmethod
    def claim(cls, user: object) -> "PlaywrightDriver":
        """This thread's driver, which runs until its last user releases it."""
        with _lock:
            driver: PlaywrightDriver | None = getattr(_here, "driver", None)
            running = asyncio._get_running_loop()
            if running and not (driver and running is driver.loop):
                raise UsageError(
                    "Playwright's sync API cannot start inside an asyncio loop, as in a notebook or a "
                    "sync_playwright() block. Call playwright_page() from another thread, or from a task's "
                    "setup or checkpoints."
                )
            if driver and driver._users and driver.is_here:
                driver._users.add(user)
                asyncio._set_running_loop(driver.loop)
                return driver
        asyncio._set_running_loop(None)
        _here.driver = driver = cls()
        driver._users.add(user)
        return driver

    @property
    def is_here(self) -> bool:
        return self._owner == (os.getpid(), threading.current_thread())

    def release(self, user: object, may_wait: bool = True) -> None:
        with _lock:
            self._users.discard(user)
            if self._users or self._owner[0] != os.getpid():
                return
        if self.is_here and may_wait:
            with loop_set_aside():
                asyncio._set_running_loop(self.loop)
                self.playwright.stop()
        else:
            self._kill()

    def _kill(self) -> None:
        """Playwright has no way to be stopped from another thread, nor to name its process."""
        client = getattr(self._manager, "_client", None) or self._manager._connection
        process = client._transport._proc
        if process.returncode is None:
            with contextlib.suppress(OSError):
                os.kill(process.pid, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
                if sys.platform == "linux" and sys.version_info >= (3, 12):  # elsewhere asyncio's thread does
                    os.waitpid(process.pid, 0)
        self.loop.set_exception_handler(lambda *_: None)  # its tasks are dropped unfinished


@contextlib.contextmanager
def loop_set_aside() -> Iterator[None]:
    """Playwright can be used inside, whatever loop the thread runs, and leaves no mark on the thread."""
    running = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio._set_running_loop(None if running is None or running.is_closed() else running)


@cache
def known_devices() -> dict[str, dict[str, Any]]:
    """Playwright's descriptions of phones, tablets and desktops, by name."""

    def ask() -> dict[str, dict[str, Any]]:
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            return dict(playwright.devices)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(ask).result()
