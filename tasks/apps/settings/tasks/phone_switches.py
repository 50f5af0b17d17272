"""Easy tasks: one switch or slider, in quick settings or in Settings."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import SYSTEM, Moves, World, _
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import moves
from gui_gym.tasks.apps.settings.labels import option


def setting_has_its_value(evidence: Evidence) -> bool:
    return bool(getattr(SYSTEM.of(evidence.state), evidence.params["setting"]) == evidence.params["value"])


def _switched(setting: str, on: bool, t: Locale) -> dict[str, Any]:
    return {"setting": setting, "value": on, "way": t("on") if on else t("off")}


def start_the_other_way(state: World, setting: str, value: bool) -> None:
    setattr(SYSTEM.of(state), setting, not value)


def flip(screen: PhoneScreen, t: Locale, setting: str) -> Moves:
    yield actions.open("settings")
    yield from moves.flip(screen, t, setting)
    yield actions.done()


def the_flashlight(rng: Random, t: Locale) -> dict[str, Any]:
    return _switched("flashlight", rng.random() < 0.5, t)


def tap_flashlight(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.open_shade()
    yield from screen.click(t("Flashlight"))
    yield actions.done()


FLASHLIGHT = TaskSpec(
    "android/settings/flashlight",
    _("Turn {way} the flashlight."),
    params=the_flashlight,
    setup=start_the_other_way,
    checkpoints=[Checkpoint(setting_has_its_value)],
    oracle=tap_flashlight,
    max_steps=12,
    tags=["easy"],
    split="train",
)


def a_flight(rng: Random, t: Locale) -> dict[str, Any]:
    on = rng.random() < 0.5
    news = t("We're about to take off.") if on else t("We've landed.")
    return {**_switched("airplane_mode", on, t), "news": news}


def tap_airplane_mode(screen: PhoneScreen, t: Locale) -> Moves:
    yield from screen.open_shade(expanded=True)
    yield from screen.click(option("airplane_mode", t))
    yield actions.done()


AIRPLANE_MODE = TaskSpec(
    "android/settings/airplane-mode",
    _("{news} Turn {way} airplane mode."),
    params=a_flight,
    setup=start_the_other_way,
    checkpoints=[Checkpoint(setting_has_its_value)],
    oracle=tap_airplane_mode,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def _at_an_end(setting: str, rng: Random, t: Locale) -> dict[str, Any]:
    value = rng.choice((0, 100))
    return {"setting": setting, "value": value, "way": t("up") if value else t("down")}


def a_brightness(rng: Random, t: Locale) -> dict[str, Any]:
    return _at_an_end("brightness", rng, t)


def fix_the_brightness(state: World) -> None:
    """Otherwise a careful user might turn this off too."""
    SYSTEM.of(state).adaptive_brightness = False


def slide_brightness(screen: PhoneScreen, t: Locale, value: int) -> Moves:
    yield from screen.open_shade(expanded=True)
    yield from screen.slide(t("Brightness"), value / 100)
    yield actions.done()


BRIGHTNESS = TaskSpec(
    "android/settings/brightness",
    _("Turn the screen brightness all the way {way}."),
    params=a_brightness,
    setup=fix_the_brightness,
    checkpoints=[Checkpoint(setting_has_its_value)],
    allowed_side_effects=["system.brightness"],
    oracle=slide_brightness,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def a_volume(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    level = rng.choice(("media_volume", "call_volume", "ring_volume", "alarm_volume"))
    value = rng.choice([each for each in range(10, 100, 10) if each != getattr(SYSTEM.of(state), level)])
    return {"setting": level, "value": value, "volume": option(level, t).lower()}


def slide_volume(screen: PhoneScreen, t: Locale, setting: str, value: int) -> Moves:
    yield actions.open("settings")
    yield from moves.set_level(screen, t, setting, value)
    yield actions.done()


VOLUME = TaskSpec(
    "android/settings/volume",
    _("Set the {volume} to {value}%."),
    params=a_volume,
    checkpoints=[Checkpoint(setting_has_its_value)],
    allowed_side_effects=["system.{setting}"],
    oracle=slide_volume,
    max_steps=14,
    tags=["easy"],
    split="test",
)


def the_other_theme(state: World, t: Locale) -> dict[str, Any]:
    is_dark = SYSTEM.of(state).dark_theme
    theme = t("light") if is_dark else t("dark")
    return {"setting": "dark_theme", "value": not is_dark, "theme": theme}


THEME = TaskSpec(
    "android/settings/theme",
    _("Switch my phone to the {theme} theme."),
    params=the_other_theme,
    checkpoints=[Checkpoint(setting_has_its_value)],
    oracle=flip,
    max_steps=14,
    tags=["easy"],
    split="train",
)


def the_percentage(state: World, t: Locale) -> dict[str, Any]:
    is_shown = SYSTEM.of(state).battery_percentage
    verb = t("Hide") if is_shown else t("Show")
    return {"setting": "battery_percentage", "value": not is_shown, "verb": verb}


BATTERY_PERCENTAGE = TaskSpec(
    "android/settings/battery-percentage",
    _("{verb} the battery percentage in the status bar."),
    params=the_percentage,
    checkpoints=[Checkpoint(setting_has_its_value)],
    oracle=flip,
    max_steps=14,
    tags=["easy"],
    split="train",
)

TASKS = [FLASHLIGHT, AIRPLANE_MODE, BRIGHTNESS, VOLUME, THEME, BATTERY_PERCENTAGE]
