"""Requests to a server before the page opens: to see that it answers, and to sign in."""

import re
import urllib.request
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from gui_gym.core.errors import SetupError

_MAX_REDIRECTS = 10


@dataclass(frozen=True)
class HttpResponse:
    url: str
    status: int
    headers: Message
    body: bytes


class _Jar(CookieJar):
    """It treats cookies as a browser does those of a server on loopback."""

    def __init__(self) -> None:
        super().__init__(DefaultCookiePolicy(secure_protocols=("http",)))

    def make_cookies(self, response: Any, request: urllib.request.Request) -> Sequence[Cookie]:
        """A date of expiry is by the server's clock, which may be months behind ours."""
        headers = response.info()
        sent = parsedate_tz(headers.get("Date", ""))
        lines = headers.get_all("Set-Cookie", [])

        def as_age(expires: re.Match[str]) -> str:
            date = parsedate_tz(expires[1])
            return f"; Max-Age={mktime_tz(date) - mktime_tz(sent)}" if date and sent else expires[0]

        del headers["Set-Cookie"]
        for line in lines:
            has_age = re.search(r"(?i);\s*max-age=", line)
            headers["Set-Cookie"] = line if has_age else re.sub(r"(?i);\s*expires=([^;]*)", as_age, line)
        return super().make_cookies(response, request)


class Visitor:
    """A small HTTP client for signing in. It keeps cookies, takes no proxy and never leaves the server."""

    def __init__(self, url: str, timeout: float) -> None:
        self._url, self._timeout, self._jar = url, timeout, _Jar()
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPCookieProcessor(self._jar))

    def fetch(self, path: str, form: Mapping[str, str] | None = None, follow: bool = True) -> HttpResponse:
        url, data = urljoin(self._url, path), None if form is None else urlencode(form).encode()
        for _ in range(_MAX_REDIRECTS):
            if urlsplit(url)[:2] != urlsplit(self._url)[:2]:
                raise SetupError(f"The server at {self._url} leads to {url}. Give it its own address.")
            try:
                with self._opener.open(url, data, self._timeout) as response:
                    reply = HttpResponse(url, response.status, response.headers, response.read())
            except HTTPException as error:
                raise ConnectionError(f"its reply is not HTTP: {error!r}") from error
            if not (follow and 300 <= reply.status < 400 and "Location" in reply.headers):
                return reply
            url, data = urljoin(url, reply.headers["Location"]), data if reply.status > 303 else None
        raise SetupError(f"{path} redirects more than {_MAX_REDIRECTS} times.")

    def sign_in(self, path: str, fields: Mapping[str, str]) -> None:
        """Fill in the page's form that has these fields. Its hidden ones, such as a token, go along."""
        page = self.fetch(path)
        if (form := _form_with(page, fields)) is None:
            found = sorted({name for each in _forms(page) for name in each.inputs.keys()})  # noqa: SIM118
            raise SetupError(
                f"{path} (status {page.status}) has no form with the fields {list(fields)}. It has {found}."
            )
        button = form.xpath(".//*[@name][@type='submit' or (self::button and not(@type))]")[:1]
        values = {**dict(form.form_values()), **{b.get("name"): b.get("value", "") for b in button}, **fields}
        reply = self.fetch(urljoin(page.url, form.get("action", "")), values, follow=False)
        # A form that is refused comes back at once, or after a redirect to its own page.
        if urljoin(reply.url, reply.headers.get("Location", "")) == page.url and 300 <= reply.status < 400:
            reply = self.fetch(page.url)
        if reply.status >= 400 or _form_with(reply, fields) is not None:
            raise SetupError(f"Signing in at {path} was refused (status {reply.status}). Check `login`.")

    def cookies(self) -> list[dict[str, Any]]:
        """Its cookies, as Playwright saves them."""
        return [
            {"name": c.name, "value": c.value or "", "domain": urlsplit(self._url).hostname, "path": c.path}
            | {"expires": -1, "httpOnly": _is_http_only(c), "secure": c.secure, "sameSite": "Lax"}
            for c in self._jar
        ]


def _is_http_only(cookie: Cookie) -> bool:
    return any(map(cookie.has_nonstandard_attr, ("HttpOnly", "httponly")))


def _forms(page: HttpResponse) -> list[Any]:
    import lxml.html  # only a login needs it

    return list(lxml.html.document_fromstring(page.body).forms) if page.body.strip() else []


def _form_with(page: HttpResponse, fields: Mapping[str, str]) -> Any:
    return next((form for form in _forms(page) if all(name in form.inputs for name in fields)), None)
