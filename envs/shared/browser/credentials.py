"""Usernames and passwords for HTTP authentication. Each goes to one origin alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import unquote, urlsplit

from gui_gym.core.errors import UsageError
from gui_gym.envs.shared.browser.access import host_and_port

_FORM = '{"username": ..., "password": ...}, with "origin" if it is not the start page\'s'


@dataclass(frozen=True)
class Credentials:
    username: str
    password: str = field(repr=False)
    origin: str = ""

    def defaulting_to(self, url: str) -> "Credentials":
        return replace(self, origin=self.origin or origin_of(url))


def origin_of(url: str) -> str:
    """A URL's origin as a browser writes it, or empty if it has none."""
    try:
        parts, address = urlsplit(url), host_and_port(url)
    except ValueError:
        return ""
    usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme)
    return f"{parts.scheme}://{address.removesuffix(usual_port)}" if usual_port and parts.hostname else ""


def read_credentials(given: object) -> tuple[Credentials, ...]:
    """The credentials in Playwright's dict, or in a list of them. No error quotes a value."""
    found = []
    for fields in given if isinstance(given, list | tuple) else [given]:
        if not (isinstance(fields, Mapping) and fields.keys() <= {"username", "password", "origin", "send"}):
            raise UsageError(f"http_credentials is {_FORM}.")
        username, password, origin = (fields.get(name) for name in ("username", "password", "origin"))
        if not (isinstance(username, str) and isinstance(password, str)):
            raise UsageError("http_credentials needs a username and a password, both as text.")
        if origin and not origin_of(str(origin)):
            raise UsageError(
                "The origin of http_credentials is a scheme and a host, such as https://example.com."
            )
        found.append(Credentials(username, password, origin_of(str(origin or ""))))
    return tuple(found)


def split_credentials(url: str) -> tuple[str, tuple[Credentials, ...]]:
    """A URL without its `user:password@`, which would show wherever the URL does, and those."""
    parts = urlsplit(url)
    if parts.username is None:
        return url, ()
    bare = url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    return bare, (Credentials(unquote(parts.username), unquote(parts.password or ""), origin_of(bare)),)
