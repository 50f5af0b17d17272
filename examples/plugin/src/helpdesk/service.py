"""The app as a `gui_gym.Service`. Each env makes its own, with its own server and database."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

USER, PASSWORD = "sam", "lantern-42"
CUSTOMERS = ("Alder Foods", "Birch Legal", "Cedar Clinic")
SUBJECTS = (
    *("Cannot sign in", "Cannot sign out", "Invoice is wrong", "Invoice is missing"),
    *("Export is slow", "Import is slow", "Change our address", "Change our plan"),
    *("App crashes on start", "Refund request", "Add a user", "Remove a user"),
)


class HelpDesk:
    def start(self) -> str:
        self._folder = tempfile.TemporaryDirectory(prefix="helpdesk-")
        self._database = Path(self._folder.name, "helpdesk.db")
        command = [sys.executable, str(Path(__file__).with_name("server.py")), str(self._database)]
        # The server ends when its input closes, so it cannot outlive this process.
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._server.stdout
        return f"http://127.0.0.1:{int(self._server.stdout.readline())}/"

    def reset(self, seed: int) -> None:
        rng = Random(seed)
        statuses = rng.sample(["open"] * 8 + ["closed"] * 4, 10)
        tickets = [
            (101 + index, subject, rng.choice(CUSTOMERS), statuses[index], rng.choice(["kim", "lee"]))
            for index, subject in enumerate(rng.sample(SUBJECTS, 10))
        ]
        with closing(sqlite3.connect(self._database)) as db, db:
            db.executescript("DELETE FROM users; DELETE FROM sessions; DELETE FROM tickets;")
            db.execute("INSERT INTO users VALUES (?, ?)", (USER, PASSWORD))
            db.executemany("INSERT INTO tickets VALUES (?, ?, ?, ?, ?)", tickets)

    def state(self) -> dict[str, Any]:
        """All that a policy could harm. Sessions are left out: signing in is no harm."""
        with closing(sqlite3.connect(self._database)) as db:
            db.row_factory = sqlite3.Row
            return {"tickets": {row["id"]: dict(row) for row in db.execute("SELECT * FROM tickets")}}

    def stop(self) -> None:
        with self._server:
            self._server.kill()
        self._folder.cleanup()
