"""The system settings that tasks watch, set and put back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gui_gym.envs.adb.faults import APP
from gui_gym.envs.adb.link import Link
from gui_gym.envs.adb.waiting import holds_soon

UNSET = "null"

_APPLYING_SECONDS = 10
_SWITCH = {"0": "disable", "1": "enable"}


@dataclass(frozen=True)
class Setting:
    """Where `settings put` would change only the record, `command` and a value's word change the thing."""

    namespace: str
    key: str
    same: Mapping[str, str] = field(default_factory=lambda: {UNSET: "0"})
    command: str = ""
    words: Mapping[str, str] = field(default_factory=lambda: _SWITCH)

    def meaning(self, value: str) -> str:
        return self.same.get(value, value)

    def setter(self, value: str) -> list[str]:
        if self.command and self.meaning(value) in self.words:
            return [*self.command.split(), self.words[self.meaning(value)]]
        where = [self.namespace, self.key]
        return ["settings", "delete", *where] if value == UNSET else ["settings", "put", *where, value]


# In the order in which they are put back: aeroplane mode moves the radios.
SETTINGS = {
    "airplane_mode": Setting("global", "airplane_mode_on", command="cmd connectivity airplane-mode"),
    "wifi": Setting("global", "wifi_on", {UNSET: "0", "2": "1", "3": "0"}, "svc wifi"),
    "bluetooth": Setting("global", "bluetooth_on", {UNSET: "0", "2": "0"}, "svc bluetooth"),
    "location": Setting("secure", "location_mode"),
    "do_not_disturb": Setting(
        "global",
        "zen_mode",
        command="cmd notification set_dnd",
        words={"0": "off", "1": "priority", "2": "none", "3": "alarms"},
    ),
    "dark_theme": Setting(
        "secure", "ui_night_mode", {UNSET: "1"}, "cmd uimode night", {"0": "auto", "1": "no", "2": "yes"}
    ),
    "auto_rotate": Setting("system", "accelerometer_rotation"),
    "adaptive_brightness": Setting("system", "screen_brightness_mode"),
    "brightness": Setting("system", "screen_brightness"),
    "screen_timeout": Setting("system", "screen_off_timeout"),
    "font_scale": Setting("system", "font_scale", {UNSET: "1.0", "1": "1.0"}),
    "hours": Setting("system", "time_12_24", {}),
    "automatic_time": Setting("global", "auto_time", {UNSET: "1"}),
    "battery_percentage": Setting("system", "status_bar_show_battery_percent"),
    "colour_inversion": Setting("secure", "accessibility_display_inversion_enabled"),
}
# We change these ourselves, and no task is judged by them.
STAY_AWAKE = Setting("global", "stay_on_while_plugged_in")
ROTATION = Setting("system", "user_rotation")


def read_values(link: Link, *settings: Setting) -> list[str]:
    values = link.read(*(["settings", "get", each.namespace, each.key] for each in settings)).splitlines()
    if len(values) < len(settings):
        raise link.fault(f"`settings get` gave {len(values)} values for {len(settings)} keys.")
    if len(values) > len(settings):  # a policy with the shell put a newline in one
        return [link.read(["settings", "get", each.namespace, each.key]).strip() for each in settings]
    return [value.strip() for value in values]


def read_settings(link: Link) -> dict[str, str]:
    """As the device prints them. Adaptive brightness moves the level by itself, so that is left out."""
    values = dict(zip(SETTINGS, read_values(link, *SETTINGS.values()), strict=True))
    if values["adaptive_brightness"] == "1":
        del values["brightness"]
    return values


def meanings(values: Mapping[str, str]) -> dict[str, str]:
    """With one spelling for each meaning: "1" and "0" for a switch."""
    return {name: SETTINGS[name].meaning(value) for name, value in values.items()}


def apply(link: Link, name: str, value: str) -> None:
    """Set it, and wait until the device agrees."""
    setting = SETTINGS[name]
    reply = link.run(setting.setter(value))

    def agrees() -> bool:
        return setting.meaning(read_values(link, setting)[0]) == setting.meaning(value)

    if not holds_soon(agrees, min(_APPLYING_SECONDS, link.timeout)):
        raise link.fault(f"the setting {name} does not become {value}: {reply.brief}", APP)
