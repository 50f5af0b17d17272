"""Pages that a task's own service serves."""

import contextlib
import copy
import datetime
import logging
import os
import socket
import time
import weakref
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, urljoin

from gui_gym.core.errors import BackendError, Breakage, describe
from gui_gym.core.locale import Locale
from gui_gym.core.task import Params, Service, TaskSpec
from gui_gym.envs.shared.browser.access import host_and_port
from gui_gym.envs.web.page_stage import PageStage


class ServiceStage(PageStage):
    """Runs this env's own instance of a service, from its first episode until the env is closed."""

    def __init__(self, source: Service | Callable[[], Service]) -> None:
        self._source = source
        self._service: Service | None = None
        self._stop: Callable[[], object] = bool
        self._home = ""

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        self.task, self.seed, self.t = task, seed, t
        if self._service and not _refuses_connections(self._home):
            with contextlib.suppress(Exception):  # a new instance shows whether it is broken for good
                self._reset(self._service)
                return self._service
        self.close()
        service = self._source() if callable(self._source) else copy.deepcopy(self._source)
        self._stop = weakref.finalize(self, _stop, service, os.getpid())
        try:
            self._set_clock(service)
            self._home = self._start = service.start()
            self._reset(service)
        except Exception:
            self.close()
            raise
        self._service = service
        return service

    def _reset(self, service: Service) -> None:
        self._set_clock(service)
        service.reset(self.seed)
        self.storage_state = getattr(service, "storage_state", None)
        self.step_seconds = getattr(service, "step_seconds", PageStage.step_seconds)
        self.keeps_window = getattr(service, "keeps_window", False)

    def _set_clock(self, service: Service) -> None:
        """A service that can move its clock starts each episode at the task's date, and the page with it."""
        if set_clock := getattr(service, "set_clock", None):
            clock = self.task.clock
            moment = clock and clock.replace(tzinfo=clock.tzinfo or datetime.timezone.utc)
            self.clock_offset = moment.timestamp() - time.time() if moment else 0.0
            set_clock(self.clock_offset)

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        quoted = {name: quote(str(value), safe="") for name, value in params.items()}
        self._start = urljoin(self._home, self.task.start.format_map(quoted))
        try:
            if self.keeps_window:
                self._wipe()
            shown = super().show(params, settle)
            if self.keeps_window:
                self.window.tab.call("Page.resetNavigationHistory")
            return shown
        except BackendError:
            if self.window.load_error:
                self.close()
            raise

    def _wipe(self) -> None:
        """The service's first page has to clear the rest: `sessionStorage`, and what unloading has stored."""
        window = self.window
        if window.tab.url.startswith(("http", "chrome-error")):
            # The old page must store nothing more, and a load of its own address would keep its scrolling.
            window.tab.call("Page.navigate", url="about:blank")
            window.channel.wait(lambda: window.tab.url == "about:blank" and not window.tab.navigating)
        window.tab.call("Storage.clearDataForOrigin", origin=self._home, storageTypes="all")

    def state(self) -> Any:
        try:
            return self._service.state() if self._service else None
        except Exception as error:
            kind = BackendError if _refuses_connections(self._home) else Breakage
            raise kind(f"The service's state cannot be read: {describe(error)}") from error

    def close(self) -> None:
        self._service = None
        self._stop()


def _refuses_connections(url: str) -> bool:
    host, _, port = host_and_port(url).rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=1).close()
    except OSError as error:
        return isinstance(error, ConnectionRefusedError)
    return False


def _stop(service: Service, owner: int) -> None:
    if owner == os.getpid():  # a forked child leaves its parent's service running
        try:
            service.stop()
        except Exception:
            logging.getLogger("gui_gym").exception("The service %r did not stop cleanly.", service)
