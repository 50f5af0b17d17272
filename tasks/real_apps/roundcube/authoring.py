"""What Roundcube's tasks share: how one is declared, and how mail is picked from the account."""

from collections.abc import Callable
from typing import Any

from gui_gym import TaskSpec
from gui_gym.core.task import SideEffects
from gui_gym.tasks.real_apps.roundcube.install import APP
from gui_gym.tasks.real_apps.roundcube.server import SERVER
from gui_gym.tasks.real_apps.roundcube.state import Account, Mail

Params = dict[str, Any]

# Opening a mail marks it as read, and Roundcube saves a draft of whatever is being written.
HARMLESS = ("mails[*].seen -> True", "drafts[+]")


def task(name: str, words: str, *, allowed: SideEffects = (), **fields: Any) -> TaskSpec:
    return APP.task(name, words, SERVER, allowed_side_effects=[*HARMLESS, *allowed], **fields)


def oldest_first(account: Account, keep: Callable[[Mail], object]) -> list[Mail]:
    return sorted(filter(keep, account.mails.values()), key=lambda mail: (mail.date, mail.id))


def by_sender(account: Account, box: str) -> list[list[Mail]]:
    """The mail of each sender whose address holds `box`, oldest first."""
    mails = oldest_first(account, lambda mail: box in mail.sender)
    return [[m for m in mails if m.sender == sender] for sender in sorted({m.sender for m in mails})]


def threads(account: Account) -> list[list[Mail]]:
    """Those about meetings, each oldest first."""
    mails = oldest_first(account, lambda mail: mail.cc)
    return [[m for m in mails if m.subject.endswith(first.subject)] for first in mails if not first.parent]
