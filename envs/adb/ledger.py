"""What all processes of a user know about a device: who holds it, what is wrong, and what is to be undone.

A lease is a set of file locks, so it ends with its process.
"""

import contextlib
import hashlib
import os
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, ValidationError

from gui_gym.core.errors import SetupError
from gui_gym.core.frames import write_atomically

FOLDER_SETTING = "GUI_GYM_DEVICE_STATE"
MAX_FAILURES = 3  # episodes in a row, before a part is set aside
FIRST_PAUSE, LONGEST_PAUSE = 30, 600  # seconds until it is probed again

_RECORD = "device.json"


class Trouble(BaseModel):
    """`pause` is 0 until the part is set aside."""

    error: str = ""
    failures: int = 0
    since: float
    pause: float = 0
    probe_at: float = 0

    @property
    def is_resting(self) -> bool:
        return time.time() < self.probe_at


class Changes(BaseModel):
    """`identity` tells the device from the next emulator to get its serial.

    `files` are the digests of what we wrote in our folder, or None if we did not make it.
    """

    identity: str
    settings: dict[str, str] = {}
    commands: list[list[str]] = []
    files: list[str] | None = None


class Record(BaseModel):
    """`holders` and `changes` are by the lease's first claim, and `troubles` by part."""

    version: Literal[1] = 1
    serial: str
    holders: dict[str, str] = {}
    troubles: dict[str, Trouble] = {}
    changes: dict[str, Changes] = {}


def state_folder() -> Path:
    usual = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "gui-gym/devices"
    return Path(os.environ.get(FOLDER_SETTING) or usual)


def known_serials() -> list[str]:
    """Those of which there is something to say."""
    records = map(_load, state_folder().glob(f"*/{_RECORD}"))
    return sorted(record.serial for record in records if record.holders or record.troubles or record.changes)


class Ledger:
    def __init__(self, serial: str) -> None:
        self.serial, self._folder = serial, state_folder() / _file_name(serial)

    def read(self) -> Record:
        path = self._folder / _RECORD
        return _load(path) if path.exists() else Record(serial=self.serial)

    def current(self) -> Record:
        """Without the leases whose processes have ended."""
        with self.edit() as record:
            return record

    @contextlib.contextmanager
    def edit(self) -> Iterator[Record]:
        """One process at a time. Claims are taken and tested only in here, where nobody else tests them."""
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(self._folder / "edit.lock"):
            record = self.read()
            before = record.model_copy(deep=True)
            record.holders = {slot: who for slot, who in record.holders.items() if self._is_held(slot)}
            yield record
            if record != before:
                write_atomically(self._folder / _RECORD, record.model_dump_json(indent=1).encode())

    def take(self, claims: Iterable[str]) -> list[BaseFileLock] | None:
        """All of them, or none."""
        locks: list[BaseFileLock] = []
        for claim in claims:
            lock = FileLock(self._folder / f"{_file_name(claim)}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                release(locks)
                return None
            locks.append(lock)
        return locks

    def note_fault(self, part: str, error: str, is_certain: bool) -> None:
        """A failed probe is certain. One failed episode may be chance."""
        with self.edit() as record:
            trouble = record.troubles.setdefault(part, Trouble(since=time.time()))
            trouble.error, trouble.failures = error, trouble.failures + 1
            if (is_certain or trouble.pause or trouble.failures >= MAX_FAILURES) and not trouble.is_resting:
                trouble.pause = min(trouble.pause * 2 or FIRST_PAUSE, LONGEST_PAUSE)
                trouble.probe_at = time.time() + trouble.pause

    def note_health(self, parts: Iterable[str]) -> None:
        with self.edit() as record:
            for part in parts:
                record.troubles.pop(part, None)

    def forget(self) -> None:
        with self.edit() as record:
            if record.holders:
                raise SetupError(f"{self.serial} is leased by {', '.join(record.holders.values())}.")
            record.troubles, record.changes = {}, {}

    def _is_held(self, claim: str) -> bool:
        release((locks := self.take([claim])) or [])
        return locks is None


def release(locks: list[BaseFileLock]) -> None:
    while locks:
        locks.pop().release()


def _load(path: Path) -> Record:
    try:
        return Record.model_validate_json(path.read_bytes())
    except ValidationError:
        raise SetupError(f"{path} is damaged, or from a newer gui-gym. Upgrade, or delete it.") from None


def _file_name(text: str) -> str:
    slug = re.sub(r"[^0-9A-Za-z]+", "-", text)[:60]
    return f"{slug}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
