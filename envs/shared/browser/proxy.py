"""A proxy that the user names, and connections through it."""

import asyncio
import base64
import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from gui_gym.core.errors import UsageError
from gui_gym.envs.shared.browser.access import address_of

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]

WRONG_PASSWORD = "the proxy wants another username and password"

_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
_FORM = '{"server": "http://host:3128"}, with "bypass", "username" and "password" if need be'


class Unreachable(Exception):
    """Why a connection was not made, in the words that follow "Could not load URL:"."""


@dataclass(frozen=True)
class Proxy:
    scheme: str
    host: str
    port: int
    bypass: tuple[str, ...] = ()
    username: str = ""
    password: str = field(default="", repr=False)

    def is_bypassed_by(self, host: str, port: int) -> bool:
        return any(fnmatchcase(name, rule) for name in (host, f"{host}:{port}") for rule in self.bypass)

    async def carry(self, host: str, port: int, browser: asyncio.StreamReader) -> Stream:
        """A connection for what the browser is about to say, with its first bytes already sent."""
        first = await browser.readexactly(1)
        is_plain = first.isalpha()  # TLS begins with a control character
        first += await browser.readuntil(b"\r\n\r\n") if is_plain else b""
        address = address_of(host, port)
        try:
            tls = ssl.create_default_context() if self.scheme == "https" else None
            reader, writer = await asyncio.open_connection(self.host, self.port, ssl=tls)
        except OSError as error:
            cause = type(error).__name__
            raise Unreachable(f"the proxy at {self.host}:{self.port} cannot be reached ({cause})") from None
        try:
            if self.scheme.startswith("socks"):
                await self._open_socks((reader, writer), host, port)
            elif is_plain and b"\r\nupgrade: websocket\r\n" not in first.lower():
                first = self._as_proxy_request(first, address)  # many proxies tunnel only to port 443
            else:
                await self._open_tunnel((reader, writer), address)
        except BaseException:
            writer.close()
            raise
        writer.write(first)
        return reader, writer

    def _authorization(self) -> bytes:
        token = base64.b64encode(f"{self.username}:{self.password}".encode())
        return b"Proxy-Authorization: Basic %s\r\n" % token if self.username or self.password else b""

    def _as_proxy_request(self, head: bytes, address: str) -> bytes:
        """The connection ends with this request, since a second one would not be rewritten."""
        method, _, rest = head.partition(b" ")
        rest = re.sub(rb"(?im)^connection:.*\n", b"", rest[:-2])
        origin = f" http://{address.removesuffix(':80')}".encode()
        return method + origin + rest + self._authorization() + b"Connection: close\r\n\r\n"

    async def _open_tunnel(self, stream: Stream, address: str) -> None:
        reader, writer = stream
        request = f"CONNECT {address} HTTP/1.1\r\nHost: {address}\r\n"
        writer.write(request.encode() + self._authorization() + b"\r\n")
        status = (await reader.readuntil(b"\r\n\r\n"))[9:12].decode(errors="replace")
        if not status.startswith("2"):
            raise Unreachable(WRONG_PASSWORD if status == "407" else f"the proxy answered {status}")

    async def _open_socks(self, stream: Stream, host: str, port: int) -> None:
        reader, writer = stream
        writer.write(b"\5\2\0\2" if self.username else b"\5\1\0")
        if (method := (await reader.readexactly(2))[1]) == 2:
            writer.write(b"\1" + _counted(self.username) + _counted(self.password))
            method = (await reader.readexactly(2))[1]  # 0 once it is accepted
        if method:
            raise Unreachable(WRONG_PASSWORD)
        writer.write(b"\5\1\0\3" + _counted(host) + port.to_bytes(2, "big"))
        _, error, _, kind = await reader.readexactly(4)
        if error:
            raise Unreachable(f"the proxy answered with SOCKS error {error}")
        await reader.readexactly({1: 4, 4: 16}.get(kind) or (await reader.readexactly(1))[0])
        await reader.readexactly(2)


def read_proxy(given: object) -> Proxy:
    """The proxy in Playwright's dict, or in a URL. No error quotes it, since it may hold a password."""
    fields = {"server": given} if isinstance(given, str) else given
    if not isinstance(fields, Mapping) or not fields.get("server"):
        raise UsageError(f"proxy is a URL, or {_FORM}.")
    texts = {name: value for name, value in fields.items() if value is not None}
    for name, value in texts.items():
        if name not in ("server", "bypass", "username", "password") or not isinstance(value, str):
            raise UsageError(f"proxy is {_FORM}, all as text. Its {name!r:.40} does not fit that.")
    server = texts["server"].strip()
    try:
        url = urlsplit(server if "://" in server else f"http://{server}")
        port = url.port or _PORTS.get(url.scheme)
    except ValueError:
        port = None
    if not (
        port and url.scheme in _PORTS and url.hostname and "@" not in url.path + url.query + url.fragment
    ):
        raise UsageError("A proxy's server is host:port, after http://, https:// or socks5://.")
    rules = (rule.strip("[]") for rule in re.findall(r"[^\s,;]+", texts.get("bypass", "").lower()))
    bypass = tuple(f"*{rule}" if rule.startswith(".") else rule for rule in rules)
    username = texts.get("username") or unquote(url.username or "")
    password = texts.get("password") or unquote(url.password or "")
    if url.scheme.startswith("socks") and max(len(username.encode()), len(password.encode())) > 255:
        raise UsageError("A SOCKS proxy's username and password have at most 255 bytes each.")
    return Proxy(url.scheme, url.hostname, port, bypass, username, password)


def system_proxy(host: str, port: int) -> Proxy | None:
    """The proxy that the browser would take by itself, from https_proxy and the like."""
    proxies = getproxies()
    url = proxies.get("http" if port == 80 else "https") or proxies.get("all")
    try:
        return read_proxy(url) if url and not proxy_bypass(host) else None
    except UsageError:
        raise Unreachable("the system's proxy is not an http, https or socks5 URL") from None


def _counted(text: str) -> bytes:
    return bytes([len(data := text.encode())]) + data
