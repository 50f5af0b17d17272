"""Pages that come from a URL: the user's own, or a task's."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from gui_gym.core.action import ActionType
from gui_gym.core.errors import ActionError, BackendError, TaskError, UsageError
from gui_gym.core.free_play import is_free_play
from gui_gym.core.letterbox import Size
from gui_gym.core.locale import Locale
from gui_gym.core.secrets import without_secrets
from gui_gym.core.task import Params, TaskSpec
from gui_gym.envs.shared.browser.access import Access, checked_hosts, host_and_port, path_of
from gui_gym.envs.shared.browser.addresses import fixed_addresses, is_local
from gui_gym.envs.shared.browser.credentials import Credentials, split_credentials
from gui_gym.envs.shared.browser.tab import Viewport
from gui_gym.envs.shared.browser.window import WindowOptions
from gui_gym.envs.web.stage import NAVIGATION, Stage

_BARE_HOST = re.compile(
    r"(?P<local>localhost|127(\.\d+){3})(:\d+)?([/?#].*)?|[\w-]+(\.[\w-]+)+(:\d+)?([/?#].*)?"
)
_STATUS = "performance.getEntriesByType('navigation')[0]?.responseStatus"


def web_url(text: str) -> str | None:
    """An http or https URL, from what a person would put in the address bar."""
    text = text.strip()
    if bare := _BARE_HOST.fullmatch(text):
        text = f"{'http' if bare['local'] else 'https'}://{text}"
    try:
        # Browsers and urllib disagree about backslashes and control characters.
        is_web = re.fullmatch(r"https?://[^\\\x00-\x1f]+", text, re.IGNORECASE) and urlsplit(text).hostname
        return text if is_web and host_and_port(text) else None
    except ValueError:
        return None


def start_url(text: str) -> str:
    """The URL for `url=`, which may also be the path of a page."""
    is_file_url = text.lower().startswith("file:")
    looks_like_file = "/" not in text and text.lower().endswith((".html", ".htm"))
    if not is_file_url and not looks_like_file and (url := web_url(text)):
        return url
    path = (path_of(text) if is_file_url else Path(text)).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113 - pathlib raises for a name that is too long
        shown = without_secrets("proxy", text)[:200]  # as a proxy's, since a password may be what is wrong
        raise UsageError(
            f"url is an http, https or file URL, or a page's path. There is no page at {shown!r}."
        )
    return text if is_file_url else path.resolve().as_uri()


class PageStage(Stage):
    is_live = True
    _start = ""
    _credentials: tuple[Credentials, ...] = ()
    _is_local: tuple[str, bool] = "", False  # the last host that free play started on

    def prepare(self, task: TaskSpec, seed: int, t: Locale) -> Any:
        if not task.start:
            raise TaskError(
                f"Task {task.id!r} has no page: give it `start`, `service` or `device`, or pass url=."
            )
        self._start, self._credentials = split_credentials(start_url(task.start))
        return super().prepare(task, seed, t)

    def window_options(self, size: Size) -> WindowOptions:
        is_file = self._start.startswith("file:")
        own_host = () if is_file else (host_and_port(self._start),)
        folder = path_of(self._start).resolve().parent if is_file else None
        uploads = tuple(Path(file).resolve() for file in self.task.files)
        access = Access(checked_hosts((*self.task.hosts, *own_host)), folder)
        if is_free_play(self.task.id) and not is_file:
            access = self._guarded(access, host_and_port(self._start).rpartition(":")[0])
        elif self._is_on_the_open_web:
            # The user did not choose this site, so a name that leads to a local address is not trusted.
            spelled_out = (each for each in own_host if fixed_addresses(each.rpartition(":")[0]))
            access = replace(access, private=(*self._named_hosts, *spelled_out))
        return WindowOptions(Viewport(*size), access=access, uploads=uploads, credentials=self._credentials)

    def start_url(self) -> str:
        return self._start

    @property
    def _is_on_the_open_web(self) -> bool:
        """Whether it is a benchmark's task on other people's sites."""
        return self.task.outside.referee is not None and "*" in self.task.hosts

    @property
    def _named_hosts(self) -> tuple[str, ...]:
        return tuple(each for each in checked_hosts(self.task.hosts) if each != "*")

    def _guarded(self, access: Access, host: str) -> Access:
        """A public page must not lead into the user's network. Which kind it is, is decided only once."""
        if self._is_local[0] != host:
            self._is_local = host, is_local(host)
        if self._is_local[1]:
            return replace(access, local_name="" if fixed_addresses(host) else host)
        return replace(access, private=self._named_hosts)

    def show(self, params: Params, settle: Callable[[], None]) -> Params:
        self.window.navigate(self._start)
        settle()
        if self.window.load_error:
            raise BackendError(self.window.load_error)
        if self._is_on_the_open_web and (status := self.window.tab.evaluate(_STATUS) or 0) >= 400:
            raise BackendError(
                f"The start page {self._start} answered with HTTP {status}. "
                "It may be down or gone, or may turn this browser away."
            )
        return {}

    def check(self) -> None:
        activity = self.window.tab.activity
        refused, activity.refused = set(map(host_and_port, activity.refused)), set()
        if (own := host_and_port(self._start)) in refused:
            raise BackendError(f"The server at {own} has stopped (ERR_CONNECTION_REFUSED).")

    def action_types(self) -> frozenset[ActionType]:
        return NAVIGATION

    def travel(self, steps: int) -> None:
        window = self.window
        if window.travel(steps):
            return
        if steps > 0 or len(window.tabs) == 1:
            raise ActionError(f"There is no page to go {'forward' if steps > 0 else 'back'} to.")
        window.close_tab(window.tab)

    def reload(self) -> None:
        self.window.reload()

    def open(self, target: str | None) -> None:
        url: str | None = self._start
        if target is not None and target.strip() != url:
            is_path = target.startswith("/") and self.url().startswith("http")
            if not (url := web_url(urljoin(self.url(), target) if is_path else target)):
                raise ActionError("OPEN takes an http or https URL.")
            if not self.window.options.access.allows_host(url):
                raise ActionError(
                    f"{urlsplit(url).netloc} is not among the hosts that this episode may reach."
                )
        self.window.navigate(str(url))
