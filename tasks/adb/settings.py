"""Tasks in Settings, verified through `settings`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from gui_gym import Evidence, Locale, TaskSpec, actions
from gui_gym.core.action import ActionDict
from gui_gym.envs.adb import Needs
from gui_gym.envs.adb.settings import SETTINGS
from gui_gym.envs.adb.staging import Staging
from gui_gym.tasks.adb.common import shell, stock

_TIMEOUTS = {
    "30000": ("30 seconds", "30 秒"),
    "60000": ("1 minute", "1 分钟"),
    "120000": ("2 minutes", "2 分钟"),
    "300000": ("5 minutes", "5 分钟"),
    "600000": ("10 minutes", "10 分钟"),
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


def _task(name: str, english: str, chinese: str, split: str, rating: str = "easy", **fields: Any) -> TaskSpec:
    needs = Needs(apps=["settings"], reads=["settings"], wired=fields.pop("wired", False))
    usual = {"apps": needs, "setup": set_start, "checkpoints": [is_set], "shortcut": set_by_shell}
    return stock(f"settings/{name}", english, chinese, split, rating, **{**usual, **fields})


def _switch(setting: str, english: str, chinese: str, split: str, **fields: Any) -> TaskSpec:
    """The seed picks the direction."""
    off, on = _ON.get(setting, ("0", "1"))

    def params(rng: Random, t: Locale) -> dict[str, Any]:
        start, goal, turn = rng.choice([(off, on, t("on")), (on, off, t("off"))])
        return {"start": {setting: start}, "goal": {setting: goal}, "turn": turn}

    texts = f"Turn {{turn}} {english}.", f"{{turn}}{chinese}。"
    return _task(setting.replace("_", "-"), *texts, split, params=params, **fields)


def _fixed(start: dict[str, str], goal: dict[str, str]) -> dict[str, Any]:
    return {"start": start, "goal": goal}


def _timeout(rng: Random, t: Locale) -> dict[str, Any]:
    start, goal = rng.sample(sorted(_TIMEOUTS), 2)
    return {**_fixed({"screen_timeout": start}, {"screen_timeout": goal}), "time": t(*_TIMEOUTS[goal])}


TASKS: Sequence[TaskSpec] = [
    _switch("wifi", "Wi-Fi", " WLAN", "train", wired=True),
    _switch("bluetooth", "Bluetooth", "蓝牙", "test"),
    _switch("airplane_mode", "airplane mode", "飞行模式", "train", wired=True, allowed_side_effects=_RADIOS),
    _switch("do_not_disturb", "Do Not Disturb", "勿扰模式", "train"),
    _switch("dark_theme", "the dark theme", "深色主题", "test"),
    _switch("auto_rotate", "auto-rotate", "自动旋转屏幕", "train"),
    _switch("location", "location for the whole phone", "整部手机的位置信息", "train"),
    _switch(
        "battery_percentage", "the battery percentage in the status bar", "状态栏中的电池电量百分比", "test"
    ),
    _task(
        "screen-timeout",
        "Make the screen turn off after {time} without use.",
        "将屏幕超时时间设为 {time}。",
        "train",
        "medium",
        params=_timeout,
    ),
    _task(
        "brightest",
        "Set the screen's brightness to the maximum.",
        "将屏幕亮度调到最高。",
        "train",
        "medium",
        params=_fixed({"adaptive_brightness": "0", "brightness": "60"}, {"brightness": "255"}),
        checkpoints=[is_brightest],
    ),
    _task(
        "larger-font",
        "Make the font larger than the default.",
        "把字体调得比默认更大。",
        "train",
        "medium",
        params=_fixed({"font_scale": "1.0"}, {"font_scale": "1.15"}),
        checkpoints=[is_larger],
    ),
    _task(
        "24-hour-clock",
        "Make the phone show the time in the 24-hour format.",
        "让手机使用 24 小时制显示时间。",
        "test",
        "medium",
        params=_fixed({"hours": "12"}, {"hours": "24"}),
    ),
]
