"""The app. It knows nothing of gui_gym. Run it as `python server.py PORT DATABASE`."""

import re
import secrets
import sqlite3
import sys
from contextlib import closing
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from jinja2 import Template

SCHEMA = """
CREATE TABLE users (name TEXT PRIMARY KEY, password TEXT);
CREATE TABLE sessions (token TEXT PRIMARY KEY, user TEXT);
CREATE TABLE tickets (id INTEGER PRIMARY KEY, subject TEXT, customer TEXT, status TEXT, owner TEXT);
"""
PAGE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"), autoescape=True)
UPDATES = {
    "close": "UPDATE tickets SET status = 'closed' WHERE id = :id",
    "reopen": "UPDATE tickets SET status = 'open' WHERE id = :id",
    "take": "UPDATE tickets SET owner = :user WHERE id = :id",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        with self.database() as db:
            self.show(user=self.user(db), tickets=db.execute("SELECT * FROM tickets").fetchall())

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        with self.database() as db:
            user = self.user(db)
            if self.path == "/login":
                self.log_in(db, form.get("name", ""), form.get("password", ""))
            elif user and (update := re.fullmatch(r"/tickets/(\d{1,9})/(close|reopen|take)", self.path)):
                db.execute(UPDATES[update[2]], {"id": int(update[1]), "user": user})
                self.go_home()
            else:
                self.send_error(403)

    def log_in(self, db: sqlite3.Connection, name: str, password: str) -> None:
        if not db.execute("SELECT 1 FROM users WHERE name = ? AND password = ?", (name, password)).fetchone():
            self.show(user=None, error="The name or the password is wrong.")
            return
        token = secrets.token_hex()
        db.execute("INSERT INTO sessions VALUES (?, ?)", (token, name))
        self.go_home(cookie=f"session={token}; HttpOnly")

    def user(self, db: sqlite3.Connection) -> str | None:
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("session")
        row = db.execute("SELECT user FROM sessions WHERE token = ?", (cookie and cookie.value,)).fetchone()
        return row["user"] if row else None

    def database(self) -> closing[sqlite3.Connection]:
        db = sqlite3.connect(sys.argv[2], isolation_level=None)
        db.row_factory = sqlite3.Row
        return closing(db)

    def show(self, **values: Any) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(PAGE.render(values).encode())

    def go_home(self, cookie: str = "") -> None:
        self.send_response(303)
        self.send_header("Location", "/")
        if cookie:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep quiet."""


def main() -> None:
    with closing(sqlite3.connect(sys.argv[2])) as db:
        db.executescript(SCHEMA)
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()


if __name__ == "__main__":
    main()
