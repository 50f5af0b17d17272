"""`settings`, under Android's keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gui_gym.apps.system import FONT_SCALES, SYSTEM
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.shell.command import Failure

_USAGE = (
    "usage: settings list SPACE | get SPACE KEY | put SPACE KEY VALUE. SPACE is system, secure or global."
)


@dataclass(frozen=True)
class _Key:
    """`values` maps what can be put to the value of the system's field."""

    name: str
    values: Mapping[str, Any] = field(default_factory=lambda: {"0": False, "1": True})

    def get(self, phone: Phone) -> str:
        value = getattr(phone.system, self.name)
        spellings = [text for text, meaning in self.values.items() if meaning == value]
        # Several brightnesses round to one percentage, and the ends of the scale should read back as put.
        return spellings[-1 if value == 100 else 0] if spellings else str(value)

    def put(self, phone: Phone, text: str) -> None:
        if text not in self.values:
            options = list(self.values)
            known = ", ".join(options) if len(options) < 9 else f"{options[0]} to {options[-1]}"
            raise Failure(f"Invalid value {text[:80]!r}. This key takes {known}.")
        if isinstance(value := self.values[text], bool):
            phone.call(SYSTEM.declared["set_switch"], {"name": self.name, "on": value})
        elif isinstance(value, int):
            phone.call(SYSTEM.declared["set_level"], {"name": self.name, "percent": value})
        else:
            phone.call(SYSTEM.declared["set_font_scale"], {"scale": value})


def _level(name: str, most: int = 100) -> _Key:
    return _Key(name, {str(step): round(step * 100 / most) for step in range(most + 1)})


_KEYS = {
    "global": {
        "airplane_mode_on": _Key("airplane_mode"),
        "bluetooth_on": _Key("bluetooth"),
        "low_power": _Key("battery_saver"),
        "mobile_data": _Key("mobile_data"),
        "wifi_on": _Key("wifi"),
        "zen_mode": _Key("do_not_disturb", {"0": False, "1": True, "2": True, "3": True}),
    },
    "secure": {
        "location_mode": _Key("location", {"0": False, "3": True}),
        "ui_night_mode": _Key("dark_theme", {"1": False, "2": True}),
    },
    "system": {
        "accelerometer_rotation": _Key("auto_rotate"),
        "font_scale": _Key("font_scale", {**{str(scale): scale for scale in FONT_SCALES}, "1": 1.0}),
        "screen_brightness": _level("brightness", 255),
        "screen_brightness_mode": _Key("adaptive_brightness"),
        "status_bar_show_battery_percent": _Key("battery_percentage"),
        "time_12_24": _Key("use_24_hour", {"12": False, "24": True}),
        "volume_alarm": _level("alarm_volume"),
        "volume_music": _level("media_volume"),
        "volume_ring": _level("ring_volume"),
        "volume_voice": _level("call_volume"),
    },
}


def settings(phone: Phone, arguments: list[str]) -> list[str]:
    match arguments:
        case ["list", namespace] if namespace in _KEYS:
            return [f"{name}={key.get(phone)}" for name, key in _KEYS[namespace].items()]
        case ["get", namespace, name] if namespace in _KEYS:
            return [key.get(phone) if (key := _KEYS[namespace].get(name)) else "null"]
        case ["put", namespace, name, value] if namespace in _KEYS:
            if name not in _KEYS[namespace]:
                raise Failure(f"This phone has no key {name[:80]!r} there. `settings list` shows the keys.")
            _KEYS[namespace][name].put(phone, value)
            return []
    raise Failure(_USAGE)
