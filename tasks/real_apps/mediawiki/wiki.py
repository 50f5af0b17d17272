"""A wiki's pages with their histories, and how MediaWiki 1.39 stores them."""

import datetime
import hashlib
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

NAMESPACES = {
    **{0: "", 1: "Talk", 2: "User", 3: "User talk", 4: "Isles Wiki", 8: "MediaWiki"},
    **{10: "Template", 14: "Category"},
}
CATEGORY = re.compile(r"\[\[\s*category\s*:\s*([^\]|]+?)\s*(?:\|[^\]]*)?\]\]", re.IGNORECASE)

_LINK = re.compile(r"\[\[(?!Category:):?([^\]|#{]+)")
_TEMPLATE = re.compile(r"(?<!\{)\{\{([A-Z][^|}\n]*)")


@dataclass(frozen=True)
class Edit:
    author: str
    time: datetime.datetime
    summary: str
    text: str


@dataclass
class Wiki:
    """`pages` has each title's edits, oldest first. `deletions` has who deleted a page, when and why."""

    users: list[str]
    administrators: list[str]
    pages: dict[str, list[Edit]] = field(default_factory=dict)
    deletions: dict[str, Edit] = field(default_factory=dict)
    watched: list[str] = field(default_factory=list)


def title_of(namespace: int, name: str) -> str:
    prefix = NAMESPACES.get(namespace, str(namespace))
    return f"{prefix}{':' * bool(prefix)}{name.replace('_', ' ')}"


def place_of(title: str) -> tuple[int, str]:
    prefix, _, name = title.partition(":")
    number = next((number for number, known in NAMESPACES.items() if name and known == prefix), 0)
    return number, (name if number else title).replace(" ", "_")


class Writer:
    """It fills the tables as saving each edit would, but far faster. The first user is ours."""

    def __init__(self, db: sqlite3.Connection, wiki: Wiki) -> None:
        self._db, self._wiki = db, wiki
        self._actors = {name: number for number, name in enumerate(wiki.users, 1)}
        self._pages = {title: number for number, title in enumerate(wiki.pages, 1)}
        self._latest: dict[str, tuple[int, int]] = {}  # each page's last revision so far, and its length
        self._templates: dict[str, int] = {}

    def write(self) -> None:
        wiki = self._wiki
        edits = sorted(
            ((e, t) for t, each in wiki.pages.items() for e in each), key=lambda pair: pair[0].time
        )
        counts, joined = Counter(edit.author for edit, _ in edits), {e.author: e.time for e, _ in edits[::-1]}
        for name, number in self._actors.items():
            when = _stamp(joined.get(name, edits[0][0].time))
            account = {"password": "", "newpassword": "", "email": "", "touched": when, "registration": when}
            self._add("user", "user", id=number, name=name, editcount=counts[name], **account)
            self._add("actor", "actor", id=number, user=number, name=name)
        for name in wiki.administrators:
            self._add("user_groups", "ug", user=self._actors[name], group="sysop")
        for number, (edit, title) in enumerate(edits, 1):
            self._revision(number, title, edit)
        shown = {title: each[-1] for title, each in wiki.pages.items() if title not in wiki.deletions}
        for title, edit in shown.items():
            self._page(title, edit)
        for title, deletion in wiki.deletions.items():
            self._log("delete", title, deletion, self._comment(deletion.summary))
        members = Counter(name for edit in shown.values() for name in _categories(edit.text))
        for name, count in members.items():
            self._add("category", "cat", title=name, pages=count)
        for namespace, name in map(place_of, wiki.watched):
            for either in (namespace, namespace + 1):  # a page is watched with its talk page
                self._add("watchlist", "wl", user=1, namespace=either, title=name)
        totals = {"total_edits": len(edits), "total_pages": len(shown), "users": len(wiki.users), "images": 0}
        articles = sum(":" not in title for title in shown)
        self._add("site_stats", "ss", row_id=1, good_articles=articles, active_users=len(counts), **totals)

    def _revision(self, number: int, title: str, edit: Edit) -> None:
        (namespace, name), page, data = place_of(title), self._pages[title], edit.text.encode()
        parent, old_length = self._latest.get(title, (0, 0))
        self._latest[title] = number, len(data)
        digest = np.base_repr(int(hashlib.sha1(data).hexdigest(), 16), 36).lower().zfill(31)
        comment = self._comment(edit.summary)
        self._add("text", "old", id=number, text=edit.text, flags="utf-8")
        self._add(
            "content", "content", id=number, size=len(data), sha1=digest, model=1, address=f"tt:{number}"
        )
        self._add("slots", "slot", revision_id=number, role_id=1, content_id=number, origin=number)
        made = {"actor": self._actors[edit.author], "timestamp": _stamp(edit.time)}
        facts = {**made, "len": len(data), "parent_id": parent, "sha1": digest}
        place = {"namespace": namespace, "title": name, "comment_id": comment}
        if not parent:
            self._log("create", title, edit, comment)
        if title in self._wiki.deletions:
            self._add("archive", "ar", rev_id=number, page_id=page, **place, **facts)
            return
        self._add("revision", "rev", id=number, page=page, **facts)
        self._add("revision_comment_temp", "revcomment", rev=number, comment_id=comment)
        change = {"cur_id": page, "this_oldid": number, "last_oldid": parent}
        kind = {"new": not parent, "type": not parent, "source": "mw.edit" if parent else "mw.new"}
        self._add(
            "recentchanges", "rc", old_len=old_length, new_len=len(data), **made, **place, **change, **kind
        )

    def _page(self, title: str, edit: Edit) -> None:
        (namespace, name), page, (latest, length) = place_of(title), self._pages[title], self._latest[title]
        links, is_redirect = list(map(place_of, _LINK.findall(edit.text))), edit.text.startswith("#REDIRECT")
        self._add(
            *("page", "page"),
            **{"id": page, "namespace": namespace, "title": name, "latest": latest, "len": length},
            **{"is_redirect": is_redirect, "is_new": len(self._wiki.pages[title]) == 1},
            **{"random": zlib.crc32(title.encode()) / 2**32, "touched": _stamp(edit.time)},
            content_model="wikitext",
        )
        if is_redirect:
            target = {"namespace": links[0][0], "title": links[0][1], "interwiki": "", "fragment": ""}
            self._add("redirect", "rd", **{"from": page}, **target)
        source = {"from": page, "from_namespace": namespace}
        for space, target_name in dict.fromkeys(links):
            self._add("pagelinks", "pl", namespace=space, title=target_name, **source)
        for template in dict.fromkeys(_TEMPLATE.findall(edit.text)):
            if template not in self._templates:
                self._templates[template] = self._add(
                    "linktarget", "lt", namespace=10, title=template.replace(" ", "_")
                )
            self._add("templatelinks", "tl", target_id=self._templates[template], **source)
        order = {"sortkey": name.replace("_", " ").upper(), "collation": "uppercase"}
        for category in _categories(edit.text):
            self._add(
                "categorylinks", "cl", to=category, timestamp=_stamp(edit.time), **{"from": page}, **order
            )
        words = (" ".join(re.findall(r"\w+", text.lower().replace("_", " "))) for text in (name, edit.text))
        self._db.execute(
            "INSERT INTO searchindex (rowid, si_title, si_text) VALUES (?, ?, ?)", (page, *words)
        )

    def _log(self, kind: str, title: str, edit: Edit, comment: int) -> None:
        namespace, name = place_of(title)
        made = {"actor": self._actors[edit.author], "timestamp": _stamp(edit.time), "comment_id": comment}
        place = {"namespace": namespace, "title": name, "page": self._pages[title]}
        self._add("logging", "log", type=kind, action=kind, params="a:0:{}", **made, **place)

    def _comment(self, text: str) -> int:
        return self._add("comment", "comment", hash=zlib.crc32(text.encode()) >> 1, text=text)

    def _add(self, table: str, prefix: str, /, **values: Any) -> int:
        """MediaWiki begins the name of each of a table's columns with one prefix."""
        columns, blanks = ", ".join(f"{prefix}_{name}" for name in values), ", ".join("?" * len(values))
        row = self._db.execute(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", list(values.values()))
        return row.lastrowid or 0


def _categories(text: str) -> Sequence[str]:
    return [name.replace(" ", "_") for name in CATEGORY.findall(text)]


def _stamp(time: datetime.datetime) -> str:
    return f"{time:%Y%m%d%H%M%S}"
