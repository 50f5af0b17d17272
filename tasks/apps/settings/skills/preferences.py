"""The skills for switches, and for how the phone looks and sounds."""

from collections.abc import Callable

from gui_gym.apps import SYSTEM, Drawn, Option, Skill, Words, _, skill, system
from gui_gym.apps.system import DENSITIES, FONT_SCALES
from gui_gym.tasks.apps.settings import SETTINGS, functions, picks
from gui_gym.tasks.apps.settings.labels import RINGTONES, TIMEOUTS, WALLPAPERS

_WAY = Option({True: _("on"), False: _("off")})
_WALLPAPERS = {name.lower(): number for number, name in enumerate(WALLPAPERS)}
_SWITCH_CLAUSES = {
    "wifi": (_("turn {on} Wi-Fi"), _("switch {on} Wi-Fi")),
    "bluetooth": (_("turn {on} Bluetooth"), _("switch {on} Bluetooth")),
    "flashlight": (_("turn {on} the flashlight"), _("switch {on} the flashlight")),
    "do_not_disturb": (_("turn {on} Do Not Disturb"), _("switch {on} Do Not Disturb")),
    "airplane_mode": (_("turn {on} airplane mode"), _("switch {on} airplane mode")),
    "mobile_data": (_("turn {on} mobile data"), _("switch {on} mobile data")),
    "auto_rotate": (_("turn {on} auto-rotate"), _("switch {on} auto-rotate")),
    "battery_saver": (_("turn {on} Battery Saver"), _("switch {on} Battery Saver")),
    "location": (_("turn {on} location services"), _("switch {on} location services")),
    "dark_theme": (_("turn {on} the dark theme"), _("switch {on} the dark theme")),
    "hotspot": (_("turn {on} the hotspot"), _("switch {on} the hotspot")),
    "nfc": (_("turn {on} NFC"), _("switch {on} NFC")),
    "battery_percentage": (
        _("turn {on} the battery percentage in the status bar"),
        _("switch {on} the battery percentage in the status bar"),
    ),
    "adaptive_brightness": (_("turn {on} adaptive brightness"), _("switch {on} adaptive brightness")),
    "use_24_hour": (_("turn {on} the 24-hour time format"), _("switch {on} the 24-hour time format")),
}


def _switch(name: str) -> Skill:
    return skill(
        f"settings.{name.replace('_', '-')}",
        system.set_switch,
        *_SWITCH_CLAUSES[name],
        on=_WAY,
        arguments={"name": name},
        when=lambda world, on: getattr(SYSTEM.of(world), name) != on,
        budget=10,
    )


def _size(name: str, function: Callable[..., None], field: str, steps: tuple[float, ...], says: str) -> Skill:
    ends = {"smallest": 0, "largest": len(steps) - 1}
    return skill(
        name,
        function,
        says,
        size=Option({"smallest": _("smallest"), "largest": _("largest")}),
        arguments=lambda size: {"step": ends[size]},
        when=lambda world, size: getattr(SYSTEM.of(world), field) != steps[ends[size]],
    )


SWITCHES = {name: _switch(name) for name in _SWITCH_CLAUSES}
_SWITCH_LIST = list(SWITCHES.values())  # skills are found by name or in a list
VIBRATE_FOR_CALLS = skill(
    "settings.vibrate-for-calls",
    functions.set_vibration,
    _("turn {on} vibration for calls"),
    on=_WAY,
    when=lambda world, on: SETTINGS.of(world).vibrate_for_calls != on,
    budget=12,
)
BRIGHTNESS = skill(
    "settings.brightness",
    system.set_level,
    _("set the screen brightness to {percent}%"),
    percent=Drawn(int, lambda rng: rng.randrange(10, 101, 10)),
    arguments={"name": "brightness"},
    # A careful person might also turn adaptive brightness off. The slider moves in fives.
    when=lambda world, percent: (
        not (phone := SYSTEM.of(world)).adaptive_brightness
        and phone.brightness != percent
        and not percent % 5
    ),
    budget=14,
)
FONT_SIZE = _size(
    "settings.font-size",
    functions.set_font_size,
    "font_scale",
    FONT_SCALES,
    _("set the phone's font size to the {size}"),
)
DISPLAY_SIZE = _size(
    "settings.display-size",
    functions.set_display_size,
    "density",
    DENSITIES,
    _("set the display size to the {size}"),
)
WALLPAPER = skill(
    "settings.wallpaper",
    system.set_wallpaper,
    _('change the wallpaper to "{wallpaper}"[ in Settings]'),
    wallpaper=Option({key: WALLPAPERS[number] for key, number in _WALLPAPERS.items()}),
    arguments=lambda wallpaper: {"number": _WALLPAPERS[wallpaper]},
    when=lambda world, wallpaper: SYSTEM.of(world).wallpaper != _WALLPAPERS[wallpaper],
    budget=14,
)
RINGTONE = skill(
    "settings.ringtone",
    functions.set_ringtone,
    _('change my ringtone to "{ringtone}"'),
    ringtone=Option(RINGTONES),
    when=lambda world, ringtone: SETTINGS.of(world).ringtone != ringtone,
    budget=16,
)
SCREEN_TIMEOUT = skill(
    "settings.screen-timeout",
    functions.set_screen_timeout,
    _("set the screen timeout to {seconds}"),
    seconds=Option(TIMEOUTS),
    when=lambda world, seconds: SETTINGS.of(world).screen_timeout != seconds,
    budget=16,
)
RENAME_PHONE = skill(
    "settings.rename-phone",
    functions.rename_phone,
    _("change my phone's device name to {name}"),
    name=Words(picks.a_phone_name),
)
