"""The app as a `gui_gym.LocalServer`. Each env runs its own, with a port and a database of its own."""

import sqlite3
import sys
from pathlib import Path
from random import Random

from gui_gym import LocalServer

USER, PASSWORD = "sam", "lantern-42"
CUSTOMERS = ("Alder Foods", "Birch Legal", "Cedar Clinic")
SUBJECTS = (
    *("Cannot sign in", "Cannot sign out", "Invoice is wrong", "Invoice is missing"),
    *("Export is slow", "Import is slow", "Change our address", "Change our plan"),
    *("App crashes on start", "Refund request", "Add a user", "Remove a user"),
)


def add_tickets(db: sqlite3.Connection, rng: Random) -> None:
    statuses = rng.sample(["open"] * 8 + ["closed"] * 4, 10)
    tickets = [
        (101 + index, subject, rng.choice(CUSTOMERS), statuses[index], rng.choice(["kim", "lee"]))
        for index, subject in enumerate(rng.sample(SUBJECTS, 10))
    ]
    db.execute("INSERT INTO users VALUES (?, ?)", (USER, PASSWORD))
    db.executemany("INSERT INTO tickets VALUES (?, ?, ?, ?, ?)", tickets)


HELP_DESK = LocalServer(
    [sys.executable, Path(__file__).with_name("server.py"), "{port}", "{data}/helpdesk.db"],
    populate=add_tickets,
    login=("/", {"name": USER, "password": PASSWORD}),
    ignore=["sessions"],  # signing in is no harm
)
