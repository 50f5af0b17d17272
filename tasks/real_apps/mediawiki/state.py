"""What a policy can change in the wiki, in the terms of its pages."""

import datetime
import re
import sqlite3
from dataclasses import dataclass, field
from typing import ClassVar

from gui_gym.apps import stamp_of
from gui_gym.tasks.real_apps.mediawiki.wiki import CATEGORY, title_of

# The wiki sets these when a list is merely looked at, filtered, grouped or made longer.
_PASSING = re.compile(
    r"watchlisttoken|rcfilters-.*|rcdays|watchlistdays|wllimit|usenewrc|.*-seen-tour"
    r"|searchNs\d+|search-special-page"
)
_REVISIONS = """
SELECT page_namespace, page_title, rev_id, actor_name, comment_text, old_text
FROM page JOIN revision ON rev_page = page_id JOIN actor ON actor_id = rev_actor
JOIN revision_comment_temp ON revcomment_rev = rev_id JOIN comment ON comment_id = revcomment_comment_id
JOIN slots ON slot_revision_id = rev_id JOIN content ON content_id = slot_content_id
JOIN text ON old_id = CAST(substr(content_address, 4) AS INTEGER)
ORDER BY rev_id = page_latest, rev_id
"""
_PROTECTIONS = """
SELECT page_namespace, page_title, pr_type, pr_level, pr_expiry, pr_cascade
FROM page_restrictions JOIN page ON page_id = pr_page
UNION SELECT pt_namespace, pt_title, 'create', pt_create_perm, pt_expiry, 0 FROM protected_titles
"""
_BLOCKS = """
SELECT ipb_address, ipb_timestamp, ipb_expiry, ipb_sitewide, ipb_create_account, ipb_enable_autoblock,
ipb_allow_usertalk FROM ipblocks
"""
_REASONS = """
SELECT log_type, log_action, log_namespace, log_title, comment_text
FROM logging JOIN comment ON comment_id = log_comment_id WHERE log_type != 'create' ORDER BY log_id
"""
_ACCOUNTS = """
SELECT user_name, user_real_name, user_password, (SELECT group_concat(ug_group) FROM user_groups
WHERE ug_user = user_id) FROM user
"""


@dataclass(frozen=True)
class Revision:
    number: int
    author: str
    text: str


@dataclass(frozen=True)
class Page:
    """`body` is its text without its categories. `latest` and `summary` are of its last edit."""

    set_by_app: ClassVar = ("latest",)

    body: str
    categories: tuple[str, ...]
    latest: int = field(metadata=stamp_of("body", "categories"))
    summary: str = field(metadata=stamp_of("body", "categories", "latest"))
    history: tuple[Revision, ...] = field(compare=False)

    def __deepcopy__(self, memo: object) -> "Page":
        return self


@dataclass(frozen=True)
class Block:
    """`days` is None for good."""

    days: float | None
    is_sitewide: bool
    stops_new_accounts: bool
    blocks_addresses: bool
    allows_own_talk: bool


@dataclass
class State:
    """`reasons` has what was last given in the logs, by such keys as "delete TITLE" and "block User:NAME"."""

    pages: dict[str, Page]
    deleted: dict[str, list[int]]
    protections: dict[str, dict[str, str]]
    blocks: dict[str, Block]
    reasons: dict[str, str]
    watchlist: dict[str, bool]
    preferences: dict[str, str]
    accounts: dict[str, str]


def as_title(link: str) -> str:
    """The page that a link leads to, however its spaces and its first letter are written."""
    name = " ".join(link.replace("_", " ").split())
    return name[:1].upper() + name[1:]


def split_text(text: str) -> tuple[str, tuple[str, ...]]:
    """A page's body and its categories, wherever in the text they stand. A sort key stays in the body."""
    body = CATEGORY.sub(lambda link: link[0].removesuffix("]]").partition("|")[2], text)
    return body.strip(), tuple(sorted(set(map(as_title, CATEGORY.findall(text)))))


def read_state(db: sqlite3.Connection) -> State:
    def rows(query: str) -> list[list[str]]:
        # PHP binds a text with a NUL or the like as a blob.
        return [
            [v.decode(errors="replace") if isinstance(v, bytes) else v for v in row]
            for row in db.execute(query)
        ]

    db.execute("BEGIN")
    state = State({}, {}, {}, {}, {}, {}, {}, {})
    histories: dict[str, list[Revision]] = {}
    summaries = {}
    for space, name, number, author, summary, text in rows(_REVISIONS):
        title = title_of(int(space), name)
        histories.setdefault(title, []).append(Revision(int(number), author, text))
        summaries[title] = summary
    for title, history in histories.items():
        state.pages[title] = Page(
            *split_text(history[-1].text), history[-1].number, summaries[title], tuple(history)
        )
    for space, name, number in rows(
        "SELECT ar_namespace, ar_title, ar_rev_id FROM archive ORDER BY ar_rev_id"
    ):
        state.deleted.setdefault(title_of(int(space), name), []).append(int(number))
    for space, name, kind, level, expiry, cascades in rows(_PROTECTIONS):
        limit = f"{level} until {expiry}" + ", cascading" * int(cascades)
        state.protections.setdefault(title_of(int(space), name), {})[kind] = limit
    for name, since, until, *switches in rows(_BLOCKS):
        days = (
            None if until == "infinity" else round((_time(until) - _time(since)) / datetime.timedelta(1), 1)
        )
        state.blocks[name] = Block(days, *map(bool, switches))
    for kind, action, space, name, reason in rows(_REASONS):
        state.reasons[f"{action if kind == 'delete' else kind} {title_of(int(space), name)}"] = reason
    for space, name in rows("SELECT wl_namespace, wl_title FROM watchlist WHERE wl_namespace % 2 = 0"):
        state.watchlist[title_of(int(space), name)] = True
    chosen = rows("SELECT up_property, up_value FROM user_properties")
    state.preferences = {name: value for name, value in chosen if not _PASSING.fullmatch(name)}
    state.accounts = {name: repr(facts) for name, *facts in rows(_ACCOUNTS)}
    return state


def _time(stamp: str) -> datetime.datetime:
    return datetime.datetime.strptime(stamp, "%Y%m%d%H%M%S")
