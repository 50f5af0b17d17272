"""Servers and names for tests of live sites. All of them are on loopback."""

import base64
import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gui_gym.envs.shared.browser import addresses

PUBLIC = "127.0.0.2"  # stands for an address on the internet


class Site:
    """`pages` maps a path to its text, or to a function of the headers. `heard` has each path's last headers."""

    def __init__(self, address="127.0.0.1", login=""):
        self.pages, self.heard, self.login = {}, {}, login
        self._server = ThreadingHTTPServer((address, 0), _Handler)
        self._server.owner, self._server.handle_error = self, lambda *_: None
        self.port = self._server.server_port
        self.host = f"{address}:{self.port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, path = self.server.owner, self.path.partition("?")[0]
        site.heard[path] = self.headers
        page, status = site.pages.get(path, "ok"), 200
        headers = {"Content-Type": "text/javascript" if path.endswith(".js") else "text/html; charset=utf-8"}
        if (
            site.login
            and self.headers["Authorization"] != f"Basic {base64.b64encode(site.login.encode()).decode()}"
        ):
            page, status, headers["WWW-Authenticate"] = "Who are you?", 401, 'Basic realm="test"'
        body = page(self.headers) if callable(page) else page
        if body.startswith("http"):
            status, headers["Location"] = 302, body
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in {
                **headers,
                "Content-Length": len(body.encode()),
                "Cache-Control": "no-store",
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def start_site():
    sites = []
    yield lambda *arguments, **options: sites.append(Site(*arguments, **options)) or sites[-1]
    for each in sites:
        each.close()


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def names(monkeypatch):
    """Maps names to addresses, in place of DNS. No name leaves the machine, and nor does a request."""
    known, is_public = {}, addresses.is_public
    monkeypatch.setattr(addresses, "look_up", lambda name: [known[name]] if name in known else [])
    monkeypatch.setattr(addresses, "is_public", lambda address: address == PUBLIC or is_public(address))
    monkeypatch.setattr("gui_gym.envs.shared.browser.proxy.getproxies", dict)
    return known
