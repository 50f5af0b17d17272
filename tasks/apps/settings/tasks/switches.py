"""Easy tasks: one switch or slider, in quick settings or in Settings."""

from random import Random

from gui_gym import Locale
from gui_gym.apps import SYSTEM, Params, World, _, do, hinted, system, task
from gui_gym.tasks.apps.settings.labels import option
from gui_gym.tasks.apps.settings.skills import preferences


def _switched(setting: str, on: bool) -> Params:
    return {"setting": setting, "value": on, "way": _("on") if on else _("off")}


def start_the_other_way(state: World, setting: str, value: bool) -> None:
    setattr(SYSTEM.of(state), setting, not value)


FLASHLIGHT = task(
    "android/settings/flashlight",
    _("Turn {way} the flashlight."),
    params=lambda rng: _switched("flashlight", rng.random() < 0.5),
    setup=start_the_other_way,
    steps=[preferences.SWITCHES["flashlight"](on="{value}")],
    max_steps=12,
    tags=["easy"],
    split="train",
)


def a_flight(rng: Random, t: Locale) -> Params:
    on = rng.random() < 0.5
    return {
        **_switched("airplane_mode", on),
        "news": t("We're about to take off.") if on else t("We've landed."),
    }


AIRPLANE_MODE = task(
    "android/settings/airplane-mode",
    _("{news} Turn {way} airplane mode."),
    params=a_flight,
    setup=start_the_other_way,
    steps=[preferences.SWITCHES["airplane_mode"](on="{value}")],
    max_steps=14,
    tags=["easy"],
    split="test",
)


def a_brightness(rng: Random, t: Locale) -> Params:
    value = rng.choice((0, 100))
    return {"setting": "brightness", "value": value, "way": t("up") if value else t("down")}


def fix_the_brightness(state: World) -> None:
    """Otherwise a careful user might turn this off too."""
    SYSTEM.of(state).adaptive_brightness = False


BRIGHTNESS = task(
    "android/settings/brightness",
    _("Turn the screen brightness all the way {way}."),
    params=a_brightness,
    setup=fix_the_brightness,
    steps=[preferences.BRIGHTNESS(percent="{value}")],
    allowed_side_effects=["system.brightness"],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_volume(state: World, rng: Random, t: Locale) -> Params:
    level = rng.choice(("media_volume", "call_volume", "ring_volume", "alarm_volume"))
    value = rng.choice([each for each in range(10, 100, 10) if each != getattr(SYSTEM.of(state), level)])
    return {"setting": level, "value": value, "volume": option(level, t).lower()}


VOLUME = task(
    "android/settings/volume",
    _("Set the {volume} to {value}%."),
    params=a_volume,
    steps=[hinted(do(system.set_level, name="{setting}", percent="{value}"), app="settings")],
    allowed_side_effects=["system.{setting}"],
    max_steps=14,
    tags=["easy"],
    split="test",
)


def the_other_theme(state: World, t: Locale) -> Params:
    is_dark = SYSTEM.of(state).dark_theme
    return {"setting": "dark_theme", "value": not is_dark, "theme": t("light") if is_dark else t("dark")}


THEME = task(
    "android/settings/theme",
    _("Switch my phone to the {theme} theme."),
    params=the_other_theme,
    steps=[preferences.SWITCHES["dark_theme"](on="{value}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)


def the_percentage(state: World, t: Locale) -> Params:
    is_on = SYSTEM.of(state).battery_percentage
    return {"setting": "battery_percentage", "value": not is_on, "verb": t("Hide") if is_on else t("Show")}


BATTERY_PERCENTAGE = task(
    "android/settings/battery-percentage",
    _("{verb} the battery percentage in the status bar."),
    params=the_percentage,
    steps=[preferences.SWITCHES["battery_percentage"](on="{value}")],
    max_steps=14,
    tags=["easy"],
    split="train",
)
