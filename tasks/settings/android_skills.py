"""What generated tasks may ask of Settings and of the quick settings."""

from collections.abc import Callable

from gui_gym import Locale, actions
from gui_gym.envs.android import SYSTEM, PhoneScreen
from gui_gym.envs.android.system import DENSITIES, FONT_SCALES
from gui_gym.tasks.authoring import Moves
from gui_gym.tasks.generated.skill import Skill
from gui_gym.tasks.generated.values import Drawn, Option, Pair, Words
from gui_gym.tasks.settings import app_skills, connection_skills, moves, picks
from gui_gym.tasks.settings.app import SETTINGS
from gui_gym.tasks.settings.labels import OPTIONS, RINGTONES, TIMEOUTS, WALLPAPERS, option

_WAY = Option({True: ("on", "打开"), False: ("off", "关闭")})
_SIZE = Option({"smallest": ("smallest", "最小"), "largest": ("largest", "最大")})
_WALLPAPERS = {english.lower(): number for number, (english, _) in enumerate(WALLPAPERS)}
# Each switch as its tile is labelled, and as a sentence names it.
_TILES = {
    "wifi": (("Wi-Fi", "WLAN"), ("Wi-Fi", " WLAN")),
    "bluetooth": (("Bluetooth", "蓝牙"), ("Bluetooth", "蓝牙")),
    "flashlight": (("Flashlight", "手电筒"), ("the flashlight", "手电筒")),
    "do_not_disturb": (("Do Not Disturb", "勿扰"), ("Do Not Disturb", "勿扰模式")),
    "airplane_mode": (("Airplane mode", "飞行模式"), ("airplane mode", "飞行模式")),
    "mobile_data": (("Mobile data", "移动数据"), ("mobile data", "移动数据")),
    "auto_rotate": (("Auto-rotate", "自动旋转"), ("auto-rotate", "屏幕自动旋转")),
    "battery_saver": (("Battery Saver", "省电模式"), ("Battery Saver", "省电模式")),
    "location": (("Location", "位置信息"), ("location services", "位置信息服务")),
    "dark_theme": (("Dark theme", "深色主题"), ("the dark theme", "深色主题")),
    "hotspot": (("Hotspot", "热点"), ("the hotspot", "热点")),
    "nfc": (("NFC", "NFC"), ("NFC", " NFC")),
}
_WITHOUT_TILES = {
    "battery_percentage": ("the battery percentage in the status bar", "状态栏的电池百分比显示"),
    "adaptive_brightness": ("adaptive brightness", "自动调节亮度"),
    "use_24_hour": ("the 24-hour time format", " 24 小时制"),
}


def _tap_tile(screen: PhoneScreen, label: str) -> Moves:
    """The first pull shows four tiles, and the second all. An earlier step may have pulled already."""
    for _ in range(2):
        if not screen.find_all(label, css=".tile"):
            yield from screen.open_shade()
    yield from screen.click(label, css=".tile")


def _in_settings(steps: Moves) -> Moves:
    yield actions.open("settings")
    yield from steps


def _switch(name: str, noun: Pair, flip: Callable[..., Moves]) -> Skill:
    english, chinese = noun
    return Skill(
        f"settings.{name.replace('_', '-')}",
        "system_set_switch",
        {"on": _WAY},
        [(f"{verb} {{on}} {english}", f"{{on}}{chinese}") for verb in ("turn", "switch")],
        flip,
        arguments={"name": name},
        when=lambda world, on: getattr(SYSTEM.of(world), name) != on,
        budget=10,
    )


def _on_a_tile(name: str, label: Pair, noun: Pair) -> Skill:
    return _switch(name, noun, lambda screen, t: _tap_tile(screen, t(*label)))


def _on_a_page(name: str, noun: Pair) -> Skill:
    return _switch(name, noun, lambda screen, t: _in_settings(moves.flip(screen, t, name)))


def _size(name: str, field: str, steps: tuple[float, ...], says: Pair) -> Skill:
    ends = {"smallest": 0, "largest": len(steps) - 1}

    def slide(screen: PhoneScreen, t: Locale, size: str) -> Moves:
        yield from moves.open_page(screen, t, OPTIONS[field][0])
        yield from screen.slide(option(field, t), float(size == "largest"))

    return Skill(
        f"settings.{name}-size",
        f"settings_set_{name}_size",
        {"size": _SIZE},
        [says],
        slide,
        arguments=lambda size: {"step": ends[size]},
        when=lambda world, size: getattr(SYSTEM.of(world), field) != steps[ends[size]],
    )


def _set_wallpaper(screen: PhoneScreen, t: Locale, wallpaper: str) -> Moves:
    yield from moves.open_page(screen, t, "/wallpaper")
    yield from screen.click(t(*WALLPAPERS[_WALLPAPERS[wallpaper]]))


SKILLS = [
    *(_on_a_tile(name, *words) for name, words in _TILES.items()),
    *(_on_a_page(name, noun) for name, noun in _WITHOUT_TILES.items()),
    Skill(
        "settings.vibrate-for-calls",
        "settings_set_vibration",
        {"on": _WAY},
        [("turn {on} vibration for calls", "{on}来电振动")],
        lambda screen, t: _in_settings(moves.flip(screen, t, "vibrate_for_calls")),
        when=lambda world, on: SETTINGS.of(world).vibrate_for_calls != on,
        budget=12,
    ),
    Skill(
        "settings.brightness",
        "system_set_level",
        {"percent": Drawn(int, lambda rng: rng.randrange(10, 101, 10))},
        [("set the screen brightness to {percent}%", "把屏幕亮度调到 {percent}%")],
        lambda screen, t, percent: _in_settings(moves.set_level(screen, t, "brightness", percent)),
        arguments={"name": "brightness"},
        # A careful person might also turn adaptive brightness off. The slider moves in fives.
        when=lambda world, percent: (
            not (system := SYSTEM.of(world)).adaptive_brightness
            and system.brightness != percent
            and not percent % 5
        ),
        budget=14,
    ),
    _size(
        "font", "font_scale", FONT_SCALES, ("set the phone's font size to the {size}", "把系统字体调到{size}")
    ),
    _size("display", "density", DENSITIES, ("set the display size to the {size}", "把显示大小调到{size}")),
    Skill(
        "settings.wallpaper",
        "system_set_wallpaper",
        {"wallpaper": Option({key: WALLPAPERS[number] for key, number in _WALLPAPERS.items()})},
        [('change the wallpaper to "{wallpaper}"[ in Settings]', "[在设置里]把壁纸换成“{wallpaper}”")],
        _set_wallpaper,
        arguments=lambda wallpaper: {"number": _WALLPAPERS[wallpaper]},
        when=lambda world, wallpaper: SYSTEM.of(world).wallpaper != _WALLPAPERS[wallpaper],
        budget=14,
    ),
    Skill(
        "settings.ringtone",
        "settings_set_ringtone",
        {"ringtone": Option(RINGTONES)},
        [('change my ringtone to "{ringtone}"', "把手机铃声换成“{ringtone}”")],
        lambda screen, t, ringtone: _in_settings(
            moves.choose(screen, t, "ringtone", t(*RINGTONES[ringtone]))
        ),
        when=lambda world, ringtone: SETTINGS.of(world).ringtone != ringtone,
        budget=16,
    ),
    Skill(
        "settings.screen-timeout",
        "settings_set_screen_timeout",
        {"seconds": Option(TIMEOUTS)},
        [("set the screen timeout to {seconds}", "把屏幕超时时间设为 {seconds}")],
        lambda screen, t, seconds: _in_settings(
            moves.choose(screen, t, "screen_timeout", t(*TIMEOUTS[seconds]))
        ),
        when=lambda world, seconds: SETTINGS.of(world).screen_timeout != seconds,
        budget=16,
    ),
    Skill(
        "settings.rename-phone",
        "settings_rename_phone",
        {"name": Words(lambda rng, t: picks.a_phone_name(rng, t)["phone_name"])},
        [("change my phone's device name to {name}", "把手机的设备名称改成{name}")],
        lambda screen, t, name: _in_settings(moves.rename_phone(screen, t, name)),
    ),
    *connection_skills.SKILLS,
    *app_skills.SKILLS,
]
