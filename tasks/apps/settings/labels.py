"""What Settings calls its pages and options, for screens, search and tasks alike."""

from collections.abc import Mapping
from typing import TypeVar

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.tasks.apps.settings.state import BatteryMode, Ringtone, Timeout

Key = TypeVar("Key")

# A page's path also says which pages lead to it.
PAGES = {
    "/network": _("Network & internet"),
    "/network/wifi": _("Wi-Fi"),
    "/network/wifi/saved": _("Saved networks"),
    "/network/hotspot": _("Hotspot"),
    "/devices": _("Connected devices"),
    "/devices/pair": _("Pair new device"),
    "/apps": _("Apps"),
    "/apps/permissions": _("Permission manager"),
    "/notifications": _("Notifications"),
    "/battery": _("Battery"),
    "/battery/usage": _("Battery usage"),
    "/sound": _("Sound & vibration"),
    "/display": _("Display"),
    "/display/size": _("Display size and text"),
    "/wallpaper": _("Wallpaper"),
    "/location": _("Location"),
    "/time": _("Date & time"),
    "/about": _("About phone"),
}
# The top page's rows: an icon and a summary.
SECTIONS = {
    "/network": ("wifi", _("Mobile, Wi-Fi, hotspot")),
    "/devices": ("monitor-smartphone", _("Bluetooth, pairing, NFC")),
    "/apps": ("layout-grid", _("App info, permissions")),
    "/notifications": ("bell", _("Notifications from each app")),
    "/battery": ("battery-medium", _("Usage, Battery Saver")),
    "/sound": ("volume-2", _("Volume, ringtone, Do Not Disturb")),
    "/display": ("sun-medium", _("Dark theme, font size, brightness")),
    "/wallpaper": ("palette", _("Home screen and colors")),
    "/location": ("map-pin", _("Location access")),
    "/time": ("calendar-clock", _("Time zone, 24-hour format")),
    "/about": ("smartphone", _("Device name, model, serial number")),
}
# Each setting's page, and its name.
OPTIONS = {
    "wifi": ("/network/wifi", _("Use Wi-Fi")),
    "mobile_data": ("/network", _("Mobile data")),
    "airplane_mode": ("/network", _("Airplane mode")),
    "hotspot": ("/network/hotspot", _("Use hotspot")),
    "hotspot_name": ("/network/hotspot", _("Hotspot name")),
    "hotspot_password": ("/network/hotspot", _("Hotspot password")),
    "bluetooth": ("/devices", _("Bluetooth")),
    "nfc": ("/devices", _("NFC")),
    "battery_saver": ("/battery", _("Battery Saver")),
    "battery_percentage": ("/battery", _("Battery percentage")),
    "media_volume": ("/sound", _("Media volume")),
    "call_volume": ("/sound", _("Call volume")),
    "ring_volume": ("/sound", _("Ring volume")),
    "alarm_volume": ("/sound", _("Alarm volume")),
    "do_not_disturb": ("/sound", _("Do Not Disturb")),
    "ringtone": ("/sound", _("Phone ringtone")),
    "vibrate_for_calls": ("/sound", _("Vibrate for calls")),
    "brightness": ("/display", _("Brightness level")),
    "adaptive_brightness": ("/display", _("Adaptive brightness")),
    "dark_theme": ("/display", _("Dark theme")),
    "screen_timeout": ("/display", _("Screen timeout")),
    "auto_rotate": ("/display", _("Auto-rotate screen")),
    "font_scale": ("/display/size", _("Font size")),
    "density": ("/display/size", _("Display size")),
    "location": ("/location", _("Use location")),
    "use_24_hour": ("/time", _("Use 24-hour format")),
    "device_name": ("/about", _("Device name")),
    "model": ("/about", _("Model")),
    "android": ("/about", _("Android version")),
    "serial": ("/about", _("Serial number")),
    "imei": ("/about", _("IMEI")),
    "wifi_address": ("/about", _("Wi-Fi MAC address")),
    "bluetooth_address": ("/about", _("Bluetooth address")),
    "build": ("/about", _("Build number")),
}
RINGTONES: dict[Ringtone, str] = {
    "marimba": _("Marimba"),
    "meadowlark": _("Meadowlark"),
    "old_phone": _("Old phone"),
    "piano": _("Piano"),
    "piano_duet": _("Piano duet"),
    "ripple": _("Ripple"),
    "strings": _("Strings"),
}
TIMEOUTS: dict[Timeout, str] = {
    15: _("15 seconds"),
    30: _("30 seconds"),
    60: _("1 minute"),
    120: _("2 minutes"),
    300: _("5 minutes"),
    600: _("10 minutes"),
    1800: _("30 minutes"),
}
BATTERY_MODES: dict[BatteryMode, str] = {
    "unrestricted": _("Unrestricted"),
    "optimized": _("Optimized"),
    "restricted": _("Restricted"),
}
# In the order of the system's WALLPAPER_HUES.
WALLPAPERS = (
    _("Midnight"),
    _("Meadow"),
    _("Canyon"),
    _("Orchid"),
    _("Lagoon"),
    _("Ember"),
    _("Olive"),
    _("Twilight"),
)


def option(name: str, t: Locale) -> str:
    return t(OPTIONS[name][1])


def translated(names: Mapping[Key, str], t: Locale) -> dict[Key, str]:
    return {key: t(name) for key, name in names.items()}


def trail(path: str) -> list[str]:
    """The pages from the top page to this one."""
    return [page for page in PAGES if f"{path}/".startswith(f"{page}/")]
