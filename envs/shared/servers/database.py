"""A SQLite database that a running server holds open: its rows, and putting it back."""

import contextlib
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gui_gym.core.errors import BackendError, UsageError

Row = dict[str, Any]
Table = dict[Any, Row]

MAX_ROWS = 200_000
LOCK_SECONDS = 10

_HEADER = b"SQLite format 3\0"
_DONE = 101  # SQLITE_DONE, which Python names only from 3.11 on
_TABLES = """
SELECT list.name, info.name, info.pk FROM pragma_table_list AS list, pragma_table_info(list.name) AS info
WHERE list.schema = 'main' AND list.type = 'table' AND substr(list.name, 1, 7) != 'sqlite_'
ORDER BY list.name, info.cid
"""


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
    connection.text_factory = lambda data: data.decode(errors="backslashreplace")
    connection.execute("PRAGMA synchronous = OFF")
    return connection


class Database:
    """One SQLite file of a server.

    `saved` keeps what it holds now. `is_ignored` takes a table's name, or "table.column".
    """

    def __init__(self, path: Path, saved: Path, is_ignored: Callable[[str], bool]) -> None:
        self.path, self._saved, self._is_ignored = path, saved, is_ignored
        _copy(path, saved)
        self._reader: sqlite3.Connection | None = None
        self._version: object = None
        self._rows: dict[str, tuple[list[str], dict[Any, tuple[Any, ...]]]] = {}

    def restore(self) -> None:
        """Go back to the saved rows.

        This goes through SQLite and copies no file, so that the server's connections see the change.
        """
        self.close()
        _copy(self._saved, self.path)

    def tables(self) -> dict[str, Table]:
        """Each row by its primary key. A key of several columns is their values, joined by commas."""
        self._reader = self._reader or connect(self.path)
        with self._reader as reader:
            reader.execute("BEGIN")  # all tables as of one moment
            if (version := reader.execute("PRAGMA data_version").fetchone()) != self._version:
                self._read(reader)
                self._version = version
        return {
            table: {key: dict(zip(columns, row, strict=True)) for key, row in rows.items()}
            for table, (columns, rows) in self._rows.items()
        }

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = self._version = None

    def _read(self, reader: sqlite3.Connection) -> None:
        layout: dict[str, dict[str, int]] = {}
        for table, column, place_in_key in reader.execute(_TABLES):
            layout.setdefault(table, {})[column] = place_in_key
        self._rows, room = {}, MAX_ROWS
        for table, places in layout.items():
            if self._is_ignored(table):
                continue
            columns = [column for column in places if not self._is_ignored(f"{table}.{column}")]
            keys = sorted((column for column in places if places[column]), key=places.__getitem__)
            selected = ", ".join([*(map(_quoted, keys) if keys else ["rowid"]), *map(_quoted, columns)])
            rows = reader.execute(f"SELECT {selected} FROM {_quoted(table)} LIMIT ?", (room + 1,)).fetchall()
            if (room := room - len(rows)) < 0:
                raise UsageError(
                    f"With {table!r}, {self.path.name} has over {MAX_ROWS:,} rows, which every step would "
                    "read. Name its large tables in `ignore`."
                )
            width = len(keys) or 1
            self._rows[table] = columns, {_key(row[:width]): row[width:] for row in rows}


def _key(values: tuple[Any, ...]) -> Any:
    if len(values) == 1:
        return values[0]
    texts = (v.decode(errors="backslashreplace") if isinstance(v, bytes) else str(v) for v in values)
    return ",".join(text.replace("\\", "\\\\").replace(",", "\\,") for text in texts)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _copy(source: Path, target: Path) -> None:
    deadline = time.monotonic() + LOCK_SECONDS

    def give_up_in_time(status: int, remaining: int, total: int) -> None:
        if status and status != _DONE and time.monotonic() > deadline:
            raise BackendError(f"The server has kept {target.name} locked for {LOCK_SECONDS} s.")

    with contextlib.closing(connect(source)) as original, contextlib.closing(connect(target)) as copy:
        original.backup(copy, progress=give_up_in_time, sleep=0.01)
