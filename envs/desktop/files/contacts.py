"""Thunderbird's address books: SQLite files, with a vCard for each contact."""

import contextlib
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gui_gym.envs.desktop.files.profiles import ProfileFiles

PERSONAL = "abook"

_SCHEMA = """
PRAGMA user_version = 4;
CREATE TABLE properties (card TEXT, name TEXT, value TEXT);
CREATE TABLE lists (uid TEXT PRIMARY KEY, name TEXT, nickName TEXT, description TEXT);
CREATE TABLE list_cards (list TEXT, card TEXT, PRIMARY KEY(list, card));
"""
_BOOK = re.compile(r"(abook(?:-\d+)?|history)\.sqlite")
_WITH_A_FIELD = ("BEGIN", "END", "VERSION", "UID", "FN", "N", "EMAIL", "TEL")


@dataclass(frozen=True)
class Contact:
    """`name` is the one on display, and `full_name` its parts. `details` has the rest, such as "TITLE"."""

    name: str
    emails: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    details: Mapping[str, str] = field(default_factory=dict)
    full_name: str = ""
    book: str = PERSONAL


@dataclass(frozen=True)
class MailingList:
    """`members` are contacts' keys."""

    name: str
    members: tuple[str, ...] = ()
    description: str = ""


def packed(contacts: Mapping[str, Contact], lists: Mapping[str, MailingList]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="gui-gym-") as folder:
        with contextlib.closing(sqlite3.connect(Path(folder, "book"))) as book, book:
            book.executescript(f"PRAGMA synchronous = OFF; {_SCHEMA}")
            for key, contact in contacts.items():
                # Searches and the list read these copies, and not the vCard.
                fields = {"DisplayName": contact.name, "PrimaryEmail": "".join(contact.emails[:1])}
                rows = [(key, *pair) for pair in {**fields, "_vCard": _card(key, contact)}.items()]
                book.executemany("INSERT INTO properties VALUES (?, ?, ?)", rows)
            for key, each in lists.items():
                book.execute("INSERT INTO lists VALUES (?, ?, '', ?)", (key, each.name, each.description))
                book.executemany(
                    "INSERT INTO list_cards VALUES (?, ?)", [(key, card) for card in each.members]
                )
        return Path(folder, "book").read_bytes()


def unpacked(files: ProfileFiles, folder: str) -> tuple[dict[str, Contact], dict[str, MailingList]]:
    contacts, lists = {}, {}
    for book in filter(None, map(_BOOK.fullmatch, files.names(folder))):
        cards, named, members = files.rows(
            f"{folder}/{book[0]}",
            "SELECT card, value FROM properties WHERE name = '_vCard'",
            "SELECT uid, name, nickName, description FROM lists",
            "SELECT list, card FROM list_cards",
        )
        for key, card in cards:
            contacts[f"{key} in {book[1]}" if key in contacts else str(key)] = _contact(card, book[1])
        for key, name, *notes in named:
            inside = sorted(str(card) for owner, card in members if owner == key)
            lists[str(key)] = MailingList(str(name), tuple(inside), " ".join(filter(None, notes)))
    return contacts, lists


def _card(key: str, contact: Contact) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\,;]", r"\\\g<0>", text).replace("\n", r"\n")

    first, _, last = map(escaped, (contact.full_name or contact.name).rpartition(" "))
    fields = [
        *(("UID", key), ("FN", contact.name), *contact.details.items()),
        *(("EMAIL", address) for address in contact.emails),
        *(("TEL;VALUE=TEXT", number) for number in contact.phones),
    ]
    lines = [f"N:{last};{first};;;", *(f"{name}:{escaped(value)}" for name, value in fields)]
    return "\r\n".join(["BEGIN:VCARD", "VERSION:4.0", *lines, "END:VCARD", ""])


def _contact(card: str, book: str) -> Contact:
    fields: dict[str, list[list[str]]] = {}
    for name, parts in _fields(card):
        fields.setdefault(name, []).append(parts)
    texts = {name: [" ".join(filter(None, parts)) for parts in values] for name, values in fields.items()}
    last, first, middle, before, after = [*fields.get("N", [[]])[0], *[""] * 5][:5]
    return Contact(
        " ".join(texts.get("FN", ())),
        tuple(address.lower() for address in texts.get("EMAIL", ())),
        tuple(texts.get("TEL", ())),
        {name: "\n".join(values) for name, values in texts.items() if name not in _WITH_A_FIELD},
        " ".join(filter(None, (before, first, middle, last, after))),
        book,
    )


def _fields(card: str) -> Iterator[tuple[str, list[str]]]:
    """Each that is not empty, with the parts of its value. Labels such as "work" are left out."""
    for line in re.sub(r"\r?\n[ \t]", "", card).splitlines():
        head, _, value = line.partition(":")
        parts = [
            re.sub(r"\\(.)", lambda sign: "\n" if sign[1] in "nN" else sign[1], part).strip()
            for part in re.findall(r"((?:\\.|[^\\;])*)(?:;|\\?$)", value)
        ]
        if any(parts):
            yield head.partition(";")[0].upper(), parts
