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
from gui_gym.envs.shared.browser import addresses
from gui_gym.envs.shared.browser.process import DEAD_PROXY

OUT_OF_REACH = "it is outside what this episode may reach"

_HOST = re.compile(r"\*|((\*\.)?[a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
_PAGES = (".html", ".htm", ".xhtml")


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def host_and_port(url: str) -> str:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    return address_of(host, parts.port or (443 if parts.scheme == "https" else 80))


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
    """What a page may load. `hosts` may be reached. `folder` is where a `file:` page lives.

    Unless it is None, `private` has the only hosts that may be on this machine or its networks. `local_name`
    was trusted for being there, so it must not turn out to be public.
    """

    hosts: tuple[str, ...] = ()
    folder: Path | None = None
    private: tuple[str, ...] | None = None
    local_name: str = ""

    @property
    def checks_addresses(self) -> bool:
        return self.private is not None or bool(self.local_name)

    def context_options(self) -> dict[str, str]:
        """The options that send all other hosts to a dead proxy.

        Unlike interception, that stops sockets and workers too.
        """
        if "*" in self.hosts:
            return {}
        return {
            "proxyServer": f"http://{DEAD_PROXY}",
            "proxyBypassList": ";".join(("<-loopback>", *self.hosts)),
        }

    def allows_host(self, url: str) -> bool:
        return _is_among(host_and_port(url), self.hosts)

    def refusal(self, host: str, port: int, ip_addresses: Iterable[str]) -> str:
        """Why a host that has these addresses may not be reached. Empty if it may."""
        address, are_public = address_of(host, port), list(map(addresses.is_public, ip_addresses))
        if not _is_among(address, self.hosts):
            return OUT_OF_REACH
        if self.private is not None and not all(are_public) and not _is_among(address, self.private):
            return f"{OUT_OF_REACH}, as a local or private address that `hosts` does not name"
        if host == self.local_name and any(are_public):
            return f"{OUT_OF_REACH}, as a local name that has become public"
        return ""

    def allows_file(self, url: str) -> bool:
        """A local page may link to other pages and to visible files in its folder, never to a listing."""
        path = path_of(url).resolve()
        if self.folder is None or not path.is_file():
            return False
        inside = path.is_relative_to(self.folder)
        return path.suffix.lower() in _PAGES or (
            inside and not any(part.startswith(".") for part in path.relative_to(self.folder).parts)
        )


def _is_among(address: str, hosts: Iterable[str]) -> bool:
    names = (address, address.rpartition(":")[0])
    return any(name == host or ("*" in host and fnmatchcase(name, host)) for host in hosts for name in names)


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
