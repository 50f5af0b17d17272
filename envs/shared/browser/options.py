"""All that is fixed for the life of a window."""

from dataclasses import dataclass, field
from pathlib import Path

from gui_gym.envs.shared.browser.access import Access
from gui_gym.envs.shared.browser.credentials import Credentials
from gui_gym.envs.shared.browser.proxy import Proxy
from gui_gym.envs.shared.browser.tab import Viewport


@dataclass(frozen=True)
class WindowOptions:
    viewport: Viewport
    locale: str = "en-US"
    access: Access = field(default_factory=Access)
    uploads: tuple[Path, ...] = ()
    check_certificates: bool = True
    # An origin whose pages come from a folder, with no server.
    mount: tuple[str, Path] | None = None
    credentials: tuple[Credentials, ...] = ()
    proxy: Proxy | None = None
    user_agent: str = ""
    has_touch: bool = False
    # Its tabs are in the browser's own profile, beside the user's, and not in a context of their own.
    in_profile: bool = False
