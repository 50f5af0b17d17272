"""Which hosts and files a window's pages may reach."""

import base64
import mimetypes
import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from gui_gym.core.errors import UsageError
from gui_gym.envs.browser.process import DEAD_PROXY

_HOST = re.compile(r"\*|((\*\.)?[a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
_PAGES = (".html", ".htm", ".xhtml")


def host_and_port(url: str) -> str:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    return f"{f'[{host}]' if ':' in host else host}:{parts.port or (443 if parts.scheme == 'https' else 80)}"


def path_of(file_url: str) -> Path:
    return Path(url2pathname(urlsplit(file_url).path))


def checked_hosts(hosts: Iterable[str]) -> tuple[str, ...]:
    lowered = tuple(host.strip().lower() for host in hosts)
    for host in lowered:
        if not _HOST.fullmatch(host):
            raise UsageError(
                f"{host!r} is not a host. Write example.com, example.com:8080, *.example.com or *."
            )
    return lowered


@dataclass(frozen=True)
class Access:
    """`hosts` may be reached. `folder` is where a `file:` page lives."""

    hosts: tuple[str, ...] = ()
    folder: Path | None = None

    def context_options(self) -> dict[str, str]:
        """Other hosts go to a dead proxy. Unlike interception, that also stops sockets and workers."""
        if "*" in self.hosts:
            return {}
        return {
            "proxyServer": f"http://{DEAD_PROXY}",
            "proxyBypassList": ";".join(("<-loopback>", *self.hosts)),
        }

    def allows_host(self, url: str) -> bool:
        address = host_and_port(url)
        names = (address, address.rpartition(":")[0])
        return any(
            name == host or ("*" in host and fnmatchcase(name, host)) for name in names for host in self.hosts
        )

    def allows_file(self, url: str) -> bool:
        """A local page may link to other pages and to visible files in its folder, never to a listing."""
        path = path_of(url).resolve()
        if self.folder is None or not path.is_file():
            return False
        inside = path.is_relative_to(self.folder)
        return path.suffix.lower() in _PAGES or (
            inside and not any(part.startswith(".") for part in path.relative_to(self.folder).parts)
        )


def response_from_folder(url: str, folder: Path) -> dict[str, Any]:
    """The reply to a request for a mounted origin, in the form that `Fetch.fulfillRequest` takes."""
    path = (folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        return {"responseCode": 404, "body": ""}
    kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
    headers = [{"name": "Content-Type", "value": f"{kind}; charset=utf-8"}]
    return {
        "responseCode": 200,
        "responseHeaders": headers,
        "body": base64.b64encode(path.read_bytes()).decode(),
    }
