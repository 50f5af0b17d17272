"""What a program keeps for itself in the home, such as bookmarks or mail, as a part of the state."""

import contextlib
import os
import sqlite3
import stat
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

UNREADABLE = "unreadable"
MAX_FILE = 8 << 20
MAX_TOTAL = 32 << 20
MAX_ENTRIES = 500
MAX_ROWS = 5000
_QUERY_SECONDS = 5  # of the processor's time, since a table may be a view that never ends


class ProfileFiles:
    """Files under the home, for one reading. What is missing is empty. A link or too much data raises."""

    def __init__(self, home: int) -> None:
        self._home, self._room, self._entries = home, MAX_TOTAL, MAX_ENTRIES

    def data(self, path: str) -> bytes:
        with contextlib.suppress(FileNotFoundError), self._opened(path, stat.S_IRUSR) as descriptor:
            facts = os.fstat(descriptor)
            if not stat.S_ISREG(facts.st_mode) or facts.st_size > min(MAX_FILE, self._room):
                raise ValueError(f"{path} is no plain file, or is too large.")
            self._room -= facts.st_size
            return os.pread(descriptor, facts.st_size, 0)
        return b""

    def names(self, path: str) -> list[str]:
        found = []
        with (
            contextlib.suppress(FileNotFoundError),
            self._opened(path, stat.S_IRUSR | stat.S_IXUSR) as descriptor,
            os.scandir(descriptor) as entries,
        ):
            for entry in entries:
                found.append(entry.name)
                self._entries -= 1
                if self._entries < 0:
                    raise ValueError(f"{path} has too many entries.")
        return sorted(found)

    def rows(self, path: str, *queries: str) -> list[list[tuple[Any, ...]]]:
        """The answer to each query, from a copy of an SQLite database that its program may hold open."""
        if not (data := self.data(path)):
            return [[] for _ in queries]
        with tempfile.TemporaryDirectory(prefix="gui-gym-") as folder:
            Path(folder, "copy").write_bytes(data)
            Path(folder, "copy-wal").write_bytes(self.data(f"{path}-wal"))
            with contextlib.closing(sqlite3.connect(Path(folder, "copy"))) as database:
                deadline = time.thread_time() + _QUERY_SECONDS
                database.set_progress_handler(lambda: time.thread_time() > deadline, 1000)
                database.set_authorizer(_only_plain_tables)
                answers = [database.execute(query).fetchmany(MAX_ROWS + 1) for query in queries]
        if any(len(rows) > MAX_ROWS for rows in answers):
            raise ValueError(f"{path} has too many rows.")
        return answers

    @contextlib.contextmanager
    def _opened(self, path: str, needed: int) -> Iterator[int]:
        """Root could read what its owner cannot, and a verdict must not depend on who runs the env."""
        parts, descriptor = PurePosixPath(path).parts, self._home
        with contextlib.ExitStack() as opened:
            for depth, name in enumerate(parts, 1):
                descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=descriptor)
                opened.callback(os.close, descriptor)
                bits = needed if depth == len(parts) else stat.S_IRUSR | stat.S_IXUSR
                if name == ".." or os.fstat(descriptor).st_mode & bits != bits:
                    raise PermissionError(path)
            yield descriptor


@dataclass(frozen=True)
class Profile:
    """`model()` is a new user's. `write` turns a model into files for the home, and `read` turns them back.

    `harmless` has patterns for the changes to it that no task forbids. `since(now, start)` gives a record
    that was deleted and made anew its old key.
    """

    model: Callable[[], Any]
    write: Callable[[Any], Mapping[str, bytes]]
    read: Callable[[ProfileFiles], Any]
    since: Callable[[Any, Any], Any]
    harmless: Sequence[str] = ()

    def found_in(self, home: int, start: Any = None) -> Any:
        try:
            now = self.read(ProfileFiles(home))
        except Exception:  # whatever a library raises over a broken file, the file is the policy's doing
            return UNREADABLE
        return self.since(now, start) if isinstance(start, type(now)) else now


def old_keys(now: Mapping[str, Any], start: Mapping[str, Any], name: Callable[[Any], str]) -> dict[str, str]:
    """For each new record, the key of one that is gone and had the same `name`."""
    gone = {name(record): key for key, record in start.items() if key not in now}
    return {key: gone.pop(name(each)) for key, each in now.items() if key not in start and name(each) in gone}


def _only_plain_tables(action: int, *details: str | None) -> int:
    """A view or a function could compute anything, at any size."""
    is_direct = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ) and details[-1] is None
    return sqlite3.SQLITE_OK if is_direct else sqlite3.SQLITE_DENY
