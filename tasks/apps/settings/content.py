"""Seeded networks, devices and facts about the phone. All makes and models are fictional."""

import datetime
from random import Random
from typing import get_args

from gui_gym import Locale
from gui_gym.apps import SYSTEM, World, _, new_id
from gui_gym.tasks.apps.bulk import with_names
from gui_gym.tasks.apps.settings.state import AppUsage, Device, Kind, Ringtone, Settings, Timeout

# Names come in look-alike pairs.
_SAVED_AWAY = (
    *(_("Northwind Staff"), _("Northwind Guest")),
    *(_("Harbor Inn"), _("Harbor Inn Lobby")),
    *(_("{mother}'s House"), _("Riverside Gym")),
)
_NEARBY = (
    *(_("Maple Court 2A"), _("Maple Court 2B")),
    *(_("Corner Cafe"), _("Corner Cafe 5G")),
    *(_("Studio Nine"), _("Studio Nine Guest")),
)
_DEVICES: tuple[tuple[str, Kind], ...] = (
    ("Auralis Buds 2", "headphones"),
    ("Auralis Buds Pro", "headphones"),
    ("Quillon H40", "headphones"),
    ("Quillon H45", "headphones"),
    ("Tidewell Go", "speaker"),
    ("Tidewell Max", "speaker"),
    ("Stridon Watch 3", "watch"),
    ("Keyvane K2", "keyboard"),
    ("Voltera Car Audio", "car"),
    ("Orrin Book 14", "laptop"),
)
# Like real apps, these request more than their screens need, so that there are permissions to manage.
_ALSO_REQUESTED = {
    "calendar": ("location", "contacts"),
    "chat": ("camera", "microphone", "location", "contacts", "photos"),
    "dialer": ("microphone", "contacts"),
    "gallery": ("location", "photos"),
    "mail": ("contacts", "calendar", "camera"),
    "messages": ("camera", "microphone", "contacts"),
    "notes": ("camera", "microphone", "photos"),
    "shop": ("camera", "microphone", "location", "photos"),
    "travel": ("camera", "location", "calendar"),
    "wallet": ("camera", "location", "contacts"),
}
_WORDS = ("maple", "otter", "pebble", "cedar", "mango", "comet", "harbor", "tundra", "acorn", "breeze")


def a_password(rng: Random) -> str:
    """With no character that a reader could take for another."""
    return f"{rng.choice(_WORDS)}{''.join(rng.choices('23456789', k=4))}"


def populate(rng: Random, t: Locale, now: datetime.datetime) -> Settings:
    facts = _facts(rng, t.start.replace(day=1) - datetime.timedelta(1))
    settings = Settings(
        device_name=facts["model"],
        facts=facts,
        hotspot_name=f"AndroidAP_{rng.randrange(1000, 10000)}",
        hotspot_password=a_password(rng),
        ringtone=rng.choice(get_args(Ringtone)),
        screen_timeout=rng.choice(get_args(Timeout)[:5]),
        vibrate_for_calls=rng.random() < 0.5,
        usage_seed=rng.randrange(2**31),
    )
    settings.network = settings.add_network(
        with_names(t, _("{household} Home")), a_password(rng), 3, saved=True
    ).name
    settings.add_network(with_names(t, _("{household} Home Guest")), a_password(rng), 2, saved=True)
    settings.add_network(t("City Free Wi-Fi"), "", 1)
    for name in _SAVED_AWAY:
        settings.add_network(with_names(t, name), a_password(rng), 0, saved=True)
    for name in _NEARBY:
        settings.add_network(t(name), a_password(rng), rng.randint(1, 3))
    paired = [*rng.sample(_DEVICES[:4], 3), *rng.sample(_DEVICES[4:], 2)]
    for model, kind in rng.sample(_DEVICES, len(_DEVICES)):
        device = Device(new_id(settings.devices, model), model, kind, paired=(model, kind) in paired)
        settings.devices[device.id] = device
    return settings


def survey_apps(world: World) -> None:
    """Give each installed app its usage and further permissions. One has used more battery than any other."""
    settings: Settings = world.settings
    system, rng = SYSTEM.of(world), Random(settings.usage_seed)
    apps = sorted(system.apps.keys() - {"settings"})
    shares = sorted(rng.sample(range(3, 15), 4), reverse=True)
    used = dict(zip(rng.sample(apps, len(apps)), shares, strict=False))
    for app, installed in system.apps.items():
        version = f"{rng.randint(2, 14)}.{rng.randrange(10)}.{rng.randrange(40)}"
        percent = used.get(app) or rng.randint(1, 2)
        settings.usage[app] = AppUsage(version, percent, rng.randrange(18, 900), rng.randrange(1, 400))
        further = [name for name in _ALSO_REQUESTED.get(app, ()) if name not in installed.requests]
        installed.requests[:0] = further
        installed.permissions |= {name: rng.random() < 0.6 for name in further}


def _facts(rng: Random, built: datetime.datetime) -> dict[str, str]:
    def address() -> str:
        return ":".join(["02", *(f"{rng.randrange(256):02x}" for _ in range(5))])

    return {
        "model": f"Orrin {rng.randint(6, 9)}{rng.choice(['', ' Pro', ' Lite'])}",
        "android": str(rng.randint(14, 16)),
        "serial": "".join(rng.choices("ACDEFHJKMNPRTWXY234679", k=10)),
        "imei": f"00{rng.randrange(10**12, 10**13)}",
        "wifi_address": address(),
        "bluetooth_address": address(),
        "build": f"RV{rng.randint(2, 4)}A.{built:%y%m}{rng.randint(10, 27)}.{rng.randrange(1, 100):03}",
    }
