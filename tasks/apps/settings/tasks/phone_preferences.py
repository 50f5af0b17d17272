"""Tasks about how the phone looks and sounds, and what it is."""

import re
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import SYSTEM, Moves, World, _, question
from gui_gym.apps.system import FONT_SCALES
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import SETTINGS, moves, picks
from gui_gym.tasks.apps.settings.evidence import phone_is_named, ringtone_is_set, timeout_is_set
from gui_gym.tasks.apps.settings.labels import WALLPAPERS, option

# Facts that cannot be guessed, as a sentence names them.
_IDENTIFIERS = {
    "serial": ("serial number", "序列号"),
    "imei": ("IMEI", " IMEI "),
    "wifi_address": ("Wi-Fi MAC address", " WLAN MAC 地址"),
    "bluetooth_address": ("Bluetooth address", "蓝牙地址"),
    "build": ("build number", " Build 号"),
}


def a_font_and_timeout(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    ends = {FONT_SCALES[0]: t("smallest"), FONT_SCALES[-1]: t("largest")}
    scale = rng.choice([end for end in ends if end != SYSTEM.of(state).font_scale])
    return {"scale": scale, "size": ends[scale], **picks.another_timeout(state, rng, t)}


def font_is_set(evidence: Evidence) -> bool:
    return bool(SYSTEM.of(evidence.state).font_scale == evidence.params["scale"])


def set_font_and_timeout(screen: PhoneScreen, t: Locale, scale: float, span: str) -> Moves:
    yield actions.open("settings")
    yield from moves.choose(screen, t, "screen_timeout", span)
    yield from moves.go_to(screen, t, "/display/size")
    yield from screen.slide(option("font_scale", t), float(scale == FONT_SCALES[-1]))
    yield actions.done()


FONT_AND_TIMEOUT = TaskSpec(
    "android/settings/font-and-timeout",
    _("Set the font size to the {size}, and make the screen turn off after {span} without a touch."),
    params=a_font_and_timeout,
    checkpoints=[Checkpoint(font_is_set), Checkpoint(timeout_is_set)],
    allowed_side_effects=["system.font_scale"],
    oracle=set_font_and_timeout,
    max_steps=22,
    tags=["medium"],
    split="test",
)


def a_wallpaper_and_ringtone(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    number = rng.choice([each for each in range(len(WALLPAPERS)) if each != SYSTEM.of(state).wallpaper])
    return {"number": number, "wallpaper": t(*WALLPAPERS[number]), **picks.another_ringtone(state, rng, t)}


def wallpaper_is_set(evidence: Evidence) -> bool:
    return bool(SYSTEM.of(evidence.state).wallpaper == evidence.params["number"])


def personalize(screen: PhoneScreen, t: Locale, wallpaper: str, tune: str) -> Moves:
    yield from moves.open_page(screen, t, "/wallpaper")
    yield from screen.click(wallpaper)
    yield from moves.choose(screen, t, "ringtone", tune)
    yield actions.done()


WALLPAPER_AND_RINGTONE = TaskSpec(
    "android/settings/wallpaper-and-ringtone",
    _('Change my wallpaper to "{wallpaper}" and my ringtone to "{tune}".'),
    params=a_wallpaper_and_ringtone,
    checkpoints=[Checkpoint(wallpaper_is_set), Checkpoint(ringtone_is_set)],
    oracle=personalize,
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_name_and_format(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    return {"hours": 12 if SYSTEM.of(state).use_24_hour else 24, **picks.a_phone_name(rng, t)}


def format_is_set(evidence: Evidence) -> bool:
    return bool(SYSTEM.of(evidence.state).use_24_hour == (evidence.params["hours"] == 24))


def set_name_and_format(screen: PhoneScreen, t: Locale, phone_name: str) -> Moves:
    yield actions.open("settings")
    yield from moves.rename_phone(screen, t, phone_name)
    yield from moves.flip(screen, t, "use_24_hour")
    yield actions.done()


NAME_AND_TIME_FORMAT = TaskSpec(
    "android/settings/name-and-time-format",
    _('Change my phone\'s device name to "{phone_name}", and have it show the time in {hours}-hour format.'),
    params=a_name_and_format,
    checkpoints=[Checkpoint(phone_is_named), Checkpoint(format_is_set)],
    oracle=set_name_and_format,
    max_steps=26,
    tags=["medium"],
    split="train",
)


def an_identifier(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    key = rng.choice(list(_IDENTIFIERS))
    return {"fact": t(*_IDENTIFIERS[key]), "value": SETTINGS.of(state).facts[key]}


def identifier_is_told(evidence: Evidence) -> bool:
    """People group such strings in their own ways. Only an address, which is hexadecimal, has no case."""
    value = evidence.params["value"]
    grouped = "[ :.-]?".join(filter(str.isalnum, value))
    pattern = re.compile(rf"(?<![0-9A-Za-z]){grouped}(?![0-9A-Za-z])", re.IGNORECASE if ":" in value else 0)
    return answers.value(evidence.answer, pattern)


def read_identifier(screen: PhoneScreen, t: Locale, value: str) -> Moves:
    yield from moves.open_page(screen, t, "/about")
    yield from screen.reveal(value)
    yield actions.done(value)


IDENTIFIER = TaskSpec(
    "android/settings/identifier",
    question(_("What is this phone's {fact}?"), _("the {fact}")),
    params=an_identifier,
    checkpoints=[Checkpoint(identifier_is_told)],
    oracle=read_identifier,
    max_steps=16,
    tags=["medium", "question"],
    split="train",
)

TASKS = [FONT_AND_TIMEOUT, WALLPAPER_AND_RINGTONE, NAME_AND_TIME_FORMAT, IDENTIFIER]
