"""A small app for LocalServer's tests: `app.py PORT`, in its data folder. It holds its database open."""

import os
import sqlite3
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote

FORM = "<form method=post action=/login><input type=hidden name=token value=t0><input name=user><input name=word>"
DB = sqlite3.connect("app.db", isolation_level=None)
DB.executescript(f"PRAGMA journal_mode = {os.environ.get('JOURNAL', 'DELETE')}")
DB.executescript("CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY AUTOINCREMENT, text, seen)")
AT_START = DB.execute("SELECT count(*) FROM notes").fetchone()[0]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, verb, value = [*unquote(self.path).split("/", 2), ""][:3]
        if verb == "add":
            DB.execute("INSERT INTO notes (text) VALUES (?)", (value,))
        elif verb == "daemon":
            subprocess.run(["sh", "-c", "setsid sleep 600 &"])
        time.sleep(0.001)
        notes = [text for (text,) in DB.execute("SELECT text FROM notes")]
        replies = {"login": FORM, "time": time.time(), "started-with": AT_START}
        if verb == "dated":
            replies[verb] = Path(value).stat().st_mtime
        self.answer(
            200, f"{replies.get(verb, notes)}" + "<p>Hello Sam" * ("sam=1" in self.headers.get("Cookie", ""))
        )

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if form == {"token": ["t0"], "user": ["sam"], "word": ["é&=1"]}:
            cookie = (
                f"__Host-sam=1; HttpOnly; Secure; Path=/; Expires={self.date_time_string(time.time() + 3600)}"
            )
            self.answer(303, "", **{"Location": "/", "Set-Cookie": cookie})
        else:
            self.answer(303, "", Location="/login")

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())


HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
