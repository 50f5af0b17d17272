"""Models' replies, kept so that no question is paid for twice. The file can be deleted at any time."""

import sqlite3
import threading
from pathlib import Path
from typing import Any

from gui_gym.core.errors import UsageError

_TABLE = "replies_1"  # a later format takes another name, and so starts empty


class Cache:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        try:
            self._database = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise UsageError(f"{path} cannot be opened: {error}.") from None
        self._run(f"CREATE TABLE IF NOT EXISTS {_TABLE} (question TEXT PRIMARY KEY, reply TEXT)")

    def get(self, question: str) -> str | None:
        rows = self._run(f"SELECT reply FROM {_TABLE} WHERE question = ?", question)
        return str(rows[0][0]) if rows else None

    def put(self, question: str, reply: str) -> None:
        self._run(f"INSERT OR REPLACE INTO {_TABLE} VALUES (?, ?)", question, reply)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _run(self, statement: str, *values: str) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise UsageError(
                f"{self._path} cannot be used ({error}). It is only a cache: delete it."
            ) from None
