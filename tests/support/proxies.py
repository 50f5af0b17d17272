"""A proxy on loopback that plays the internet: whatever is asked for, one of the test's servers answers."""

import base64
import contextlib
import select
import socket
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class ProxyServer:
    """It speaks HTTP and SOCKS5. `asked` has each request's method and host:port. `login` is "user:password"."""

    def __init__(self, site, login=""):
        self.asked, self.site, self.login = [], site, login
        self._server = ThreadingTCPServer(("127.0.0.1", 0), _Handler)
        self._server.owner, self._server.daemon_threads = self, True
        self._server.handle_error = lambda *_: None
        self.host = f"127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        owner, first = self.server.owner, self.rfile.read(1)
        opening = self._socks(owner) if first == b"\5" else self._http(owner, first)
        if opening is None:
            return
        with socket.create_connection(owner.site.host.split(":")) as site, contextlib.suppress(OSError):
            site.sendall(opening)
            other = {site: self.connection, self.connection: site}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)

    def _http(self, owner, first):
        method, target, _ = (first + self.rfile.readline()).decode().split()
        headers = list(iter(self.rfile.readline, b"\r\n"))
        wanted = b"Proxy-Authorization: Basic %s\r\n" % base64.b64encode(owner.login.encode())
        if owner.login and wanted not in headers:
            self.wfile.write(b"HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\n\r\n")
            return None
        if method == "CONNECT":
            owner.asked.append((method, target))
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            return b""
        url = urlsplit(target)
        owner.asked.append((method, f"{url.hostname}:{url.port or 80}"))
        kept = b"".join(line for line in headers if line != wanted)
        return f"{method} {url.path}?{url.query} HTTP/1.1\r\n".encode() + kept + b"\r\n"

    def _socks(self, owner):
        self._counted()
        self.wfile.write(b"\5\2")
        self.rfile.read(1)
        is_known = f"{self._counted()}:{self._counted()}" == owner.login
        self.wfile.write(b"\1\0" if is_known else b"\1\1")
        if not is_known:
            return None
        self.rfile.read(4)
        owner.asked.append(("SOCKS", f"{self._counted()}:{int.from_bytes(self.rfile.read(2), 'big')}"))
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        return b""

    def _counted(self):
        return self.rfile.read(self.rfile.read(1)[0]).decode()
