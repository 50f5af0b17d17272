"""One browser for each process. It starts with its first user and ends with its last.

A user agent gets a browser of its own, since only a flag changes the request for a service worker's script.
"""

import os
import threading
import warnings
import weakref

from gui_gym.core.errors import BackendError, SetupError
from gui_gym.envs.shared.browser.connection import Connection, OwnBrowser
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.process import BrowserProcess

_LAUNCH_SECONDS = 60
_NO_SANDBOX = (
    "This system does not allow Chromium's sandbox, so pages run without it. To have it, let {} use user "
    "namespaces: on Ubuntu 23.10 and later, by an AppArmor profile with the rule `userns,`."
)


class _Shared:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.connection: Connection | None = None
        self.users: set[object] = set()

    def forget(self) -> None:
        if self.connection:
            self.connection.disown()
        self.lock, self.connection, self.users = threading.RLock(), None, set()

    def release(self, user: object) -> None:
        with self.lock:
            self.users.discard(user)
            if self.connection and not self.users:
                connection, self.connection = self.connection, None
                connection.close()


_by_user_agent: dict[str, _Shared] = {}


def _forget_all() -> None:
    for shared in _by_user_agent.values():
        shared.forget()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)


class BrowserLease:
    """A claim on the process's browser, which ends with `release` or when the lease is dropped."""

    def __init__(self, user_agent: str = "") -> None:
        self._user, self._user_agent = object(), user_agent
        self._shared = _by_user_agent.setdefault(user_agent, _Shared())
        weakref.finalize(self, self._shared.release, self._user)

    def hold(self) -> None:
        """Keep the browser once another user has started it."""
        with self._shared.lock:
            self._shared.users.add(self._user)

    def connection(self) -> Connection:
        """The browser, started anew if it has died."""
        with (shared := self._shared).lock:
            shared.users.add(self._user)
            if shared.connection and not shared.connection.alive:
                shared.connection.close()
                shared.connection = None
            if shared.connection is None:
                is_root = hasattr(os, "geteuid") and os.geteuid() == 0
                shared.connection = _launch(self._user_agent, sandbox=not is_root)
            return shared.connection

    def release(self) -> None:
        self._shared.release(self._user)


def _launch(user_agent: str, sandbox: bool) -> Connection:
    executable = find_browser()
    connection = OwnBrowser(BrowserProcess(executable, sandbox, user_agent))
    try:
        connection.version = connection.call("Browser.getVersion", _LAUNCH_SECONDS)["product"]
        # New tabs wait for us, so that our scripts run before theirs.
        attach = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
        # These workers belong to no tab, so they learn their client hints only here.
        kinds = [{"type": kind} for kind in ("page", "service_worker", "shared_worker")]
        connection.call("Target.setAutoAttach", _LAUNCH_SECONDS, filter=kinds, **attach)
        # Only this says whether a renderer crashed or was killed.
        connection.call(
            "Target.setDiscoverTargets", _LAUNCH_SECONDS, discover=True, filter=[{"type": "page"}]
        )
    except BackendError as error:
        said, lacks_sandbox = connection.process.last_words(), connection.process.blames_sandbox()
        connection.close()
        if sandbox and lacks_sandbox:
            warnings.warn(_NO_SANDBOX.format(executable), stacklevel=1)
            return _launch(user_agent, sandbox=False)
        raise SetupError(f"{executable} did not start: {error} Run `gui-gym setup`.\n{said}") from None
    return connection
