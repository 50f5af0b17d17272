"""Roundcube and Dovecot as a task's service."""

import json
import sqlite3
import sys
import time
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import parse_qsl

from gui_gym import LocalServer
from gui_gym.envs.shared.servers.visitor import Visitor
from gui_gym.tasks.real_apps.roundcube import content, database
from gui_gym.tasks.real_apps.roundcube.install import APP
from gui_gym.tasks.real_apps.roundcube.maildir import Maildir
from gui_gym.tasks.real_apps.roundcube.state import Account, Lookup

PASSWORD = "harbour-lamp-71"

_LAUNCHER = Path(__file__).parent / "instance" / "launch.py"
_DAY_SECONDS = 24 * 60 * 60


class Roundcube(LocalServer):
    def __init__(self) -> None:
        super().__init__(
            [sys.executable, "-I", "-S", _LAUNCHER, "{port}", "{data}", content.OWNER.email, PASSWORD],
            APP.data,
            populate=Roundcube._populate,
            login=Roundcube._session,
            ignore=database.IGNORED,
            keep="Maildir",  # which `_populate` replaces whole
        )

    def start(self) -> str:
        url = super().start()
        self.maildir = Maildir(self.folder)
        self._defaults = json.loads((self.folder / "defaults.json").read_text())
        self._sessions: dict[int, tuple[list[sqlite3.Row], dict[str, Any]]] = {}
        return url

    def reset(self, seed: int) -> None:
        # PHP takes requests one by one. Once this is answered, none of the last episode can still write.
        Visitor(self.url, self.timeout).fetch("/idle")
        super().reset(seed)

    def state(self) -> Account:
        tables, sent = super().state(), self.maildir.sent()
        mails, drafts = self.maildir.mails_and_drafts(sent)
        return Account(
            mails=mails,
            drafts=drafts,
            sent=sent,
            folders=self.maildir.folders(),
            contacts=database.contacts(tables),
            groups=database.groups(tables),
            identities=database.identities(tables),
            responses=database.live(tables, "responses"),
            searches=database.live(tables, "searches"),
            preferences=database.preferences(tables, self._defaults),
            lookups=_lookups(self.folder / "temp" / "lookups"),
        )

    def _populate(server, db: sqlite3.Connection, rng: Random) -> None:
        world = content.world(rng)
        server.maildir.write(world.folders, world.mails)
        database.write(db, world)

    def _session(server) -> dict[str, Any]:
        """Signing in would be most of a reset, so the session is kept as it was made, for that day."""
        if (day := int(time.time() + server._offset) // _DAY_SECONDS) in server._sessions:
            with server.database() as db:
                db.executemany("REPLACE INTO session VALUES (?, ?, ?, ?)", server._sessions[day][0])
        else:
            visitor = Visitor(server.url, server.timeout)
            visitor.sign_in("/", {"_user": content.OWNER.email, "_pass": PASSWORD})
            with server.database() as db:
                rows = db.execute("SELECT * FROM session").fetchall()
            server._sessions[day] = rows, {"cookies": visitor.cookies(), "origins": []}
        return server._sessions[day][1]


SERVER = Roundcube()


def _lookups(log: Path) -> tuple[Lookup, ...]:
    lines = log.read_text(errors="replace").splitlines() if log.exists() else []
    return tuple(_lookup(dict(parse_qsl(line))) for line in lines)


def _lookup(query: dict[str, str]) -> Lookup:
    kind = query.get("_filter", "ALL")
    return Lookup(
        folder=query.get("_mbox", "INBOX"),
        scope=query.get("_scope", "base"),
        text=query.get("_q", "").strip(),
        fields=tuple(query.get("_headers", "subject").split(",")),
        is_filtered=(kind != "ALL" and "Content-Type" not in kind)
        or "_interval" in query
        or "_search" in query,
    )
