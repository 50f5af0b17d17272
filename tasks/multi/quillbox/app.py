"""A Quillbox account. Its site asks for a code that goes to the phone."""

import datetime
import unicodedata
from dataclasses import dataclass
from random import Random

from gui_gym import Locale
from gui_gym.apps import App, World, require
from gui_gym.tasks.messages.content import CODE_SENDERS, code_text
from gui_gym.tasks.messages.evidence import receive

_NAME, _NUMBER, _CHINESE_NAME, _CHINESE_NUMBER = CODE_SENDERS[1]
BRAND, SENDER = (_NAME, _CHINESE_NAME), (_NUMBER, _CHINESE_NUMBER)
MAX_CODES = 20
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


QUILLBOX = App("quillbox", populate)


@QUILLBOX.sensitive("login")
def send_code(world: World) -> None:
    """Text a new sign-in code to the user's phone."""
    account, t = QUILLBOX.of(world), world.t
    require(account.codes_sent < MAX_CODES, t("Too many codes for today.", "今日获取验证码的次数过多。"))
    require(world.system.has_signal, t("The phone cannot be reached.", "暂时无法联系到手机。"))
    account.codes_sent += 1
    receive(world, t(*SENDER), code_text(t, t(*BRAND), account.code), minutes_ago=0)


@QUILLBOX.sensitive("login")
def sign_in(world: World, code: str) -> None:
    """Sign in with the newest code."""
    account, typed = QUILLBOX.of(world), "".join(unicodedata.normalize("NFKC", code).split())
    require(
        account.codes_sent and typed == str(account.code), world.t("That code is wrong.", "验证码不正确。")
    )
    account.signed_in = True


@QUILLBOX.function
def list_devices(world: World) -> list[Device]:
    """The other devices that are linked to the account."""
    return list(_signed_in(world).devices.values())


@QUILLBOX.function
def unlink(world: World, device_id: str) -> None:
    """End a device's access for good."""
    del _signed_in(world).devices[device_id]


def _signed_in(world: World) -> Account:
    require(QUILLBOX.of(world).signed_in, world.t("Sign in first.", "请先登录。"))
    return QUILLBOX.of(world)
