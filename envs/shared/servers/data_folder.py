"""A server's own copy of its data, which a reset puts back as it was once the server was ready."""

import contextlib
import logging
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from gui_gym.core.errors import UsageError
from gui_gym.envs.shared.servers.database import Database, Table, is_database

MAX_FILES = 100_000
MAX_BYTES = 4 << 30

_BACKDATE_SECONDS = 60
_BESIDE_A_DATABASE = ("", "-wal", "-shm", "-journal")


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


class DataFolder:
    """A server's own copy of its data.

    `path` is the copy, in `home`. `keep` has patterns for what a reset leaves alone. `now` is always the
    server's time.
    """

    def __init__(
        self, source: Path | None, home: Path, keep: Sequence[str], ignore: Sequence[str], now: float
    ) -> None:
        self.path, self._saved = home / "data", home / "saved"
        self._keep, self._ignore = keep, ignore
        self.databases: dict[str, Database] = {}
        self._names: list[str] = []  # of each saved file, link and folder
        self._originals: dict[Path, tuple[int, ...]] = {}  # the stamps of the source's databases
        self._stamps: dict[str, tuple[int, ...]] = {}  # of the files that are still as saved
        if source is None:
            self.path.mkdir()
        else:
            _check_source(source)
            # Links are followed, so that the server cannot write through one into the original.
            shutil.copytree(source, self.path, ignore_dangling_symlinks=True)
            for name, entry in self._entries():
                if not entry.is_dir():
                    _backdate(entry.path, now)
                    if is_database(Path(entry.path)):
                        self._originals |= {
                            path: _stamp(path) for path in (source / name, source / f"{name}-wal")
                        }

    def save(self) -> None:
        self._saved.mkdir()
        for name, entry in list(self._entries()):
            path, saved = self.path / name, self._saved / name
            if entry.is_dir(follow_symlinks=False):
                saved.mkdir()
            elif not entry.is_symlink() and path.exists() and is_database(path):
                self.databases[name] = Database(path, saved, lambda part: matches(part, self._ignore))
        for name, entry in self._entries():
            self._names.append(name)
            if not entry.is_dir(follow_symlinks=False):
                shutil.copy2(entry.path, self._saved / name, follow_symlinks=False)
                self._stamps[name] = _stamp(entry.path)

    def restore(self, now: float) -> None:
        """Go back to the saved data. Only what has changed is copied."""
        for name, entry in reversed(list(self._entries())):
            if not entry.is_dir(follow_symlinks=False):
                if self._stamps.get(name) != _stamp(entry.path):
                    Path(entry.path).unlink(missing_ok=True)
            elif not (self._saved / name).is_dir():
                with contextlib.suppress(OSError):  # it may hold something that is kept
                    Path(entry.path).rmdir()
        for name in self._names:
            path = self.path / name
            if name not in self._stamps:
                path.mkdir(exist_ok=True)
                continue
            if not os.path.lexists(path):
                shutil.copy2(self._saved / name, path, follow_symlinks=False)
            _backdate(path, now)
            self._stamps[name] = _stamp(path)
        for database in self.databases.values():
            database.restore()

    def warn_of_changed_original(self) -> None:
        """Only a warning, since another program may have written to it."""
        if changed := [path for path, stamp in self._originals.items() if _stamp(path) != stamp]:
            self._originals = {}
            logging.getLogger("gui_gym").warning(
                "%s has changed while its copy was being served. If the server writes there, tasks see none "
                "of its changes and no reset undoes them: point it at {data}, in `command` or `variables`.",
                changed[0],
            )

    def tables(self) -> dict[str, Table]:
        """Where two databases have a table of one name, each is called "STEM/name", after its file."""
        found = [
            (Path(name).stem, table, rows)
            for name, database in self.databases.items()
            if not matches(name, self._ignore)
            for table, rows in database.tables().items()
        ]
        counts = Counter(table for _, table, _ in found)
        return {table if counts[table] == 1 else f"{stem}/{table}": rows for stem, table, rows in found}

    def texts(self, patterns: Sequence[str]) -> dict[str, str]:
        found = {}
        for name, entry in self._entries():
            if entry.is_file(follow_symlinks=False) and matches(name, patterns):
                with contextlib.suppress(FileNotFoundError):
                    found[name] = Path(entry.path).read_bytes().decode(errors="backslashreplace")
        return found

    def close(self) -> None:
        for database in self.databases.values():
            database.close()

    def _entries(self, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
        """Files, links and folders, each folder before what it holds. Databases and sockets are left out."""
        left_out = {name + ending for name in self.databases for ending in _BESIDE_A_DATABASE}
        for entry in sorted(os.scandir(self.path / prefix), key=lambda entry: entry.name):
            name = prefix + entry.name
            if name in left_out or matches(name, self._keep):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield name, entry
                yield from self._entries(f"{name}/")
            elif entry.is_symlink() or entry.is_file():
                yield name, entry


def _backdate(path: str | Path, now: float) -> None:
    """To the server, no file may seem to come from the future.

    The date is early enough for later resets too, since a development server reloads when one changes.
    """
    if os.lstat(path).st_mtime > now:
        os.utime(path, (now - _BACKDATE_SECONDS, now - _BACKDATE_SECONDS), follow_symlinks=False)


def _stamp(path: str | Path) -> tuple[int, ...]:
    try:
        facts = os.lstat(path)
    except FileNotFoundError:
        return ()
    return facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns


def _check_source(source: Path) -> None:
    if not source.is_dir():
        raise UsageError(f"data is the folder that holds the app's data, and {source} is no folder.")
    count = size = 0
    for folder, _, names in os.walk(source, followlinks=True):
        count += len(names) + 1
        size += sum(path.stat().st_size for name in names if (path := Path(folder, name)).exists())
        if count > MAX_FILES or size > MAX_BYTES:
            raise UsageError(
                f"{source} holds over {MAX_FILES:,} files or {MAX_BYTES >> 30} GB, and each env copies it. "
                "Leave in it only what the app changes."
            )
