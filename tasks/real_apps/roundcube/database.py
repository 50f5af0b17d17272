"""The account in Roundcube's database: contacts, identities and preferences."""

import html
import re
import sqlite3
from collections.abc import Mapping
from typing import Any

from gui_gym.tasks.real_apps.roundcube.content import OWNER, World
from gui_gym.tasks.real_apps.roundcube.state import Contact, Group, Identity

Tables = Mapping[str, Mapping[Any, Mapping[str, Any]]]

# What the state leaves out: sessions, caches, times of editing, and addresses that sending collects.
IGNORED = ("session", "cache*", "system", "collected_addresses", "*.changed", "*.created", "*.words")

# As PHP's `serialize` writes them: newest mail first, and replies above the quote.
_PREFERENCES = 'a:3:{s:8:"timezone";s:3:"UTC";s:16:"message_sort_col";s:4:"date";s:10:"reply_mode";i:1;}'
_WAYS_OF_LOOKING = re.compile(
    r"message_sort_\w+|message_threading|autoexpand_threads|list_cols|layout|\w+_pagesize|\w*search_mods"
    r"|collapsed_\w+|client_hash|namespace_fixed|lock_special_folders"
)
# What a page of settings saves for these, though nothing on it was changed.
_SAME_AS_DEFAULT = {("logout_purge", "never"), ("collected_senders", "2")}
_TOKEN = re.compile(rb's:(\d+):"|[bid]:([^;]*);|N;|(a):\d+:\{|(\})')
_CHANGED = "2025-11-03 10:00:00"


def write(db: sqlite3.Connection, world: World) -> None:
    db.execute(
        "INSERT INTO users (user_id, username, mail_host, created, language, preferences)"
        " VALUES (1, ?, '127.0.0.1', ?, 'en_US', ?)",
        (OWNER.email, _CHANGED, _PREFERENCES),
    )
    db.executemany(
        "INSERT INTO identities (user_id, changed, standard, name, organization, email, signature)"
        " VALUES (1, ?, ?, ?, ?, ?, ?)",
        [(_CHANGED, i.is_default, i.name, i.organization, i.email, i.signature) for i in world.identities],
    )
    db.executemany(
        "INSERT INTO contactgroups (user_id, changed, name) VALUES (1, ?, ?)",
        [(_CHANGED, name) for name in world.groups],
    )
    for key, card in enumerate(world.contacts, 1):
        words = " ".join(["", card.name, *card.emails, *card.phones, card.organization, card.job_title])
        db.execute(
            "INSERT INTO contacts"
            " (contact_id, user_id, changed, name, email, firstname, surname, vcard, words)"
            " VALUES (?, 1, ?, ?, ?, ?, ?, ?, ?)",
            (
                key,
                _CHANGED,
                card.name,
                *card.emails,
                card.first_name,
                card.surname,
                vcard(card),
                words.lower(),
            ),
        )
        db.executemany(
            "INSERT INTO contactgroupmembers VALUES (?, ?, ?)",
            [(group, key, _CHANGED) for group in card.groups],
        )
    db.executemany(
        "INSERT INTO responses (user_id, changed, name, data) VALUES (1, ?, ?, ?)",
        [(_CHANGED, *response) for response in world.responses],
    )


def vcard(card: Contact) -> str:
    """Of a contact with one address and one number."""
    lines = (
        *("BEGIN:VCARD", "VERSION:3.0", f"N:{card.surname};{card.first_name};;;", f"FN:{card.name}"),
        f"EMAIL;TYPE=INTERNET;TYPE={card.labels[0]}:{card.emails[0]}",
        f"TEL;TYPE={card.labels[1]}:{card.phones[0]}",
        *(f"{name}:{text}" for name, text in (("ORG", card.organization), ("TITLE", card.job_title)) if text),
        "END:VCARD",
    )
    return "\r\n".join(lines)


def live(tables: Tables, table: str) -> dict[int, dict[str, Any]]:
    """Roundcube only marks a row as deleted."""
    return {key: dict(row) for key, row in tables[table].items() if not row.get("del")}


def groups(tables: Tables) -> dict[int, Group]:
    return {key: Group(row["name"]) for key, row in live(tables, "contactgroups").items()}


def contacts(tables: Tables) -> dict[int, Contact]:
    known, groups_of = groups(tables), dict[int, list[int]]()
    for row in tables["contactgroupmembers"].values():
        if row["contactgroup_id"] in known:
            groups_of.setdefault(row["contact_id"], []).append(row["contactgroup_id"])
    return {
        key: contact(row["vcard"], tuple(sorted(groups_of.get(key, ()))))
        for key, row in live(tables, "contacts").items()
    }


def contact(card: str, member_of: tuple[int, ...] = ()) -> Contact:
    found: dict[str, list[str]] = {}
    labels = []
    for line in re.sub(r"\r?\n[ \t]", "", card).splitlines():
        head, _, text = line.partition(":")
        if text.strip("; "):
            found.setdefault(name := head.partition(";")[0].upper(), []).append(text)
            labels += [head.rpartition("=")[2].upper()] * (name in ("EMAIL", "TEL"))

    def take(name: str) -> tuple[str, ...]:
        return tuple(re.sub(r"\\(.)", r"\1", text).strip() for text in found.pop(name, ()))

    surname, first_name, *more_names = [*";".join(take("N")).split(";"), ""]
    found["N"] = [name for name in more_names if name]
    for frame in ("BEGIN", "VERSION", "END"):
        take(frame)
    return Contact(
        name=" ".join(take("FN")),
        first_name=first_name,
        surname=surname,
        emails=take("EMAIL"),
        phones=take("TEL"),
        labels=tuple(labels),
        organization=" ".join(take("ORG")),
        job_title=" ".join(take("TITLE")),
        other=tuple(sorted(f"{name}:{text}" for name, texts in found.items() for text in texts)),
        groups=member_of,
    )


def identities(tables: Tables) -> dict[int, Identity]:
    found = {}
    for key, row in live(tables, "identities").items():
        signature = row["signature"].replace("\r\n", "\n")
        found[key] = Identity(
            name=row["name"],
            email=row["email"],
            organization=row["organization"] or "",
            signature=(
                html.unescape(re.sub(r"<[^<>]*>", "", signature)) if row["html_signature"] else signature
            ).strip(),
            reply_to=row["reply-to"],
            bcc=row["bcc"],
            is_html=bool(row["html_signature"]),
            is_default=bool(row["standard"]),
        )
    return found


def preferences(tables: Tables, defaults: Mapping[str, object]) -> dict[str, str]:
    """Each as text, where "" is off, 0 or nothing. A setting that was changed back is as if never set."""
    user = tables["users"][1]
    stored = {"language": user["language"], **scalars(user["preferences"] or "")}
    return {
        name: _as_text(value)
        for name, value in stored.items()
        if _as_text(value) != _as_text(defaults.get(name))
        and (name, value) not in _SAME_AS_DEFAULT
        and not _WAYS_OF_LOOKING.fullmatch(name)
    }


def scalars(serialized: str) -> dict[str, str]:
    """The items of an array that PHP serialized. An inner array stays as it is written."""
    data, items, depth, position, inner_start = serialized.encode(), list[bytes](), 0, 0, 0
    while token := _TOKEN.match(data, position):
        length, value, opens, closes = token.groups()
        position = token.end()
        if length:
            value, position = data[position : position + int(length)], position + int(length) + len('";')
        if opens and (depth := depth + 1) == 2:
            inner_start = token.start()
        elif closes and (depth := depth - 1) == 1:
            items.append(data[inner_start:position])
        elif depth == 1 and not (opens or closes):
            items.append(value or b"")
    texts = [item.decode(errors="replace") for item in items]
    return dict(zip(texts[::2], texts[1::2], strict=False))


def _as_text(value: object) -> str:
    return "" if value in (None, False, "0") else "1" if value is True else str(value)
