"""A Quillbox account, and its seeded content."""

import datetime
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.files.state import ROOT

# The shared folder, as it lies among the phone's files.
NAME = "Quillbox"
PATH = f"{ROOT}/{NAME}"

DEVICES = (
    _("Work laptop"),
    _("Work laptop (old)"),
    _("Kitchen tablet"),
    _("Travel tablet"),
    _("Studio PC"),
    _("Spare phone"),
)


@dataclass
class Device:
    id: str
    name: str
    last_seen: datetime.date


@dataclass
class Account:
    secret: int  # from which the codes follow
    devices: dict[str, Device]
    codes_sent: int = 0
    signed_in: bool = False

    @property
    def code(self) -> int:
        """Only the newest counts."""
        return Random(f"{self.secret}:{self.codes_sent}").randrange(10**5, 10**6)


@dataclass
class TimedAccount(Account):
    """That of a hard world, where a code expires."""

    sent_at: datetime.datetime | None = None

    code_seconds = 30


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Account:
    days = [now.date() - datetime.timedelta(ago) for ago in sorted(rng.sample(range(1, 200), 4))]
    linked = zip(rng.sample(range(len(DEVICES)), 4), days, strict=True)
    kind = TimedAccount if t.is_hard else Account
    return kind(rng.getrandbits(64), {f"d{n}": Device(f"d{n}", t(DEVICES[n]), day) for n, day in linked})
