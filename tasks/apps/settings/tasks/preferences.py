"""Tasks about how the phone looks and sounds, and what it is."""

import re
from random import Random

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Params, World, _, answer, look, task
from gui_gym.apps.system import FONT_SCALES
from gui_gym.tasks.apps.settings import SETTINGS, picks
from gui_gym.tasks.apps.settings.labels import WALLPAPERS
from gui_gym.tasks.apps.settings.skills import preferences

# Facts that cannot be guessed, as a sentence names them.
_IDENTIFIERS = {
    "serial": _("serial number"),
    "imei": _("IMEI", "in a sentence"),
    "wifi_address": _("Wi-Fi MAC address", "in a sentence"),
    "bluetooth_address": _("Bluetooth address"),
    "build": _("build number"),
}


def a_font_and_timeout(state: World, rng: Random, t: Locale) -> Params:
    ends = {FONT_SCALES[0]: t("smallest"), FONT_SCALES[-1]: t("largest")}
    scale = rng.choice([end for end in ends if end != SYSTEM.of(state).font_scale])
    return {"scale": scale, "size": ends[scale], **picks.another_timeout(state, rng, t)}


FONT_AND_TIMEOUT = task(
    "android/settings/font-and-timeout",
    _("Set the font size to the {size}, and make the screen turn off after {span} without a touch."),
    params=a_font_and_timeout,
    steps=[
        preferences.SCREEN_TIMEOUT(seconds="{timeout}"),
        preferences.FONT_SIZE(size=lambda scale: "smallest" if scale == FONT_SCALES[0] else "largest"),
    ],
    allowed_side_effects=["system.font_scale"],
    max_steps=22,
    tags=["medium"],
    split="test",
)


def a_wallpaper_and_ringtone(state: World, rng: Random, t: Locale) -> Params:
    number = rng.choice([each for each in range(len(WALLPAPERS)) if each != SYSTEM.of(state).wallpaper])
    return {"number": number, "wallpaper": WALLPAPERS[number], **picks.another_ringtone(state, rng, t)}


WALLPAPER_AND_RINGTONE = task(
    "android/settings/wallpaper-and-ringtone",
    _('Change my wallpaper to "{wallpaper}" and my ringtone to "{tune}".'),
    params=a_wallpaper_and_ringtone,
    steps=[preferences.WALLPAPER(wallpaper=lambda number: WALLPAPERS[number].lower()), preferences.RINGTONE],
    max_steps=24,
    tags=["medium"],
    split="train",
)


def a_name_and_format(state: World, rng: Random) -> Params:
    return {
        "hours": 12 if SYSTEM.of(state).use_24_hour else 24,
        "phone_name": picks.a_phone_name(rng, state.t),
    }


NAME_AND_TIME_FORMAT = task(
    "android/settings/name-and-time-format",
    _('Change my phone\'s device name to "{phone_name}", and have it show the time in {hours}-hour format.'),
    params=a_name_and_format,
    steps=[
        preferences.RENAME_PHONE(name="{phone_name}"),
        preferences.SWITCHES["use_24_hour"](on=lambda hours: hours == 24),
    ],
    max_steps=26,
    tags=["medium"],
    split="train",
)


def an_identifier(state: World, rng: Random) -> Params:
    key = rng.choice(list(_IDENTIFIERS))
    return {"fact": _IDENTIFIERS[key], "value": SETTINGS.of(state).facts[key]}


def _in_any_grouping(value: str) -> re.Pattern[str]:
    """People group such strings in their own ways. Only an address, which is hexadecimal, has no case."""
    grouped = "[ :.-]?".join(filter(str.isalnum, value))
    return re.compile(rf"(?<![0-9A-Za-z]){grouped}(?![0-9A-Za-z])", re.IGNORECASE if ":" in value else 0)


IDENTIFIER = task(
    "android/settings/identifier",
    _("What is this phone's {fact}?"),
    params=an_identifier,
    steps=[look("settings:/about", "{value}"), answer(_in_any_grouping, _("the {fact}"), says="{value}")],
    max_steps=16,
    tags=["medium", "question"],
    split="train",
)
