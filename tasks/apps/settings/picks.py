"""Parameters that several tasks draw. None of them is already the case."""

from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.apps.settings import SETTINGS
from gui_gym.tasks.apps.settings.labels import RINGTONES, TIMEOUTS

_PHONE_NAMES = (
    ("Pocket Office", "口袋办公室"),
    ("Morgan Mobile", "晓林的手机"),
    ("Daily Driver", "主力机"),
    ("Blue Phone", "小蓝"),
    ("Work Phone 2", "工作手机2"),
)


def a_locked_network(state: World, rng: Random) -> dict[str, Any]:
    networks = SETTINGS.of(state).networks.values()
    network = rng.choice([each for each in networks if each.signal and each.password and not each.saved])
    return {"network": network.name, "password": network.password}


def a_network_out_of_range(state: World, rng: Random) -> dict[str, Any]:
    network = rng.choice([each for each in SETTINGS.of(state).networks.values() if not each.signal])
    return {"network": network.name, "password": network.password}


def a_device_nearby(state: World, rng: Random) -> dict[str, Any]:
    device = rng.choice(SETTINGS.of(state).unpaired())
    return {"device_id": device.id, "device": device.name}


def another_ringtone(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    ringtone = rng.choice([each for each in RINGTONES if each != SETTINGS.of(state).ringtone])
    return {"ringtone": ringtone, "tune": t(*RINGTONES[ringtone])}


def another_timeout(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    timeout = rng.choice([each for each in TIMEOUTS if each != SETTINGS.of(state).screen_timeout])
    return {"timeout": timeout, "span": t(*TIMEOUTS[timeout])}


def a_phone_name(rng: Random, t: Locale) -> dict[str, Any]:
    return {"phone_name": t(*rng.choice(_PHONE_NAMES))}
