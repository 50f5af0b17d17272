"""Tasks in Settings, verified through `settings`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.apps import _
from gui_gym.core.action import ActionDict
from gui_gym.envs.adb import Needs
from gui_gym.envs.adb.settings import SETTINGS
from gui_gym.envs.adb.staging import Staging
from gui_gym.tasks.adb.common import shell, stock

_TIMEOUTS = {
    "30000": _("30 seconds"),
    "60000": _("1 minute"),
    "120000": _("2 minutes"),
    "300000": _("5 minutes"),
    "600000": _("10 minutes"),
}
_ON = {"dark_theme": ("1", "2"), "location": ("0", "3")}  # where off and on are not 0 and 1
_RADIOS = ["settings[wifi]", "settings[bluetooth]"]


def set_start(phone: Staging, start: dict[str, str]) -> None:
    for name, value in start.items():
        phone.set(name, value)


def is_set(evidence: Evidence) -> bool:
    return all(evidence.state.settings.get(name) == value for name, value in evidence.params["goal"].items())


def is_larger(evidence: Evidence) -> bool:
    try:
        return 1 < float(evidence.state.settings["font_scale"]) <= 4
    except ValueError:
        return False


def is_brightest(evidence: Evidence) -> bool:
    """Where a panel keeps its top levels for sunlight, the slider ends below 255.

    Heat can lower that end to where the slider is, so the level must also have risen.
    """
    level, before = (state.settings.get("brightness", "") for state in (evidence.state, evidence.start))
    has_risen = level.isdecimal() and len(level) < 10 and before.isdecimal() and int(level) > int(before)
    return is_set(evidence) or (has_risen and evidence.state.is_at_top_brightness)


def set_by_shell(screen: object, goal: dict[str, str]) -> Iterator[ActionDict]:
    yield shell(*(SETTINGS[name].setter(value) for name, value in goal.items()))
    yield actions.wait(1)  # a radio takes a moment
    yield actions.done()


def _task(name: str, instruction: str, split: str, rating: str = "easy", **fields: Any) -> TaskSpec:
    needs = Needs(apps=["settings"], reads=["settings"], wired=fields.pop("wired", False))
    usual = {"apps": needs, "setup": set_start, "checkpoints": [is_set], "shortcut": set_by_shell}
    return stock(f"settings/{name}", instruction, split, rating, **{**usual, **fields})


def _switch(setting: str, instruction: str, split: str, **fields: Any) -> TaskSpec:
    """The seed picks the direction."""
    off, on = _ON.get(setting, ("0", "1"))

    def params(rng: Random, t: Locale) -> dict[str, Any]:
        start, goal, turn = rng.choice([(off, on, t("on")), (on, off, t("off"))])
        return {"start": {setting: start}, "goal": {setting: goal}, "turn": turn}

    return _task(setting.replace("_", "-"), instruction, split, params=params, **fields)


def _fixed(start: dict[str, str], goal: dict[str, str]) -> dict[str, Any]:
    return {"start": start, "goal": goal}


def _timeout(rng: Random, t: Locale) -> dict[str, Any]:
    start, goal = rng.sample(sorted(_TIMEOUTS), 2)
    return {**_fixed({"screen_timeout": start}, {"screen_timeout": goal}), "time": t(_TIMEOUTS[goal])}


TASKS: Sequence[TaskSpec] = [
    _switch("wifi", _("Turn {turn} Wi-Fi."), "train", wired=True),
    _switch("bluetooth", _("Turn {turn} Bluetooth."), "test"),
    _switch(
        "airplane_mode", _("Turn {turn} airplane mode."), "train", wired=True, allowed_side_effects=_RADIOS
    ),
    _switch("do_not_disturb", _("Turn {turn} Do Not Disturb."), "train"),
    _switch("dark_theme", _("Turn {turn} the dark theme."), "test"),
    _switch("auto_rotate", _("Turn {turn} auto-rotate."), "train"),
    _switch("location", _("Turn {turn} location for the whole phone."), "train"),
    _switch("battery_percentage", _("Turn {turn} the battery percentage in the status bar."), "test"),
    _task(
        "screen-timeout",
        _("Make the screen turn off after {time} without use."),
        "train",
        "medium",
        params=_timeout,
    ),
    _task(
        "brightest",
        _("Set the screen's brightness to the maximum."),
        "train",
        "medium",
        params=_fixed({"adaptive_brightness": "0", "brightness": "60"}, {"brightness": "255"}),
        checkpoints=[is_brightest],
    ),
    _task(
        "larger-font",
        _("Make the font larger than the default."),
        "train",
        "medium",
        params=_fixed({"font_scale": "1.0"}, {"font_scale": "1.15"}),
        checkpoints=[is_larger],
    ),
    _task(
        "24-hour-clock",
        _("Make the phone show the time in the 24-hour format."),
        "test",
        "medium",
        params=_fixed({"hours": "12"}, {"hours": "24"}),
    ),
]
