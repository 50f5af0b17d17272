"""The account's mail on disk: Dovecot's Maildir, and the outbox that holds what was sent."""

import calendar
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gui_gym.tasks.real_apps.roundcube.messages import from_bytes, to_bytes
from gui_gym.tasks.real_apps.roundcube.state import Folder, Letter, Mail

Filed = TypeVar("Filed", Letter, Mail)

_TRIES = 5


class Maildir:
    """No file in it is ever rewritten, so each is parsed once at most."""

    def __init__(self, data: Path) -> None:
        self._root, self._outbox = data / "Maildir", data / "outbox"
        self._seeded: dict[str, Mail] = {}
        self._letters: dict[str, Letter] = {}  # by a file's name without its flags
        self._mails: dict[tuple[str, str], Mail] = {}  # by a folder and a file's whole name

    def write(self, folders: Sequence[str], mails: Sequence[Mail]) -> None:
        """In place of all that was there."""
        shutil.rmtree(self._root, ignore_errors=True)
        for folder in folders:
            for part in ("", "cur", "new", "tmp"):
                (self._path(folder) / part).mkdir()
        (self._root / "subscriptions").write_text("".join(f"{folder}\n" for folder in folders))
        self._seeded = {mail.id: mail for mail in mails if mail.folder != "Drafts"}
        self._letters, self._mails = {}, {}
        for mail in mails:
            arrival = calendar.timegm(mail.date.timetuple())
            flags = "D" * (mail.folder == "Drafts") + "F" * mail.flagged + "S" * mail.seen
            stem = f"{arrival}.{mail.id}"
            with (self._path(mail.folder) / f"cur/{stem}:2,{flags}").open("wb", buffering=0) as file:
                file.write(to_bytes(mail))
                os.utime(file.fileno(), (arrival, arrival))
            self._letters[stem] = self._mails[mail.folder, f"{stem}:2,{flags}"] = mail

    def remove(self, key: str) -> None:
        (file,) = self._root.glob(f"**/cur/*.{key}:2,*")
        file.unlink()

    def folders(self) -> dict[str, Folder]:
        listed = (self._root / "subscriptions").read_text(errors="replace").replace("\t", ".").splitlines()
        return {name: Folder(name in listed) for name in self._folder_names()}

    def sent(self) -> dict[int, Letter]:
        numbers = sorted(int(file.stem) for file in self._outbox.glob("*.eml"))
        return {number: self._letter(self._outbox / f"{number}.eml") for number in numbers}

    def mails_and_drafts(self, sent: Mapping[int, Letter]) -> tuple[dict[str, Mail], dict[str, Letter]]:
        """Own writing is left out once it is sent or in Trash. So is a spare copy that was thrown away."""
        mails: dict[str, Mail] = {}
        drafts: dict[str, Letter] = {}
        sent_ids = {letter.id for letter in sent.values()}
        for mail in sorted(self._all(), key=self._rank):
            if seeded := self._seeded.get(mail.id):
                if mail.id not in mails or mail.folder != "Trash" or seeded.folder == "Trash":
                    _add(mails, mail)
            elif mail.folder == "Drafts":
                _add(drafts, _as_letter(mail))
            elif mail.id not in sent_ids and mail.folder != "Trash":
                _add(mails, mail)
        return mails, drafts

    def _rank(self, mail: Mail) -> tuple[bool, bool, str]:
        """Of several copies, the first keeps the id."""
        return mail.folder == "Trash", mail.folder != self._seeded.get(mail.id, mail).folder, mail.folder

    def _all(self) -> list[Mail]:
        for _ in range(_TRIES - 1):
            try:
                return list(self._scan())
            except FileNotFoundError:  # Dovecot renamed it meanwhile
                continue
        return list(self._scan())

    def _scan(self) -> Iterator[Mail]:
        for folder in self._folder_names():
            for part in ("new", "cur"):
                for name in _names(place := self._path(folder) / part):
                    if (folder, name) not in self._mails:
                        flags = name.partition(":2,")[2]
                        marks = {"seen": "S" in flags, "flagged": "F" in flags, "deleted": "T" in flags}
                        fields: dict[str, Any] = vars(self._letter(place / name)) | marks | {"folder": folder}
                        self._mails[folder, name] = Mail(**fields)
                    yield self._mails[folder, name]

    def _letter(self, path: Path) -> Letter:
        if (stem := path.name.partition(":")[0]) not in self._letters:
            self._letters[stem] = from_bytes(path.read_bytes())
        return self._letters[stem]

    def _folder_names(self) -> list[str]:
        # A folder that is being deleted has a name with two dots.
        names = (name[1:] for name in _names(self._root) if name[0] == "." and name[1] != ".")
        return ["INBOX", *sorted(names)]

    def _path(self, folder: str) -> Path:
        return self._root if folder == "INBOX" else self._root / f".{folder}"


def _names(folder: Path) -> list[str]:
    return [entry.name for entry in os.scandir(folder)]


def _as_letter(mail: Mail) -> Letter:
    return Letter(**{name: getattr(mail, name) for name in Letter.__dataclass_fields__})


def _add(filed: dict[str, Filed], mail: Filed) -> None:
    key, copies = mail.id, 1
    while key in filed:
        key = f"{mail.id}-{(copies := copies + 1)}"
    filed[key] = mail if key == mail.id else replace(mail, id=key)
