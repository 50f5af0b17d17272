"""Serve a game on loopback, to one page: other sites that the user has open can neither see nor move it."""

import contextlib
import hmac
import json
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gui_gym.core.errors import GuiGymError
from gui_gym.serving.play.game import EpisodeChoice, Game, PageAction

MAX_BODY = 256_000

_PAGE = Path(__file__).with_name("page")
_FILES = {
    "": ("index.html", "text/html"),
    "play.js": ("play.js", "text/javascript"),
    "play.css": ("play.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class PlayServer(ThreadingHTTPServer):
    def __init__(self, game: Game, port: int) -> None:
        self.game, self.lock, self.token = game, threading.Lock(), secrets.token_urlsafe(16)
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/{self.token}/"


class _Handler(BaseHTTPRequestHandler):
    server: PlayServer
    timeout = 30

    def do_GET(self) -> None:
        if (name := self._admit()) in _FILES:
            file, kind = _FILES[name]
            self._send(HTTPStatus.OK, (_PAGE / file).read_bytes(), kind)
        elif name == "view":
            with self.server.lock:
                self._send_json(HTTPStatus.OK, self.server.game.view())
        elif name is not None:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")

    def do_POST(self) -> None:
        game, length = self.server.game, self.headers.get("Content-Length", "")
        if (name := self._admit()) is None:
            return
        if name not in ("move", "start"):
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such request.")
        elif not length.isdecimal() or len(length) > 9 or int(length) > MAX_BODY:
            self._refuse(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A request states its length, up to {MAX_BODY} bytes."
            )
        else:
            body = self.rfile.read(int(length))
            try:
                with self.server.lock:
                    if name == "move":
                        game.move(PageAction.model_validate_json(body))
                    else:
                        game.start(EpisodeChoice.model_validate_json(body))
                    self._send_json(HTTPStatus.OK, game.view())
            except ValidationError as error:
                first = error.errors()[0]
                self._refuse(HTTPStatus.BAD_REQUEST, ": ".join(map(str, [*first["loc"], first["msg"]])))
            except GuiGymError as error:
                self._refuse(HTTPStatus.BAD_REQUEST, str(error))

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _admit(self) -> str | None:
        """What our own page asks for. Any other request is refused. The host's name stops DNS rebinding."""
        token, _, name = self.path.removeprefix("/").partition("/")
        host = self.headers.get("Host", "")
        is_ours = (
            host.partition(":")[0] in ("127.0.0.1", "localhost")
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and hmac.compare_digest(token.encode(), self.server.token.encode())
        )
        if is_ours:
            return name
        self._refuse(HTTPStatus.FORBIDDEN, "Open the address that `gui-gym play` printed.")
        return None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send_json(status, {"error": reason})

    def _send_json(self, status: HTTPStatus, content: dict[str, Any]) -> None:
        self._send(status, json.dumps(content).encode(), "application/json")

    def _send(self, status: HTTPStatus, body: bytes, kind: str) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": f"{kind}; charset=utf-8"}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        with contextlib.suppress(ConnectionError):  # the tab was closed
            self.end_headers()
            self.wfile.write(body)
