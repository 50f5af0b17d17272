"""Who the browser is to a site, and how it gets there: the web env's arguments that Playwright has too."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from gui_gym.core.errors import UsageError, suggest
from gui_gym.core.letterbox import Size
from gui_gym.core.secrets import revealed
from gui_gym.core.task import TaskSpec
from gui_gym.envs.shared.browser.credentials import Credentials, read_credentials, split_credentials
from gui_gym.envs.shared.browser.options import WindowOptions
from gui_gym.envs.shared.browser.playwright_driver import known_devices
from gui_gym.envs.shared.browser.proxy import Proxy, read_proxy
from gui_gym.envs.shared.browser.remote import RemoteLease, checked_cdp_url, is_on_this_machine
from gui_gym.envs.shared.browser.shared import BrowserLease
from gui_gym.envs.shared.browser.storage import StorageState, read_storage_state
from gui_gym.envs.shared.browser.tab import Viewport
from gui_gym.envs.shared.browser.user_agent import checked_user_agent

# They would outlast the episode in the user's own profile, or hold for the user's tabs too.
_NOT_IN_A_PROFILE = ("storage_state", "http_credentials", "proxy")


@dataclass(frozen=True)
class EmulatedDevice:
    name: str
    viewport: Viewport
    user_agent: str
    has_touch: bool

    @property
    def size(self) -> Size:
        """That of Playwright's screenshots of it."""
        viewport = self.viewport
        return round(viewport.width * viewport.scale), round(viewport.height * viewport.scale)


@dataclass(frozen=True, repr=False)
class Browsing:
    storage_state: StorageState | None = None
    http_credentials: tuple[Credentials, ...] = ()
    proxy: Proxy | None = None
    user_agent: str = ""
    emulate: EmulatedDevice | None = None
    cdp_url: str = ""

    @classmethod
    def read(cls, **arguments: Any) -> "Browsing":
        given = {name: revealed(value) for name, value in arguments.items() if value is not None}
        for name in _NOT_IN_A_PROFILE:
            if name in given and "cdp_url" in given:
                raise UsageError(
                    f"{name}= does not go with cdp_url=, which uses that browser's own logins and proxy."
                )
        return cls(**{name: _READERS[name](value) for name, value in given.items()})

    @property
    def claimed_agent(self) -> str:
        return self.user_agent or (self.emulate.user_agent if self.emulate else "")

    def lease(self) -> BrowserLease | RemoteLease:
        return RemoteLease(self.cdp_url) if self.cdp_url else BrowserLease(self.claimed_agent)

    def applied_to(self, options: WindowOptions, start_url: str) -> WindowOptions:
        """For a live page."""
        device = self.emulate
        credentials = [
            each.defaulting_to(start_url) for each in (*self.http_credentials, *options.credentials)
        ]
        return replace(
            options,
            viewport=device.viewport if device else options.viewport,
            credentials=tuple(each for each in credentials if each.origin),
            proxy=self.proxy,
            user_agent=self.claimed_agent,
            has_touch=bool(device and device.has_touch),
            in_profile=bool(self.cdp_url),
        )

    def check_task(self, task: TaskSpec) -> None:
        """Bundled pages reach no server, so the other arguments make no difference to them."""
        if (task.device or task.stage) and (
            name := "cdp_url" if self.cdp_url else self.emulate and "emulate"
        ):
            raise UsageError(f"{name}= is for pages from a URL or a service, and {task.id!r} brings its own.")
        if not self.cdp_url:
            return
        if self.http_credentials or split_credentials(task.start)[1]:
            raise UsageError("A password in url= does not go with cdp_url=, whose browser would keep it.")
        if (task.files or task.start.startswith("file:")) and not is_on_this_machine(self.cdp_url):
            raise UsageError("files= and local pages do not go with a cdp_url= on another machine.")


def find_device(name: object) -> EmulatedDevice:
    devices = known_devices()
    by_lower_case = {known.lower(): known for known in devices}
    if (known := by_lower_case.get(str(name).strip().lower())) is None:
        raise UsageError(
            f"emulate is one of Playwright's device names, such as 'Pixel 7', not {name!r:.80}."
            + suggest(str(name)[:80], devices)
        )
    about = devices[known]
    viewport = Viewport(**about["viewport"], scale=about["device_scale_factor"], mobile=about["is_mobile"])
    return EmulatedDevice(known, viewport, about["user_agent"], about["has_touch"])


_READERS: dict[str, Callable[[object], Any]] = {
    "storage_state": read_storage_state,
    "http_credentials": read_credentials,
    "proxy": read_proxy,
    "user_agent": checked_user_agent,
    "emulate": find_device,
    "cdp_url": checked_cdp_url,
}
