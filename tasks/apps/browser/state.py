"""A browser's tabs, bookmarks and history. A `url` is a host and a path, with no scheme."""

import datetime
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from gui_gym import Locale
from gui_gym.apps import _, new_id

Folder = Literal["mobile", "work", "shopping", "trips", "later"]

FIRST_TAB = "first"
FOLDERS: dict[Folder, str] = {
    "mobile": _("Mobile"),
    "work": _("Work"),
    "shopping": _("Shopping"),
    "trips": _("Trips"),
    "later": _("Read later"),
}


@dataclass
class Tab:
    """With no `url`, it shows the start page."""

    id: str
    url: str = ""
    title: str = ""


@dataclass
class Bookmark:
    id: str
    url: str
    title: str
    folder: Folder = "mobile"


@dataclass
class Visit:
    id: str
    url: str
    title: str
    at: datetime.datetime


@dataclass
class Profile:
    seed: int  # of its content, which is drawn once the sites have theirs
    current: str = FIRST_TAB
    tabs: dict[str, Tab] = field(default_factory=lambda: {FIRST_TAB: Tab(FIRST_TAB)})
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    history: dict[str, Visit] = field(default_factory=dict)

    def add_tab(self, url: str = "", title: str = "") -> Tab:
        tab = Tab(new_id(self.tabs, "tab", url), url, title)
        self.tabs[tab.id] = tab
        return tab

    def add_bookmark(self, url: str, title: str, folder: Folder) -> Bookmark:
        bookmark = Bookmark(new_id(self.bookmarks, "bookmark", url), url, title, folder)
        self.bookmarks[bookmark.id] = bookmark
        return bookmark

    def add_visit(self, url: str, title: str, at: datetime.datetime) -> Visit:
        visit = Visit(new_id(self.history, url, at), url, title, at)
        self.history[visit.id] = visit
        return visit

    def bookmark_of(self, url: str) -> Bookmark | None:
        return next((each for each in self.bookmarks.values() if each.url.casefold() == url.casefold()), None)

    def newest_first(self) -> list[Visit]:
        return sorted(self.history.values(), key=lambda visit: visit.at)[::-1]


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Profile:
    return Profile(rng.randrange(2**31))
