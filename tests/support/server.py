"""A web server on loopback whose pages a test supplies."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


class Server:
    """`pages` maps a path to HTML, or to (status, headers, body). `?delay=0.3` holds a reply back."""

    def __init__(self, tls=None):
        self.pages, self.requests, self.bodies = {}, [], []
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self._server.handle_error = lambda *_: None
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner, address = self.server.owner, urlsplit(self.path)
        owner.requests.append(address.path)
        owner.closing.wait(float(parse_qs(address.query).get("delay", [0])[0]))
        page = owner.pages.get(address.path, "ok")
        if isinstance(page, str):
            page = 200, {"Content-Type": "text/html; charset=utf-8"}, f"<!doctype html>{page}".encode()
        status, headers, body = page
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.server.owner.bodies.append(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        self.do_GET()

    def log_message(self, *_):
        pass
