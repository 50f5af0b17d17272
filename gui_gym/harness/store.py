"""The harness's database. Each method is one transaction, so a kill leaves it whole."""

import contextlib
import datetime
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from gui_gym.core.errors import UsageError
from gui_gym.harness.records import Affair, Card, Notification, Option, Topic

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"GUIh", "big")
REPEAT_SECONDS = 12 * 3600  # the same words again within this time are the same event

_SCHEMA = """
CREATE TABLE affairs (
    id INTEGER PRIMARY KEY, playbook TEXT NOT NULL, key TEXT NOT NULL, entities TEXT NOT NULL,
    state TEXT NOT NULL, note TEXT NOT NULL DEFAULT '', prepared INTEGER NOT NULL DEFAULT 0,
    UNIQUE (playbook, key));
CREATE TABLE events (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL, last_seen REAL NOT NULL,
    affair INTEGER REFERENCES affairs, notification TEXT);
CREATE INDEX events_by_digest ON events (digest, last_seen);
CREATE INDEX events_by_affair ON events (affair);
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, affair INTEGER NOT NULL REFERENCES affairs, state TEXT NOT NULL,
    card TEXT NOT NULL, choice INTEGER);
CREATE INDEX cards_by_affair ON cards (affair);
CREATE TABLE subtasks (
    card INTEGER NOT NULL REFERENCES cards, name TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'waiting',
    spent TEXT NOT NULL DEFAULT '[]', result TEXT NOT NULL DEFAULT '', PRIMARY KEY (card, name));
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)
"""
_CARD, _NOTIFICATION = TypeAdapter(Card), TypeAdapter(Notification)
_NEWEST_EVENT = "(SELECT max(id) FROM events WHERE affair = affairs.id)"
_IS_UNTOUCHED = "NOT EXISTS (SELECT 1 FROM subtasks WHERE card = cards.id AND state != 'waiting')"
_BUSY_SECONDS = 30


@dataclass(frozen=True)
class Progress:
    """How far a subtask has got. `spent` has the indexes of the effects that have been let through."""

    state: str
    spent: list[int]
    result: str


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path = path.resolve()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds people's messages. Only a new file is opened: a close drops this process's locks on it.
            with contextlib.suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
            with self._transaction() as db:
                owner, version = (
                    db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version")
                )
                if not (owner or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
                    owner, version = APPLICATION_ID, FORMAT_VERSION
                    marks = f"PRAGMA application_id = {owner}; PRAGMA user_version = {version}"
                    for statement in f"{_SCHEMA}; {marks}".split(";"):
                        db.execute(statement)
        except (OSError, sqlite3.DatabaseError) as error:
            raise UsageError(f"{path} cannot be opened as the harness's database: {error}.") from None
        if owner != APPLICATION_ID:
            raise UsageError(f"{path} is another program's database. Name a new file.")
        if version > FORMAT_VERSION:
            raise UsageError(
                f"{path} has format version {version}, and this gui-gym reads {FORMAT_VERSION}. Upgrade it."
            )

    def add_event(
        self, notification: Notification, now: datetime.datetime, about: tuple[str, Topic, str] | None
    ) -> bool:
        """Store a notification, and return False for a repeat.

        `about` is a playbook's name, its topic, and the state of a new affair.
        """
        words = json.dumps([notification.app, notification.title, notification.text])
        digest, moment = hashlib.sha256(words.encode()).hexdigest(), (notification.at or now).timestamp()
        with self._transaction() as db:
            near = digest, moment - REPEAT_SECONDS, moment + REPEAT_SECONDS
            found = db.execute(
                "SELECT id FROM events WHERE digest = ? AND last_seen BETWEEN ? AND ?", near
            ).fetchone()
            if found:
                if notification.at is None:  # it stays the same event for as long as it stays in the shade
                    db.execute(
                        "UPDATE events SET last_seen = ?1 WHERE id = ?2 AND last_seen < ?1 - 3600",
                        (moment, found[0]),
                    )
                return False
            # What concerns no playbook, such as a sign-in code, leaves only its digest.
            affair, kept = (
                (_join(db, *about), _NOTIFICATION.dump_json(notification).decode()) if about else (None, None)
            )
            db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?)", (digest, moment, affair, kept))
            if affair:
                _void(db, affair)
            return True

    def affairs(self, condition: str = "1") -> list[Affair]:
        with self._transaction() as db:
            rows = db.execute(
                f"SELECT id, playbook, key, state, note, entities FROM affairs WHERE {condition}"
            )
            return [_affair(db, row) for row in rows.fetchall()]

    def to_prepare(self) -> list[Affair]:
        """The open affairs, and those that have had news since they ended. A refusal stands."""
        return self.affairs(f"state = 'open' OR (state IN ('done', 'failed') AND prepared < {_NEWEST_EVENT})")

    def offer(self, affair: Affair, card: Card | None) -> None:
        """Store the card, unless an event that it cannot know of has come since the affair was read."""
        with self._transaction() as db:
            if db.execute("SELECT count(*) FROM events WHERE affair = ?", (affair.id,)).fetchone()[0] > len(
                affair.events
            ):
                return
            db.execute(f"UPDATE affairs SET prepared = {_NEWEST_EVENT} WHERE id = ?", (affair.id,))
            if card:
                db.execute(
                    "INSERT INTO cards VALUES (NULL, ?, 'pending', ?, NULL)",
                    (affair.id, _CARD.dump_json(card).decode()),
                )
                _set(db, affair.id, "awaiting")
            elif affair.state == "open":
                _set(db, affair.id, "done", "There was nothing to do.")

    def cards(self) -> list[Card]:
        with self._transaction() as db:
            return [_card(*row) for row in db.execute("SELECT id, card FROM cards WHERE state = 'pending'")]

    def expire(self, now: datetime.datetime) -> None:
        """Void the cards whose time is up, also those that were approved and never acted on."""
        with self._transaction() as db:
            live = db.execute("SELECT affair, id, card FROM cards WHERE state IN ('pending', 'approved')")
            for affair, *row in live.fetchall():
                if _card(*row).expires.timestamp() <= now.timestamp():
                    _void(db, affair)

    def decide(self, card_id: int, choice: int | None) -> None:
        """Store the index of the user's choice. None refuses the card."""
        with self._transaction() as db:
            row = db.execute("SELECT affair, state, card FROM cards WHERE id = ?", (card_id,)).fetchone()
            if not row or row[1] != "pending":
                cause = {None: "does not exist", "void": "is void: it expired, or there is news"}
                state = row and row[1]
                raise UsageError(
                    f"Card {card_id!r} {cause.get(state, 'has been decided')}. See harness.cards()."
                )
            options = _card(card_id, row[2]).options
            if choice is not None and (isinstance(choice, bool) or choice not in range(len(options))):
                raise UsageError(f"Card {card_id} has the options 0 to {len(options) - 1}, not {choice!r}.")
            if choice is None:
                db.execute("UPDATE cards SET state = 'refused' WHERE id = ?", (card_id,))
                _set(db, row[0], "dismissed", "The user refused.")
            else:
                db.execute(
                    "UPDATE cards SET state = 'approved', choice = ? WHERE id = ?", (int(choice), card_id)
                )
                names = [(card_id, subtask.name) for subtask in options[int(choice)].in_order()]
                db.executemany("INSERT INTO subtasks (card, name) VALUES (?, ?)", names)
                _set(db, row[0], "executing")

    def approved(self) -> list[tuple[int, str, Option]]:
        """Each card's id, its playbook's name, and the chosen option."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT cards.id, playbook, card, choice FROM cards JOIN affairs ON affair = affairs.id "
                "WHERE cards.state = 'approved' ORDER BY cards.id"
            )
            return [(key, playbook, _card(key, text).options[choice]) for key, playbook, text, choice in rows]

    def progress(self, card_id: int) -> dict[str, Progress]:
        with self._transaction() as db:
            rows = db.execute("SELECT name, state, spent, result FROM subtasks WHERE card = ?", (card_id,))
            return {name: Progress(state, json.loads(spent), result) for name, state, spent, result in rows}

    def record(self, card_id: int, name: str, progress: Progress) -> bool:
        """Store a subtask's progress. Returns False if news has voided the card before any of it began."""
        with self._transaction() as db:
            changed = db.execute(
                "UPDATE subtasks SET state = ?, spent = ?, result = ? WHERE name = ? "
                "AND card = (SELECT id FROM cards WHERE id = ? AND state = 'approved')",
                (progress.state, json.dumps(progress.spent), progress.result, name, card_id),
            )
            return bool(changed.rowcount)

    def finish(self, card_id: int, failure: str) -> None:
        with self._transaction() as db:
            db.execute("UPDATE cards SET state = 'carried out' WHERE id = ?", (card_id,))
            (affair,) = db.execute("SELECT affair FROM cards WHERE id = ?", (card_id,)).fetchone()
            _set(db, affair, "failed" if failure else "done", failure)

    def reopen(self, affair_id: int) -> None:
        with self._transaction() as db:
            row = db.execute("SELECT state FROM affairs WHERE id = ?", (affair_id,)).fetchone()
            if not row or row[0] in ("awaiting", "executing"):
                raise UsageError(
                    f"Affair {affair_id!r} {f'is {row[0]} already' if row else 'does not exist'}."
                )
            _set(db, affair_id, "open")

    def preferences(self) -> dict[str, str]:
        with self._transaction() as db:
            return dict(db.execute("SELECT name, value FROM preferences"))

    def prefer(self, name: str, value: str) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (name, value))

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own, so that any thread or process may decide on a card."""
        with contextlib.closing(sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db


def _join(db: sqlite3.Connection, playbook: str, topic: Topic, state: str) -> int:
    names = playbook, topic.key
    db.execute(
        "INSERT OR IGNORE INTO affairs (playbook, key, entities, state) VALUES (?, ?, '{}', ?)",
        (*names, state),
    )
    key, known = db.execute(
        "SELECT id, entities FROM affairs WHERE playbook = ? AND key = ?", names
    ).fetchone()
    db.execute(
        "UPDATE affairs SET entities = ? WHERE id = ?",
        (json.dumps({**json.loads(known), **topic.entities}), key),
    )
    return int(key)


def _void(db: sqlite3.Connection, affair: int) -> None:
    """Withdraw the affair's cards. Work that has begun goes on."""
    unused = f"affair = ? AND state IN ('pending', 'approved') AND {_IS_UNTOUCHED}"
    if db.execute(f"UPDATE cards SET state = 'void' WHERE {unused}", (affair,)).rowcount:
        _set(db, affair, "open")


def _set(db: sqlite3.Connection, affair: int, state: str, note: str = "") -> None:
    db.execute("UPDATE affairs SET state = ?, note = ? WHERE id = ?", (state, note, affair))


def _card(key: int, text: str) -> Card:
    return replace(_CARD.validate_json(text), id=key)


def _affair(db: sqlite3.Connection, row: Any) -> Affair:
    key, playbook, topic, state, note, entities = row
    events = db.execute("SELECT notification FROM events WHERE affair = ? ORDER BY id", (key,))
    subtasks = db.execute(
        "SELECT name, state FROM subtasks WHERE card = "
        "(SELECT max(id) FROM cards WHERE affair = ? AND state != 'void') ORDER BY rowid",
        (key,),
    )
    notifications = [_NOTIFICATION.validate_json(text) for (text,) in events]
    return Affair(key, playbook, topic, state, note, json.loads(entities), notifications, dict(subtasks))
