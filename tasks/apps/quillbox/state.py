"""A Quillbox account, and its seeded content."""

import datetime
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.tasks.apps.files.state import ROOT

# The shared folder, as it lies among the phone's files.
NAME = "Quillbox"
PATH = f"{ROOT}/{NAME}"

DEVICES = (
    *(
        ("Work laptop", "工作笔记本"),
        ("Work laptop (old)", "工作笔记本（旧）"),
        ("Kitchen tablet", "厨房平板"),
    ),
    *(("Travel tablet", "旅行平板"), ("Studio PC", "工作室电脑"), ("Spare phone", "备用手机")),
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


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Account:
    days = [now.date() - datetime.timedelta(ago) for ago in sorted(rng.sample(range(1, 200), 4))]
    linked = zip(rng.sample(range(len(DEVICES)), 4), days, strict=True)
    return Account(rng.getrandbits(64), {f"d{n}": Device(f"d{n}", t(*DEVICES[n]), day) for n, day in linked})
