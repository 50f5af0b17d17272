"""Run a program beside the one server that it can reach: an intranet, or a mail server that delivers nothing.

The system's Python runs this in the sandbox, so it imports nothing of gui_gym. Its arguments are "web" or
"mail", the server's folder, and the command, in which @PORT@ stands for the port. Any free port will do, so
desktops with no sandbox do not meet. What the server is sent becomes a file in the folder's "received".
"""

import html
import itertools
import mimetypes
import os
import socketserver
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import unquote, urlsplit

_MAX_BYTES = 4 << 20
_MAIL_PORT = 'user_pref("mail.smtpserver.smtp1.port", @PORT@);\n'


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    folder: Path

    def keep(self, content: bytes) -> None:
        """Whole or not at all, since the env may be reading."""
        received = self.folder / "received"
        received.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"receiving-{threading.get_ident()}"
        draft.write_bytes(content)
        for number in itertools.count(1):
            try:
                os.link(draft, received / str(number))
            except FileExistsError:
                continue
            draft.unlink()
            return


class Web(BaseHTTPRequestHandler):
    """A page is the file HOST/PATH, or PATH/index.html. A form is kept, and then leads to its `action`."""

    server: Server

    def do_GET(self) -> None:
        if not (page := self._page()):
            self._answer(404, f"<title>Not found</title><h1>No page at {html.escape(self.path)}</h1>")
            return
        kind = mimetypes.guess_type(page.name)[0] or "application/octet-stream"
        headers = {} if kind in ("text/html", "text/css") else {"Content-Disposition": "attachment"}
        self._answer(200, page.read_bytes(), kind, headers)

    def do_POST(self) -> None:
        size = self.headers.get("Content-Length", "")
        if not self._page() or not size.isdecimal() or int(size) > _MAX_BYTES:
            self._answer(400, "<title>Refused</title><h1>This form cannot be sent.</h1>")
            return
        self.server.keep(f"{self.headers['Host']}{self.path}\n".encode() + self.rfile.read(int(size)))
        self._answer(303, "", headers={"Location": self.path})

    def _page(self) -> Path | None:
        pages = self.server.folder / "pages"
        parts = f"{self.headers['Host']}/{unquote(urlsplit(self.path).path)}".split("/")
        places = [] if ".." in parts else [pages.joinpath(*parts), pages.joinpath(*parts, "index.html")]
        return next(filter(os.path.isfile, places), None)

    def _answer(
        self, status: int, body: str | bytes, kind: str = "text/html", headers: dict[str, str] | None = None
    ) -> None:
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        kind = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        for name, value in {"Content-Type": kind, "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


class Mail(socketserver.StreamRequestHandler):
    """As much of SMTP as a mail program needs. A kept mail's first line has all who would get it."""

    server: Server

    def handle(self) -> None:
        self.wfile.write(b"220 desktop\r\n")
        recipients: list[bytes] = []
        for line in self.rfile:
            verb, reply = line[:4].upper(), b"250 OK"
            if verb == b"MAIL":
                recipients = []
            elif verb == b"RCPT":
                recipients.append(line.partition(b"<")[2].rpartition(b">")[0])
            elif verb == b"DATA":
                self.wfile.write(b"354 Go on\r\n")
                reply = self._take(recipients)
            elif verb == b"QUIT":
                self.wfile.write(b"221 Bye\r\n")
                return
            self.wfile.write(reply + b"\r\n")

    def _take(self, recipients: list[bytes]) -> bytes:
        content = bytearray()
        for line in self.rfile:
            if line == b".\r\n" and len(content) <= _MAX_BYTES:
                self.server.keep(b" ".join(recipients) + b"\n" + content)
                return b"250 Sent"
            if line == b".\r\n":
                break
            if len(content) <= _MAX_BYTES:
                content += line.removeprefix(b".")
        return b"552 A mail may have %d MB at most" % (_MAX_BYTES >> 20)


def main() -> None:
    kind, folder, *command = sys.argv[1:]
    server = Server(("127.0.0.1", 0), Web if kind == "web" else Mail)
    server.folder = Path(folder)

    def serve() -> None:
        while True:  # serve_forever wakes on a short timer, which every step would wait for
            server.handle_request()

    threading.Thread(target=serve, daemon=True).start()
    port = str(server.server_address[1])
    if (
        kind == "mail"
    ):  # Thunderbird takes no preferences on its command line, and reads this file at its start
        Path(command[command.index("--profile") + 1], "user.js").write_text(
            _MAIL_PORT.replace("@PORT@", port)
        )
    sys.exit(subprocess.call([word.replace("@PORT@", port) for word in command]))


if __name__ == "__main__":
    main()
