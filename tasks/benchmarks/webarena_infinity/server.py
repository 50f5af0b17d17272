"""An app's own request handler, on loopback. Its `server.py`, run as a script, listens on every interface."""

import contextlib
import itertools
import re
import socket
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from gui_gym.tasks.benchmarks.webarena_infinity.app import ICONS_ADDRESS, AppFolder, run_file

_IN_ORDER = Path(__file__).with_name("in_order.js").read_bytes()
_ICONS = b"""
@font-face { font-family: "Material Icons"; src: url(/icons.font); font-display: block; }
.material-icons {
  display: inline-block; font: 24px/1 "Material Icons"; letter-spacing: 0; text-transform: none;
  white-space: nowrap; overflow-wrap: normal; direction: ltr;
}
"""
# Text fonts from the web. Without them a page looks the same with and without a network.
_WEB_FONTS = re.compile(rb"<link [^>]*//fonts\.g[^>]*>|@import url\([^)]*//fonts\.g[^)]*\);?")
# The folder also holds the verifiers, the tasks and the results of earlier runs.
_PAGE_PARTS = (".js", ".css", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".woff", ".woff2")


class AppServer:
    """A `Service`. Each episode loads `server.py` anew, since it keeps its state in its module."""

    # Their harness runs in real time, where a toast is gone after a few steps and takes no more clicks.
    step_seconds = 1.0
    keeps_window = True  # which halves a reset

    def __init__(self, app: AppFolder) -> None:
        self._app = app

    def start(self) -> str:
        self._server = _Server(("127.0.0.1", 0), BaseHTTPRequestHandler)  # it serves nothing
        threading.Thread(target=self._server.serve, daemon=True).start()
        return self.state()

    def reset(self, seed: int) -> None:
        own = run_file(self._app.folder / "server.py", "AppHandler")["AppHandler"]
        shared = {"app": self._app, "pages": itertools.count(), "latest": {}, "lock": threading.Lock()}
        self._server.RequestHandlerClass = type("Handler", (_Around, own), shared)

    def state(self) -> str:
        """The verifiers take the server's address, and ask it themselves."""
        return f"http://127.0.0.1:{self._server.server_port}"

    def stop(self) -> None:
        self._server.is_stopped = True
        with contextlib.suppress(OSError):  # another connection has woken it already
            socket.create_connection(("127.0.0.1", self._server.server_port)).close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # past the default of 5, a connection waits for a second
    is_stopped = False

    def serve(self) -> None:
        """`serve_forever` polls, which adds up over a server for each app of each env."""
        with self:
            while not self.is_stopped:
                self.handle_request()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a page that has gone
            super().handle_error(request, client_address)


class _Around(SimpleHTTPRequestHandler):
    """It comes before the app's handler."""

    app: AppFolder
    pages: "itertools.count[int]"
    latest: dict[str, int]  # the number of the last state from each page
    lock: threading.Lock

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, directory=str(self.app.folder))

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        file = Path(self.translate_path(path))
        if path in ("/", "/index.html"):
            script = b"<script>%s</script>" % _IN_ORDER.replace(b"PAGE_NUMBER", b"%d" % next(self.pages))
            page = (self.app.folder / "index.html").read_bytes().replace(ICONS_ADDRESS, b"/icons.css")
            self._send(_WEB_FONTS.sub(b"", page).replace(b"<script", script + b"<script", 1), "text/html")
        elif self.headers["Sec-Fetch-Mode"] == "navigate":  # or OPEN would show the app's data and code
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == "/icons.css":
            self._send(_ICONS, "text/css")
        elif path == "/icons.font" and self.app.icon_font:
            self._send(self.app.icon_font.read_bytes(), "application/octet-stream")
        elif path == "/api/events":  # it only tells of resets, and would hold a thread for good
            self.send_response(HTTPStatus.NO_CONTENT)
            self.end_headers()
        elif file.suffix == ".css" and file.is_file():
            self._send(_WEB_FONTS.sub(b"", file.read_bytes()), "text/css")
        elif self.path == "/api/state" or file.suffix in _PAGE_PARTS:
            super().do_GET()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_PUT(self) -> None:
        page, _, number = self.headers.get("X-Order", " 0").partition(" ")
        with self.lock:
            if int(number) >= self.latest.get(page, 0):
                self.latest[page] = int(number)
                super().do_PUT()  # type: ignore[misc]
                return
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._send(b"{}", "application/json")

    def end_headers(self) -> None:
        self.send_header("Vary", "Sec-Fetch-Mode")  # or the browser's cache would show what we refuse
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Theirs prints every request."""

    def _send(self, body: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
