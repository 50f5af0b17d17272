"""What Settings calls its pages and options, in English and Chinese, for screens, search and tasks alike."""

from collections.abc import Mapping
from typing import TypeVar

from gui_gym import Locale
from gui_gym.tasks.apps.settings.state import BatteryMode, Ringtone, Timeout

Key = TypeVar("Key")
Names = tuple[str, str]

# A page's path also says which pages lead to it.
PAGES = {
    "/network": ("Network & internet", "网络和互联网"),
    "/network/wifi": ("Wi-Fi", "WLAN"),
    "/network/wifi/saved": ("Saved networks", "已保存的网络"),
    "/network/hotspot": ("Hotspot", "热点"),
    "/devices": ("Connected devices", "已连接的设备"),
    "/devices/pair": ("Pair new device", "与新设备配对"),
    "/apps": ("Apps", "应用"),
    "/apps/permissions": ("Permission manager", "权限管理器"),
    "/notifications": ("Notifications", "通知"),
    "/battery": ("Battery", "电池"),
    "/battery/usage": ("Battery usage", "电池用量"),
    "/sound": ("Sound & vibration", "声音和振动"),
    "/display": ("Display", "显示"),
    "/display/size": ("Display size and text", "显示大小和文字"),
    "/wallpaper": ("Wallpaper", "壁纸"),
    "/location": ("Location", "位置信息"),
    "/time": ("Date & time", "日期和时间"),
    "/about": ("About phone", "关于手机"),
}
# The top page's rows: an icon and a summary.
SECTIONS = {
    "/network": ("wifi", "Mobile, Wi-Fi, hotspot", "移动网络、WLAN、热点"),
    "/devices": ("monitor-smartphone", "Bluetooth, pairing, NFC", "蓝牙、配对、NFC"),
    "/apps": ("layout-grid", "App info, permissions", "应用信息、权限"),
    "/notifications": ("bell", "Notifications from each app", "各应用的通知"),
    "/battery": ("battery-medium", "Usage, Battery Saver", "用量、省电模式"),
    "/sound": ("volume-2", "Volume, ringtone, Do Not Disturb", "音量、铃声、勿扰"),
    "/display": ("sun-medium", "Dark theme, font size, brightness", "深色主题、字体大小、亮度"),
    "/wallpaper": ("palette", "Home screen and colors", "主屏幕和配色"),
    "/location": ("map-pin", "Location access", "位置信息使用权"),
    "/time": ("calendar-clock", "Time zone, 24-hour format", "时区、24 小时制"),
    "/about": ("smartphone", "Device name, model, serial number", "设备名称、型号、序列号"),
}
# Each setting's page, and its name.
OPTIONS = {
    "wifi": ("/network/wifi", "Use Wi-Fi", "使用 WLAN"),
    "mobile_data": ("/network", "Mobile data", "移动数据"),
    "airplane_mode": ("/network", "Airplane mode", "飞行模式"),
    "hotspot": ("/network/hotspot", "Use hotspot", "使用热点"),
    "hotspot_name": ("/network/hotspot", "Hotspot name", "热点名称"),
    "hotspot_password": ("/network/hotspot", "Hotspot password", "热点密码"),
    "bluetooth": ("/devices", "Bluetooth", "蓝牙"),
    "nfc": ("/devices", "NFC", "NFC"),
    "battery_saver": ("/battery", "Battery Saver", "省电模式"),
    "battery_percentage": ("/battery", "Battery percentage", "电池百分比"),
    "media_volume": ("/sound", "Media volume", "媒体音量"),
    "call_volume": ("/sound", "Call volume", "通话音量"),
    "ring_volume": ("/sound", "Ring volume", "铃声音量"),
    "alarm_volume": ("/sound", "Alarm volume", "闹钟音量"),
    "do_not_disturb": ("/sound", "Do Not Disturb", "勿扰"),
    "ringtone": ("/sound", "Phone ringtone", "手机铃声"),
    "vibrate_for_calls": ("/sound", "Vibrate for calls", "来电振动"),
    "brightness": ("/display", "Brightness level", "亮度"),
    "adaptive_brightness": ("/display", "Adaptive brightness", "自动调节亮度"),
    "dark_theme": ("/display", "Dark theme", "深色主题"),
    "screen_timeout": ("/display", "Screen timeout", "屏幕超时"),
    "auto_rotate": ("/display", "Auto-rotate screen", "自动旋转屏幕"),
    "font_scale": ("/display/size", "Font size", "字体大小"),
    "density": ("/display/size", "Display size", "显示大小"),
    "location": ("/location", "Use location", "使用位置信息"),
    "use_24_hour": ("/time", "Use 24-hour format", "使用 24 小时制"),
    "device_name": ("/about", "Device name", "设备名称"),
    "model": ("/about", "Model", "型号"),
    "android": ("/about", "Android version", "Android 版本"),
    "serial": ("/about", "Serial number", "序列号"),
    "imei": ("/about", "IMEI", "IMEI"),
    "wifi_address": ("/about", "Wi-Fi MAC address", "WLAN MAC 地址"),
    "bluetooth_address": ("/about", "Bluetooth address", "蓝牙地址"),
    "build": ("/about", "Build number", "Build 号"),
}
RINGTONES: dict[Ringtone, Names] = {
    "marimba": ("Marimba", "马林巴"),
    "meadowlark": ("Meadowlark", "云雀"),
    "old_phone": ("Old phone", "老式电话"),
    "piano": ("Piano", "钢琴"),
    "piano_duet": ("Piano duet", "钢琴二重奏"),
    "ripple": ("Ripple", "涟漪"),
    "strings": ("Strings", "弦乐"),
}
TIMEOUTS: dict[Timeout, Names] = {
    15: ("15 seconds", "15 秒"),
    30: ("30 seconds", "30 秒"),
    60: ("1 minute", "1 分钟"),
    120: ("2 minutes", "2 分钟"),
    300: ("5 minutes", "5 分钟"),
    600: ("10 minutes", "10 分钟"),
    1800: ("30 minutes", "30 分钟"),
}
BATTERY_MODES: dict[BatteryMode, Names] = {
    "unrestricted": ("Unrestricted", "无限制"),
    "optimized": ("Optimized", "优化"),
    "restricted": ("Restricted", "受限"),
}
# In the order of the system's WALLPAPER_HUES.
WALLPAPERS = (
    ("Midnight", "午夜"),
    ("Meadow", "草地"),
    ("Canyon", "峡谷"),
    ("Orchid", "兰花"),
    ("Lagoon", "浅湾"),
    ("Ember", "余烬"),
    ("Olive", "橄榄"),
    ("Twilight", "暮色"),
)


def option(name: str, t: Locale) -> str:
    return t(*OPTIONS[name][1:])


def translated(names: Mapping[Key, Names], t: Locale) -> dict[Key, str]:
    return {key: t(*pair) for key, pair in names.items()}


def trail(path: str) -> list[str]:
    """The pages from the top page to this one."""
    return [page for page in PAGES if f"{path}/".startswith(f"{page}/")]
