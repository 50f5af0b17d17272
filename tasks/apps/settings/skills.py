"""What generated tasks may ask of Settings and of the quick settings."""

from collections.abc import Callable

from gui_gym import Locale, actions
from gui_gym.apps import SYSTEM, Drawn, Moves, Option, Skill, Words, _, skill, system
from gui_gym.apps.system import DENSITIES, FONT_SCALES
from gui_gym.apps.values import Pair
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.settings import SETTINGS, app_skills, connection_skills, functions, moves, picks
from gui_gym.tasks.apps.settings.labels import OPTIONS, RINGTONES, TIMEOUTS, WALLPAPERS, option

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
    for _each in range(2):
        if not screen.find_all(label, css=".tile"):
            yield from screen.open_shade()
    yield from screen.click(label, css=".tile")


def _in_settings(steps: Moves) -> Moves:
    yield actions.open("settings")
    yield from steps


def _switch(name: str, noun: Pair, flip: Callable[..., Moves]) -> Skill:
    english, chinese = noun
    return skill(
        f"settings.{name.replace('_', '-')}",
        system.set_switch,
        *[(f"{verb} {{on}} {english}", f"{{on}}{chinese}") for verb in ("turn", "switch")],
        on=_WAY,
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

    return skill(
        f"settings.{name}-size",
        getattr(functions, f"set_{name}_size"),
        says,
        size=_SIZE,
        arguments=lambda size: {"step": ends[size]},
        when=lambda world, size: getattr(SYSTEM.of(world), field) != steps[ends[size]],
    )


def _set_wallpaper(screen: PhoneScreen, t: Locale, wallpaper: str) -> Moves:
    yield from moves.open_page(screen, t, "/wallpaper")
    yield from screen.click(t(*WALLPAPERS[_WALLPAPERS[wallpaper]]))


SKILLS_0 = [*(_on_a_tile(name, *words) for name, words in _TILES.items())]
SKILLS_1 = [*(_on_a_page(name, noun) for name, noun in _WITHOUT_TILES.items())]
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
    # A careful person might also turn adaptive brightness off. The slider moves in fives.
    arguments={"name": "brightness"},
    when=lambda world, percent: (
        not (system := SYSTEM.of(world)).adaptive_brightness
        and system.brightness != percent
        and not percent % 5
    ),
    budget=14,
)
SKILLS_4 = [
    _size(
        "font", "font_scale", FONT_SCALES, ("set the phone's font size to the {size}", "把系统字体调到{size}")
    )
]
SKILLS_5 = [
    _size("display", "density", DENSITIES, ("set the display size to the {size}", "把显示大小调到{size}"))
]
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
    name=Words(lambda rng, t: picks.a_phone_name(rng, t)["phone_name"]),
)
SKILLS_10 = [*connection_skills.SKILLS]
SKILLS_11 = [*app_skills.SKILLS]
